package command

import (
	"cmp"
	"strings"
	"time"

	"tictacssh/engine"
	"tictacssh/lobby"
	"tictacssh/lobby/account"
	"tictacssh/lobby/room"
	"tictacssh/lobby/wording"
)

var peopleCommands = []Command{
	{Name: "decline", Args: "CODE...", Help: "turn a challenge down", Anywhere: true, run: func(c *Call) (Result, error) {
		from, err := c.Visitor.Decline(c.arg(0))
		return Notice(wording.Declined(from)), err
	}},
	{Name: "games", Help: "list your unfinished games and challenges", Anywhere: true, run: games},
	{Name: "who", Help: "list who is online", Options: []*Option{pageOption}, Entry: Entry{7, "e", "Who is online", false}, Anywhere: true, run: who},
	{Name: "block", Args: "[NAME...]", Help: "take no challenges, quick games or chat from a player", Anywhere: true, run: block},
	{Name: "unblock", Args: "NAME...", Help: "undo a block", Anywhere: true, run: func(c *Call) (Result, error) {
		name, err := c.Visitor.Unblock(c.arg(0))
		return Notice(wording.Block(name, false)), err
	}},
}

func block(c *Call) (Result, error) {
	if c.arg(0) == "" {
		var names []string
		for _, blocked := range c.Visitor.Profile().Blocked() {
			names = append(names, blocked.Name)
		}
		return notice("You have blocked %s.", cmp.Or(strings.Join(names, ", "), "nobody"))
	}
	if err := c.needKey(); err != nil {
		return nil, err
	}
	if c.Visitor.Profile().Name == "" {
		return nil, errNoName
	}
	name, err := c.Visitor.Block(c.arg(0))
	return Notice(wording.Block(name, true)), err
}

type ownGameObject struct {
	Type       string      `json:"type"`
	Room       string      `json:"room"`
	Game       engine.Game `json:"game"`
	Opponent   *string     `json:"opponent"`
	Bot        bool        `json:"bot,omitempty"`
	YourTurn   *bool       `json:"your_turn,omitempty"`
	Incoming   *bool       `json:"incoming,omitempty"`
	Deadline   time.Time   `json:"deadline,omitzero"`
	BestOf     int         `json:"best_of,omitempty"`
	Tournament string      `json:"tournament,omitempty"`
	TermsObject
}

func describeOwn(kind string, s *room.Scene, opponent string, bot bool) ownGameObject {
	return ownGameObject{
		Type: kind, Room: s.Code, Game: s.Variant.Game, Opponent: When(opponent != "", opponent), Bot: bot,
		Deadline: DeadlineOf(s), BestOf: s.BestOf, Tournament: s.Fixture.Tournament, TermsObject: TermsOf(s.Terms, s.Rated),
	}
}

func games(c *Call) (Result, error) {
	var objects []any
	for _, s := range c.Visitor.Challenges() {
		object := describeOwn("challenge", s, s.Players[0].Name, s.Players[0].Bot)
		object.Incoming = new(true)
		objects = append(objects, object)
	}
	for _, game := range c.Visitor.Games() {
		object := describeOwn("game", game.Scene, game.Opponent().Name, game.Opponent().Bot)
		switch {
		case game.Finished():
			continue
		case game.For.Name != "":
			object = describeOwn("challenge", game.Scene, game.For.Name, game.For.Bot)
			object.Incoming = new(false)
		case game.Waiting():
			object.Type = "invite"
		default:
			object.YourTurn = new(game.YourTurn())
		}
		objects = append(objects, object)
	}
	return report{objects: objects, text: func() string {
		return cmp.Or(strings.Join(c.Waiting("Run"), "\n"), "You have no unfinished game and no challenge.")
	}}, nil
}

// Waiting returns a line for each challenge to the visitor and each of their games and tournaments, with the verb for giving its command.
func (s *Session) Waiting(verb string) (lines []string) {
	add := func(what string, scene *room.Scene, command string) {
		if due := scene.Due(); !due.IsZero() {
			what += ", " + wording.Duration(max(0, time.Until(due))) + " left"
		}
		lines = append(lines, what+". "+verb+": "+command)
	}
	for _, scene := range s.Visitor.Challenges() {
		add(wording.Challenge(scene), scene, "join "+scene.Code+", or decline "+scene.Code)
	}
	for _, game := range s.Visitor.Games() {
		add(wording.OwnGame(game), game.Scene, "resume "+game.Code)
	}
	for _, view := range s.Visitor.Tournaments() {
		lines = append(lines, wording.TournamentSummary(view.Page, wording.Duration)+". "+verb+": "+wayInto(view))
	}
	return lines
}

type personObject struct {
	Type  string      `json:"type"`
	Name  string      `json:"name"`
	Bot   bool        `json:"bot,omitempty"`
	Guest bool        `json:"guest"`
	Doing string      `json:"doing"`
	Game  engine.Game `json:"game,omitempty"`
	Room  string      `json:"room,omitempty"`
}

func who(c *Call) (Result, error) {
	page, err := c.Visitor.Lobby.Online(c.number(pageOption, 1))
	return list(page, []string{"Player", "Doing"}, "Nobody is online.", func(_ int, p lobby.Person) ([]string, personObject) {
		doing := wording.Doing(p.View)
		object := personObject{Type: "person", Name: p.Name, Bot: p.Bot, Guest: p.Guest, Doing: strings.Fields(doing)[0]}
		if p.View.Scene != nil && !p.View.Over() {
			if object.Game = p.View.Variant.Game; p.View.Public {
				object.Room, doing = p.View.Code, doing+", in room "+p.View.Code
			}
		}
		return []string{account.Labelled(p.Name, p.Bot), doing}, object
	}), err
}
