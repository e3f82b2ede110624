package server

import (
	"cmp"
	"slices"
	"strings"

	"tictacssh/engine"
	"tictacssh/lobby"
	"tictacssh/lobby/match"
)

// variantFlags choose the game.
type variantFlags struct {
	Game   string `placeholder:"GAME" help:"which game to play or list"`
	Size   string `placeholder:"4x4" help:"a custom board, with sides from 3 to 19"`
	Line   int    `placeholder:"N" help:"how many in a row win on a custom board"`
	Clock  string `placeholder:"3+2" help:"minutes, plus seconds a move; or none"`
	Casual bool   `help:"do not rate the game"`
}

// gameFlags are for a room of one's own.
type gameFlags struct {
	Variant variantFlags `embed:""`
	First   string       `placeholder:"toss|me|them" help:"who starts"`
	Public  bool         `help:"list the room for anyone to join or watch"`
}

func (f variantFlags) variant() (engine.Variant, error) {
	custom := strings.EqualFold(f.Game, string(engine.Custom))
	switch {
	case f.Size != "" && f.Game != "" && !custom:
		return engine.Variant{}, engine.BadOption.Refuse("--size makes a custom board, so it cannot go with --game.")
	case f.Size != "":
		return engine.ParseCustom(f.Size, f.Line)
	case f.Line != 0 || custom:
		return engine.Variant{}, engine.BadOption.Refuse("A custom board needs --size, as in --size 4x4 --line 3.")
	}
	game, err := engine.ParseGame(cmp.Or(f.Game, string(engine.Classic)))
	if err != nil {
		return engine.Variant{}, err
	}
	return game.Variant(), nil
}

// oneOf reads a word from a short list, in any case.
func oneOf[T ~string](what, typed string, choices ...T) (T, error) {
	chosen := T(strings.ToLower(strings.TrimSpace(typed)))
	if slices.Contains(choices, chosen) {
		return chosen, nil
	}
	names := make([]string, len(choices))
	for i, choice := range choices {
		names[i] = string(choice)
	}
	return "", engine.BadOption.Refuse("%s must be one of %s, not %.20q.", what, strings.Join(names, ", "), typed)
}

// play enters with the flags' options.
func (f gameFlags) play(se *session, request lobby.Request) (err error) {
	level := cmp.Or(request.Level, lobby.DefaultLevel)
	request.Options = lobby.Options{Level: level, Casual: f.Variant.Casual, Public: f.Public}
	if request.Variant, err = f.Variant.variant(); err != nil {
		return err
	}
	if request.First, err = oneOf("--first", cmp.Or(f.First, string(lobby.Toss)), lobby.Toss, lobby.Me, lobby.Them); err != nil {
		return err
	}
	switch {
	case f.Variant.Clock != "":
		if request.Clock, err = match.ParseClock(f.Variant.Clock); err != nil {
			return err
		}
	case request.Way == lobby.Quick:
		request.Clock = lobby.QuickClock(request.Variant)
	}
	return se.play(request)
}

// landingCommand is no command at all: the invite in the login name, a dropped seat, or the menu.
type landingCommand struct{ flags gameFlags }

func (c landingCommand) run(se *session) error { return c.flags.play(se, se.landing) }

type menuCommand struct {
	Flags gameFlags `embed:""`
}

func (c *menuCommand) run(se *session) error {
	if se.interactive {
		return engine.BadOption.Refuse("You are at the menu. Here options go with a command, as in: new --game ultimate")
	}
	if se.landing.Way == lobby.Return {
		return c.Flags.play(se, lobby.Request{Way: menuOnly})
	}
	return c.Flags.play(se, se.landing)
}

type newCommand struct {
	Flags gameFlags `embed:""`
}

func (c *newCommand) run(se *session) error { return c.Flags.play(se, lobby.Request{Way: lobby.Open}) }

type localCommand struct {
	Flags gameFlags `embed:""`
}

func (c *localCommand) run(se *session) error {
	return c.Flags.play(se, lobby.Request{Way: lobby.Local})
}

type roomCommand struct {
	Words []string  `arg:"" name:"name"`
	Flags gameFlags `embed:""`
}

func (c *roomCommand) run(se *session) error {
	return c.Flags.play(se, lobby.Request{Way: lobby.Meet, Target: strings.Join(c.Words, " ")})
}

type quickCommand struct {
	Variant variantFlags `embed:""`
}

func (c *quickCommand) run(se *session) error {
	return gameFlags{Variant: c.Variant}.play(se, lobby.Request{Way: lobby.Quick})
}

type botCommand struct {
	Level string    `arg:"" optional:""`
	Flags gameFlags `embed:""`
}

func (c *botCommand) run(se *session) error {
	level, err := oneOf("The level", cmp.Or(c.Level, string(lobby.DefaultLevel)), lobby.Levels()...)
	if err != nil {
		return err
	}
	return c.Flags.play(se, lobby.Request{Way: lobby.Computer, Options: lobby.Options{Level: level}})
}

// byCode enters by a code, which may have been typed with spaces in it.
func byCode(se *session, way lobby.Way, code []string) error {
	return gameFlags{}.play(se, lobby.Request{Way: way, Target: strings.Join(code, " ")})
}

type joinCommand struct {
	Code []string `arg:""`
}

func (c *joinCommand) run(se *session) error { return byCode(se, lobby.Join, c.Code) }

type watchCommand struct {
	Code []string `arg:""`
}

func (c *watchCommand) run(se *session) error { return byCode(se, lobby.Watch, c.Code) }

type resumeCommand struct {
	Code []string `arg:"" optional:""`
}

func (c *resumeCommand) run(se *session) error { return byCode(se, lobby.Resume, c.Code) }

type classicCommand struct {
	Style string `arg:""`
}

func (c *classicCommand) run(se *session) error { return se.classic(c.Style) }
