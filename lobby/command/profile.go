package command

import (
	"cmp"
	"fmt"
	"strings"

	"tictacssh/engine"
	"tictacssh/lobby/account"
	"tictacssh/lobby/archive"
	"tictacssh/lobby/refusal"
	"tictacssh/lobby/wording"
)

var profileCommands = []Command{
	{Name: "profile", Anywhere: true, Args: "[NAME...]", Help: "show a player's ratings and results, or yours", Entry: Entry{12, "r", "Your profile", false}, run: profile},
}

type profileObject struct {
	Type        string          `json:"type"`
	Name        string          `json:"name"`
	Bot         bool            `json:"bot,omitempty"`
	Ratings     []courseObject  `json:"ratings"`
	Results     []resultObject  `json:"results"`
	HeadToHead  *archive.Score  `json:"head_to_head,omitempty"`
	Tournaments []placingObject `json:"tournaments,omitempty"`
}

type courseObject struct {
	ratingObject
	Course []int `json:"course"`
}

type resultObject struct {
	Game engine.Game `json:"game"`
	archive.Score
}

func profile(c *Call) (Result, error) {
	you, name := c.Visitor.Profile(), c.arg(0)
	if name == "" && !you.Stored() {
		return nil, refusal.NeedsKey.Refuse("You have no profile, since nothing is stored for you. For another player's, run: profile NAME")
	}
	found, err := c.Visitor.Lobby.Archive.Profile(cmp.Or(name, c.Visitor.StoredName()), you.ID)
	object := profileObject{"profile", found.Name, found.Bot, []courseObject{}, []resultObject{}, found.HeadToHead, nil}
	for _, placing := range found.Tournaments {
		_, described := describePlacing(0, placing)
		object.Tournaments = append(object.Tournaments, described)
	}
	for _, game := range found.Games {
		object.Results = append(object.Results, resultObject{game.Game, game.Results})
		if game.Rating != nil {
			_, described := describeRating(0, *game.Rating)
			object.Ratings = append(object.Ratings, courseObject{described, game.Rating.Course()})
		}
	}
	return report{func() string { return c.profileText(found) + latestPlacings(found.Tournaments) }, []any{object}}, err
}

func (c *Call) profileText(p archive.Profile) string {
	// A screen reader would spell a graph out. Whoever reads this at a menu is in line mode.
	settings := c.Visitor.Profile().Settings
	spoken := c.Display.Plain || settings.Plain || c.Interactive
	name := account.Labelled(p.Name, p.Bot)
	lines := []string{"Profile of " + name + "."}
	for _, game := range p.Games {
		title := "Custom boards"
		if game.Game != engine.Custom {
			title = game.Game.Variant().Title()
		}
		lines = append(lines, fmt.Sprintf("%s: %s.", title, wording.Score(game.Results)))
		if r := game.Rating; r != nil {
			lines = append(lines, fmt.Sprintf("  Now %s. %s", wording.Rated(r.Rating, r.Provisional), wording.Course(r.Course())))
			if !spoken {
				lines = append(lines, "  "+wording.Graph(r.Course(), c.Display.ASCII || settings.ASCII))
			}
		}
	}
	if len(p.Games) == 0 {
		lines = append(lines, "No finished game yet.")
	}
	if p.HeadToHead != nil {
		lines = append(lines, fmt.Sprintf("Your score against %s: %s.", name, wording.Score(*p.HeadToHead)))
	}
	return strings.Join(lines, "\n")
}
