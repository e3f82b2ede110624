package command

import (
	"fmt"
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

// TournamentObject is the JSON of a tournament's page.
type TournamentObject struct {
	Type      string            `json:"type"`
	Code      string            `json:"code"`
	Format    tournament.Format `json:"format"`
	Status    tournament.Status `json:"status"`
	Cancelled bool              `json:"cancelled,omitempty"`
	Title     string            `json:"title"`
	Organiser string            `json:"organiser"`
	Organises bool              `json:"organises,omitempty"`
	Public    bool              `json:"public"`
	Game      engine.Game       `json:"game"`
	TermsObject
	Minutes   int              `json:"minutes,omitempty"`
	Deadline  time.Time        `json:"deadline,omitzero"`
	Invite    string           `json:"invite,omitempty"`
	Link      string           `json:"link,omitempty"`
	Terms     string           `json:"terms"`
	Progress  string           `json:"progress"`
	Text      string           `json:"text,omitempty"`
	Resume    string           `json:"resume,omitempty"`
	Entrants  int              `json:"entrants"`
	Finished  int              `json:"finished"`
	Playing   int              `json:"playing"`
	You       *standingObject  `json:"you"`
	Standings []standingObject `json:"standings"`
	Games     []liveGameObject `json:"games"`
	Podium    []standingObject `json:"podium,omitempty"`
	Bracket   [][]tieObject    `json:"bracket,omitempty"`
}

type standingObject struct {
	Rank     int              `json:"rank"`
	Name     string           `json:"name"`
	Points   float64          `json:"points"`
	Tiebreak float64          `json:"tiebreak,omitempty"`
	Wins     int              `json:"wins"`
	Draws    int              `json:"draws"`
	Losses   int              `json:"losses"`
	State    tournament.State `json:"state"`
	Rating   int              `json:"rating"`
	Seed     int              `json:"seed,omitempty"`
	Bot      bool             `json:"bot,omitempty"`
	Away     bool             `json:"away,omitempty"`
	Out      bool             `json:"out,omitempty"`
	Streak   bool             `json:"streak,omitempty"`
	Cross    []string         `json:"cross,omitempty"`
}

type liveGameObject struct {
	Room    string    `json:"room"`
	Players [2]string `json:"players"`
}

type tieObject struct {
	Players [2]*string `json:"players"`
	Points  [2]float64 `json:"points"`
	Winner  *int       `json:"winner"`
	Bye     bool       `json:"bye,omitempty"`
	BySeed  bool       `json:"by_seed,omitempty"`
}

// Extent is how much of a page an object holds.
type Extent struct{ Standings, Games, Cross, Rounds int }

// Whole is the Extent of a report.
var Whole = Extent{Standings: 1 << 16, Games: 1 << 16, Cross: 1 << 16, Rounds: 16}

// ExtentFor returns how much of a page is sent unasked. Everyone who follows gets it, so a large one is cut short.
func ExtentFor(p *tournament.Page) Extent {
	extent := Extent{Standings: 64, Games: 32, Cross: 16, Rounds: 5}
	if p.Status == tournament.Over {
		extent.Standings = 256
	}
	if len(p.Standings) > extent.Standings {
		extent.Standings, extent.Games = 20, 10
	}
	return extent
}

func first[T any](items []T, count int) []T { return items[:min(len(items), count)] }

// TournamentOf returns the JSON of a page.
func (s *Session) TournamentOf(v tournament.View, extent Extent) *TournamentObject {
	o := &TournamentObject{
		Type: "tournament", Code: v.Code, Format: v.Format, Status: v.Status, Cancelled: v.Cancelled, Title: wording.TournamentTitle(v.Page),
		Organiser: v.Organiser, Organises: v.Organises, Public: v.Public, Game: v.Variant.Game,
		TermsObject: TermsOf(match.Terms{Variant: v.Variant, Clock: v.Clock}, !v.Casual && v.Variant.Game.Preset()), Minutes: int(v.Length.Minutes()),
		Deadline: byWallClock(v.Due()), Entrants: len(v.Standings), Finished: v.Finished, Playing: len(v.Games),
		Terms: wording.TournamentTerms(v.Page), Progress: wording.TournamentStatus(v.Page, wording.Duration), Text: wording.OwnStanding(v),
		Standings: make([]standingObject, 0, min(len(v.Standings), extent.Standings)), Games: []liveGameObject{},
	}
	if v.TakesEntries() {
		invite := s.Transport.Invite(v.Code, false)
		o.Invite, o.Link = invite.Command, invite.Link
	}
	if s.Visitor.Profile().Guest() && (v.You != 0 || v.Organises) && v.Status != tournament.Over {
		o.Resume = wording.WayBack(s.Visitor.Login, s.Transport)
	}
	if self := v.Self(); self.ID != 0 {
		o.You = new(describeStanding(v.Page, self))
	}
	for i, line := range first(v.Standings, extent.Standings) {
		if o.Standings = append(o.Standings, describeStanding(v.Page, line)); v.Format == tournament.League && len(v.Standings) <= extent.Cross {
			for _, other := range v.Standings {
				o.Standings[i].Cross = append(o.Standings[i].Cross, v.Meetings(line.ID, other.ID))
			}
		}
	}
	for _, line := range first(v.Podium, extent.Standings) {
		o.Podium = append(o.Podium, describeStanding(v.Page, line))
	}
	for _, game := range first(v.Games, extent.Games) {
		o.Games = append(o.Games, liveGameObject{game.Room, [2]string{v.People[game.Players[0]].Name, v.People[game.Players[1]].Name}})
	}
	for _, round := range v.Bracket[max(0, len(v.Bracket)-extent.Rounds):] {
		ties := make([]tieObject, len(round))
		for i, tie := range round {
			ties[i] = tieObject{Points: tie.Points, Bye: tie.Bye, BySeed: tie.WonBySeed(), Winner: When(tie.Winner != 0, slices.Index(tie.Players[:], tie.Winner))}
			for side, id := range tie.Players {
				ties[i].Players[side] = When(id != 0, v.People[id].Name)
			}
		}
		o.Bracket = append(o.Bracket, ties)
	}
	return o
}

func describeStanding(p *tournament.Page, s tournament.Standing) standingObject {
	return standingObject{
		Rank: s.Rank, Name: p.People[s.ID].Name, Points: s.Points, Tiebreak: s.Tiebreak, Wins: s.Wins, Draws: s.Draws, Losses: s.Losses, State: s.State,
		Rating: s.Rating, Seed: s.Seed, Bot: p.People[s.ID].Bot, Away: wording.EntrantState(p, s) == "away", Out: p.Out(s), Streak: s.Streak,
	}
}

// StandingsText returns the standings as a table, and then the games in progress.
func StandingsText(p *tournament.Page, extent Extent) string {
	rows := [][]string{{"Rank", "Player", "Points", "Games"}}
	for _, s := range first(p.Standings, extent.Standings) {
		score := wording.Score(archive.Score{Wins: s.Wins, Draws: s.Draws, Losses: s.Losses})
		rows = append(rows, []string{strconv.Itoa(s.Rank), wording.Entrant(p, s.ID), wording.Points(s.Points), score, wording.EntrantState(p, s)})
	}
	lines := []string{wording.Table(rows)}
	if len(p.Standings) == 0 {
		lines[0] = "Nobody has entered."
	} else if more := len(p.Standings) - extent.Standings; more > 0 {
		lines = append(lines, fmt.Sprintf("And %d more. For all of them: tournament show %s", more, p.Code))
	}
	for _, game := range first(p.Games, extent.Games) {
		lines = append(lines, fmt.Sprintf("%s v %s: watch %s", wording.Entrant(p, game.Players[0]), wording.Entrant(p, game.Players[1]), game.Room))
	}
	return strings.Join(lines, "\n")
}

// Heading says what a tournament is, and how far it has come.
func Heading(p *tournament.Page) string {
	return fmt.Sprintf("%s, code %s. %s. %s.", wording.TournamentTitle(p), p.Code, wording.TournamentTerms(p), wording.TournamentStatus(p, wording.Duration))
}
