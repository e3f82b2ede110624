package command

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"tictacssh/engine"
	"tictacssh/lobby/account"
	"tictacssh/lobby/archive"
	"tictacssh/lobby/room"
	"tictacssh/lobby/wording"
)

var botsOption = &Option{Name: "--bots", Help: "rank the programs instead of the people"}

var reportCommands = slices.Concat([]Command{
	{Name: "rooms", Help: "list the public games", Options: []*Option{pageOption}, Entry: Entry{7, "w", "Public games", true}, run: rooms},
	{Name: "leaderboard", Help: "list the best players of a game", Options: []*Option{gameOption, botsOption, pageOption}, Entry: Entry{9, "t", "Leaderboard", true}, run: leaderboard},
	{Name: "whoami", Help: "show what the server knows of you", run: whoami},
}, profileCommands, historyCommands)

// list reports a page as a table under a heading, or as an object for each item.
func list[T, Object any](page archive.Page[T], heading []string, empty string, describe func(rank int, item T) ([]string, Object)) report {
	rows, objects := [][]string{heading}, make([]any, len(page.Items))
	for i, item := range page.Items {
		var row []string
		row, objects[i] = describe(page.Rank(i), item)
		rows = append(rows, row)
	}
	return report{objects: objects, text: func() string {
		switch {
		case len(page.Items) == 0 && page.Number > 1:
			return fmt.Sprintf("There is no page %d.", page.Number)
		case len(page.Items) == 0:
			return empty
		case page.More:
			return fmt.Sprintf("%s\nFor more, add --page %d.", wording.Table(rows), page.Number+1)
		}
		return wording.Table(rows)
	}}
}

type roomObject struct {
	Type    string         `json:"type"`
	Room    string         `json:"room"`
	Game    engine.Game    `json:"game"`
	Status  string         `json:"status"`
	Players []PlayerObject `json:"players"`
	TermsObject
	Spectators int `json:"spectators"`
}

func rooms(c *Call) (Result, error) {
	page, err := c.Visitor.Lobby.PublicGames(c.number(pageOption, 1))
	games := list(page, []string{"Command", "Players", "Game"}, "No public game just now. Start one with: new --public",
		func(_ int, scene *room.Scene) ([]string, roomObject) {
			verb := "watch "
			if scene.Waiting() {
				verb = "join "
			}
			return []string{verb + scene.Code, wording.Pairing(scene), wording.Game(scene)},
				roomObject{"room", scene.Code, scene.Variant.Game, StatusOf(scene), PlayersOf(scene), TermsOf(scene.Terms, scene.Rated), scene.Spectators}
		})
	return report{objects: games.objects, text: func() string {
		if here := c.Visitor.Lobby.Overview(); here.Online > 0 {
			return fmt.Sprintf("%s\n%d online: %s", games.Text(), here.Online, strings.Join(here.Names(), ", "))
		}
		return games.Text()
	}}, err
}

type ratingObject struct {
	Type        string      `json:"type"`
	Rank        int         `json:"rank,omitempty"`
	Name        string      `json:"name"`
	Game        engine.Game `json:"game"`
	Rating      int         `json:"rating"`
	Provisional bool        `json:"provisional"`
	Games       int         `json:"games"`
	Bot         bool        `json:"bot,omitempty"`
}

func describeRating(rank int, r archive.Rating) ([]string, ratingObject) {
	return []string{fmt.Sprint(rank), account.Labelled(r.Name, r.Bot), fmt.Sprint(r.Rating), fmt.Sprint(r.Games), map[bool]string{true: "provisional"}[r.Provisional]},
		ratingObject{"rating", rank, r.Name, r.Game, r.Rating, r.Provisional, r.Games, r.Bot}
}

func leaderboard(c *Call) (Result, error) {
	game, err := engine.ParseGame(cmp.Or(c.values[gameOption], string(engine.Classic)))
	if err != nil {
		return nil, err
	}
	title, fetch, empty := "Leaderboard", c.Visitor.Lobby.Archive.Leaderboard, "No rated game of %s has been played yet."
	if c.has(botsOption) {
		title, fetch, empty = "Leaderboard of programs", c.Visitor.Lobby.Archive.BotLeaderboard, "No program has played a rated game of %s yet."
	}
	page, err := fetch(game, c.number(pageOption, 1))
	ranks := list(page, []string{"Rank", "Player", "Rating", "Games"}, fmt.Sprintf(empty, game), describeRating)
	return report{func() string { return title + ": " + game.Variant().Title() + "\n" + ranks.Text() }, ranks.objects}, err
}

func strike(c *Call) (Result, error) {
	player, err := c.Visitor.Lobby.Archive.Player(c.arg(0))
	if err != nil {
		return nil, err
	}
	count, err := c.Visitor.Lobby.Archive.Strike(player.ID)
	return Notice(fmt.Sprintf("Struck %s of %s.", wording.Count(count, "rating"), player.Name)), err
}

type whoamiObject struct {
	Type     string           `json:"type"`
	Name     *string          `json:"name"`
	Mark     *string          `json:"mark"`
	Guest    bool             `json:"guest"`
	Bot      bool             `json:"bot,omitempty"`
	Key      *string          `json:"key"`
	Settings account.Settings `json:"settings"`
	Ratings  []ratingObject   `json:"ratings"`
	Rooms    []string         `json:"rooms"`
}

func whoami(c *Call) (Result, error) {
	v, p := c.Visitor, c.Visitor.Profile()
	ratings, err := v.Lobby.Archive.Ratings(p.ID)
	object := whoamiObject{"player", When(p.Name != "", p.Name), When(p.Mark != "", p.Mark), p.Guest(), p.Bot, When(!p.Guest(), v.Key()), p.Settings, []ratingObject{}, []string{}}
	lines := []string{fmt.Sprintf("You are %s. Your mark is %s.", account.Labelled(p.Name, p.Bot), cmp.Or(p.Mark, "X when you start, and otherwise O")), "Your key is " + v.Key() + "."}
	if p.Guest() {
		lines = []string{"You are a guest, because you came without an SSH key. A key keeps your name, ratings and history."}
	} else if !p.Stored() {
		lines[0] = "You are new here, and nothing is stored for you yet."
	}
	for _, r := range ratings {
		_, described := describeRating(0, r)
		object.Ratings = append(object.Ratings, described)
		lines = append(lines, fmt.Sprintf("At %s you are %s, after %s.", r.Game, wording.Rated(r.Rating, r.Provisional), wording.Count(r.Games, "game")))
	}
	for _, game := range v.Games() {
		object.Rooms = append(object.Rooms, game.Code)
	}
	return report{func() string { return strings.Join(append(lines, c.Waiting("Run")...), "\n") }, []any{object}}, err
}
