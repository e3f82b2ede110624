package plain

import (
	"bytes"
	"cmp"
	"fmt"
	"io"
	"strings"

	"github.com/charmbracelet/x/ansi"

	"tictacssh/engine"
	"tictacssh/lobby"
)

// Report prints what a visitor asks for, as text or as one JSON object a line.
type Report struct {
	Visitor *lobby.Visitor
	Out     io.Writer
	JSON    bool
}

// Say prints a sentence.
func (r Report) Say(format string, args ...any) error {
	text := fmt.Sprintf(format, args...)
	if r.JSON {
		return r.write(encode(lineObject{Type: "notice", Text: text}))
	}
	return r.write([]byte(text + "\n"))
}

func (r Report) write(text []byte) error {
	_, err := r.Out.Write(text)
	return err
}

// Table aligns rows in columns by their width on a screen, which text/tabwriter does not know.
func Table(rows [][]string) string {
	var widths []int
	for _, row := range rows {
		for i, cell := range row {
			if i == len(widths) {
				widths = append(widths, 0)
			}
			widths[i] = max(widths[i], ansi.StringWidth(cell))
		}
	}
	lines := make([]string, len(rows))
	for y, row := range rows {
		for i, cell := range row {
			lines[y] += cell + strings.Repeat(" ", widths[i]-ansi.StringWidth(cell)+2)
		}
		lines[y] = strings.TrimRight(lines[y], " ")
	}
	return strings.Join(lines, "\n")
}

// list prints a page as a table under a heading, or an object for each item.
func list[T, Object any](r Report, page lobby.Page[T], heading []string, empty string, describe func(rank int, item T) ([]string, Object)) error {
	rows := [][]string{heading}
	var objects bytes.Buffer
	for i, item := range page.Items {
		row, object := describe(page.Rank(i), item)
		rows = append(rows, row)
		objects.Write(encode(object))
	}
	switch {
	case r.JSON:
		return r.write(objects.Bytes())
	case len(page.Items) == 0 && page.Number > 1:
		return r.Say("There is no page %d.", page.Number)
	case len(page.Items) == 0:
		return r.Say("%s", empty)
	case page.More:
		return r.Say("%s\nFor more, add --page %d.", Table(rows), page.Number+1)
	}
	return r.Say("%s", Table(rows))
}

type roomObject struct {
	Type    string         `json:"type"`
	Room    string         `json:"room"`
	Game    engine.Game    `json:"game"`
	Status  string         `json:"status"`
	Players []playerObject `json:"players"`
	termsObject
	Spectators int `json:"spectators"`
}

// Rooms prints a page of the public games.
func (r Report) Rooms(number int) error {
	page, err := r.Visitor.PublicGames(number)
	if err != nil {
		return err
	}
	err = list(r, page, []string{"Command", "Players", "Game"}, "No public game just now. Start one with: new --public",
		func(_ int, scene *lobby.Scene) ([]string, roomObject) {
			verb := "watch "
			if scene.Waiting() {
				verb = "join "
			}
			return []string{verb + scene.Code, scene.Pairing(), scene.Describe()},
				roomObject{"room", scene.Code, scene.Variant.Game, phase(scene), playersOf(scene), termsOf(scene.Terms, scene.Rated), scene.Spectators}
		})
	if hall := r.Visitor.Hall(); err == nil && !r.JSON && hall.Online > 0 {
		return r.Say("%d online: %s", hall.Online, strings.Join(hall.Names, ", "))
	}
	return err
}

type standingObject struct {
	Type        string      `json:"type"`
	Rank        int         `json:"rank,omitempty"`
	Name        string      `json:"name"`
	Game        engine.Game `json:"game"`
	Rating      int         `json:"rating"`
	Provisional bool        `json:"provisional"`
	Games       int         `json:"games"`
}

func describeStanding(rank int, s lobby.Standing) ([]string, standingObject) {
	return []string{fmt.Sprint(rank), s.Name, fmt.Sprint(s.Rating), fmt.Sprint(s.Games), map[bool]string{true: "provisional"}[s.Provisional]},
		standingObject{"rating", rank, s.Name, s.Game, s.Rating, s.Provisional, s.Games}
}

// Leaderboard prints a page of a game's ranking.
func (r Report) Leaderboard(game engine.Game, number int) error {
	page, err := r.Visitor.Leaderboard(game, number)
	if err != nil {
		return err
	}
	return list(r, page, []string{"Rank", "Player", "Rating", "Games"}, "No rated game of "+string(game)+" has been played yet.", describeStanding)
}

type profileObject struct {
	Type     string           `json:"type"`
	Name     *string          `json:"name"`
	Mark     *string          `json:"mark"`
	Guest    bool             `json:"guest"`
	Key      *string          `json:"key"`
	Settings lobby.Settings   `json:"settings"`
	Ratings  []standingObject `json:"ratings"`
	Rooms    []string         `json:"rooms"`
}

// Whoami prints what the server knows of the visitor.
func (r Report) Whoami() error {
	standings, err := r.Visitor.Standings()
	if err != nil {
		return err
	}
	p := r.Visitor.Profile()
	object := profileObject{"player", when(p.Name != "", p.Name), when(p.Mark != "", p.Mark), p.Guest(), when(!p.Guest(), p.Key), p.Settings, []standingObject{}, []string{}}
	lines := []string{fmt.Sprintf("You are %s. Your mark is %s.", p.Name, cmp.Or(p.Mark, "X when you start, and otherwise O")), "Your key is " + p.Key + "."}
	if p.Guest() {
		lines = []string{"You are a guest, because you came without an SSH key. A key keeps your name, ratings and history."}
	} else if !p.Stored() {
		lines[0] = "You are new here, and nothing is stored for you yet."
	}
	for _, standing := range standings {
		_, described := describeStanding(0, standing)
		object.Ratings = append(object.Ratings, described)
		lines = append(lines, fmt.Sprintf("At %s you are %s, after %s.", standing.Game, ratingText(standing.Rating, standing.Provisional), lobby.Count(standing.Games, "game")))
	}
	for _, game := range r.Visitor.Games() {
		object.Rooms = append(object.Rooms, game.Code)
		lines = append(lines, game.Standing()+". Run: resume "+game.Code)
	}
	if r.JSON {
		return r.write(encode(object))
	}
	return r.Say("%s", strings.Join(lines, "\n"))
}
