package command

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"time"

	"tictacssh/engine"
	"tictacssh/lobby/archive"
	"tictacssh/lobby/match"
	"tictacssh/lobby/tournament"
	"tictacssh/lobby/wording"
)

func showTournament(c *Call) (Result, error) {
	view, err := c.Visitor.Tournament(c.ctx, c.arg(0))
	if err != nil {
		return nil, err
	}
	return report{func() string {
		return strings.TrimSpace(Heading(view.Page) + "\n" + StandingsText(view.Page, Whole) + "\n" + wording.OwnStanding(view))
	}, []any{c.TournamentOf(view, Whole)}}, nil
}

func listTournaments(c *Call) (Result, error) {
	views := c.Visitor.Tournaments()
	for _, page := range c.Visitor.Lobby.Overview().Tournaments {
		if !slices.ContainsFunc(views, func(own tournament.View) bool { return own.Code == page.Code }) {
			views = append(views, tournament.View{Page: page})
		}
	}
	return list(archive.Page[tournament.View]{Items: views, Number: 1}, []string{"Command", "Tournament", "Game"}, "No tournament just now. Open one with: tournament new",
		func(_ int, v tournament.View) ([]string, *TournamentObject) {
			return []string{wayInto(v), wording.TournamentSummary(v.Page, wording.Duration), wording.TournamentTerms(v.Page)}, c.TournamentOf(v, Extent{Standings: 3})
		}), nil
}

// wayInto returns the command for a tournament's page.
func wayInto(v tournament.View) string {
	if v.Self().Plays() || v.You == 0 && !v.Organises && v.TakesEntries() {
		return "join " + v.Code
	}
	return "watch " + v.Code
}

type pairingObject struct {
	Type    string             `json:"type"`
	Number  int                `json:"number"`
	ID      *string            `json:"id"`
	Room    string             `json:"room,omitempty"`
	Game    engine.Game        `json:"game"`
	Players [2]sideObject      `json:"players"`
	Outcome tournament.Outcome `json:"outcome"`
	Winner  *match.Seat        `json:"winner"`
	Reason  *engine.Reason     `json:"reason"`
	Moves   []string           `json:"moves"`
}

type sideObject struct {
	Name   string  `json:"name"`
	Points float64 `json:"points"`
	Bot    bool    `json:"bot,omitempty"`
}

func tournamentGames(c *Call) (Result, error) {
	view, page, err := c.Visitor.TournamentGames(c.ctx, c.arg(0), c.number(pageOption, 1))
	if err != nil {
		return nil, err
	}
	rooms := map[int]string{}
	for _, game := range view.Games {
		rooms[game.Number] = game.Room
	}
	return list(page, []string{"Game", "Players", "Result", "Id"}, "No game has been paired yet.", func(_ int, g archive.PairedGame) ([]string, pairingObject) {
		winner, won := g.Result.Winner()
		object := pairingObject{
			Type: "game", Number: g.Number, ID: When(g.ID != "", g.ID), Room: rooms[g.Number], Game: view.Terms(g.Pairing).Variant.Game,
			Outcome: g.Outcome, Winner: When(won, winner), Reason: When(g.Reason != "", g.Reason), Moves: append([]string{}, g.Moves...),
		}
		for seat, id := range g.Players {
			object.Players[seat] = sideObject{view.People[id].Name, g.Points()[seat], view.People[id].Bot}
		}
		players := wording.Entrant(view.Page, g.Players[0]) + " v " + wording.Entrant(view.Page, g.Players[1])
		return []string{strconv.Itoa(g.Number), players, wording.PairingResult(g.Pairing), g.ID}, object
	}), nil
}

type placingObject struct {
	Type     string            `json:"type"`
	Code     string            `json:"code,omitempty"`
	Title    string            `json:"title,omitempty"`
	Format   tournament.Format `json:"format"`
	Game     engine.Game       `json:"game"`
	Ended    time.Time         `json:"ended"`
	Rank     int               `json:"rank"`
	Entrants int               `json:"entrants"`
	Points   float64           `json:"points"`
}

func describePlacing(_ int, p archive.Placing) ([]string, placingObject) {
	ended := time.UnixMilli(p.Ended).UTC()
	return []string{cmp.Or(p.Code, "private"), ended.Format(time.DateOnly), wording.PlacingTitle(p), wording.Place(p)},
		placingObject{"placing", p.Code, p.Title, p.Format, p.Variant.Game, ended, p.Rank, p.Field, p.Points}
}

func listPlacings(page archive.Page[archive.Placing], empty string) report {
	return list(page, []string{"Code", "Date", "Tournament", "Place"}, empty, describePlacing)
}

func placings(c *Call) (Result, error) {
	if err := c.needKey(); err != nil {
		return nil, err
	}
	page, err := c.Visitor.Lobby.Archive.Placings(c.Visitor.Profile().ID, c.number(pageOption, 1))
	return listPlacings(page, "You have not finished a tournament yet."), err
}

// latestPlacings returns a few placings as lines to add to a report, or "" for none.
func latestPlacings(all []archive.Placing) string {
	if len(all) == 0 {
		return ""
	}
	return "\nLatest tournaments:\n" + listPlacings(archive.Page[archive.Placing]{Items: first(all, archive.LatestPlacings)}, "").Text()
}
