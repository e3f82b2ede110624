package command

import (
	"cmp"
	"context"
	"slices"

	"tictacssh/engine"
	"tictacssh/engine/bot"
	"tictacssh/lobby"
)

var playCommands = []Command{
	{Name: "menu", Help: "the menu, with options for your next game", Options: roomOptions, Entry: Entry{8, "o", "Game options", false}, run: menu},
	{Name: "new", Help: "open a room and get its invite", Options: roomOptions, Entry: Entry{1, "f", "Play a friend", true}, Intent: lobby.Open, run: enter},
	{Name: "join", Args: "CODE...", Help: "take a seat in a room, or watch if it is full", Entry: Entry{5, "i", "Join by code", false}, Anywhere: true, Intent: lobby.Join, run: enter},
	{
		Name: "room", Args: "NAME...", Help: "meet by a name that you both agreed on", Options: roomOptions,
		Entry: Entry{6, "n", "Meet by room name", false}, Intent: lobby.Meet, run: enter,
	},
	{
		Name: "quick", Help: "play whoever wants the same game", Options: variantOptions,
		Entry: Entry{3, "p", "Quick match with anyone", true}, Intent: lobby.Quick, run: enter,
	},
	{
		Name: "challenge", Args: "NAME...", Help: "ask one player for a game", Options: challengeOptions,
		Entry: Entry{4, "c", "Challenge a player", false}, Anywhere: true, Intent: lobby.Challenge, run: enter,
	},
	{Name: "watch", Args: "CODE...", Help: "watch a game", Anywhere: true, Intent: lobby.Watch, run: enter},
	{
		Name: "bot", Args: "[LEVEL]", Help: "play the computer: 1 to 8, or easy, medium or hard", Options: append(slices.Clip(roomOptions), fromOption),
		Entry: Entry{2, "b", "Play the computer", true}, Intent: lobby.Computer, run: enter,
	},
	{Name: "local", Help: "two players at one keyboard", Options: roomOptions, Entry: Entry{4, "2", "Two at one keyboard", true}, Intent: lobby.Local, run: enter},
	{Name: "resume", Args: "[CODE...]", Help: "return to an unfinished game", Anywhere: true, Intent: lobby.Resume, run: enter},
	{
		Name: "classic", Args: "STYLE", Help: "a classic console: toss, coords or fields", Entry: Entry{11, "x", "Classic consoles", false},
		run: func(c *Call) (Result, error) {
			return Console(c.arg(0)), c.Visitor.Enter(c.ctx, lobby.Request{Intent: lobby.Stay})
		},
	},
}

// landing is no command at all. It leads where the way in asked: to an invite, or to a dropped seat or the menu.
var landing = Command{Name: "menu", Options: roomOptions, run: func(c *Call) (Result, error) { return c.land(c.Request.Intent) }}

func menu(c *Call) (Result, error) {
	switch request, err := c.request(lobby.Stay); {
	case err != nil:
		return nil, err
	case c.Interactive:
		c.Request = request
		return ShowMenu, nil
	case c.Request.Intent == lobby.Return:
		return c.land(lobby.Stay)
	}
	return c.land(c.Request.Intent)
}

// land opens a person's menu with what they last played. A command that names a game starts from the defaults, as scripts expect.
func (c *Call) land(intent lobby.Intent) (Result, error) {
	if c.Visitor.Person {
		c.Request.Options = c.Visitor.LastOptions()
	}
	return c.enter(intent, c.Request.Target)
}

func enter(c *Call) (Result, error) { return c.enter(c.Command.Intent, c.arg(0)) }

// enter comes before any interface starts, so that a refusal can be one plain line.
func (c *Call) enter(intent lobby.Intent, target string) (Result, error) {
	request, err := c.request(intent)
	if request.Target = target; intent == lobby.Computer && err == nil {
		request.Level, err = bot.ParseLevel(engine.Retype(cmp.Or(target, string(request.Level))))
	}
	if c.has(fromOption) && err == nil {
		request.Moves, err = c.givenMoves(request.Variant)
	}
	v, name, mark := c.Visitor, c.values[nameOption], c.values[markOption]
	if err == nil && c.Interactive && name != "" && intent != lobby.Resume { // so that a wrong code leaves the name as it is
		err = v.Check(c.ctx, request)
	}
	if err == nil && (name != "" || mark != "" || c.Display.JSON) {
		err = v.Use(name, mark)
	}
	if err != nil {
		return nil, err
	}
	if !c.Interactive {
		c.Request = request
	}
	if v.Profile().Name == "" {
		return Play, v.Check(c.ctx, request)
	}
	if err := v.Enter(c.ctx, request); err != nil {
		return nil, err
	}
	if !c.Interactive && (c.Display.JSON || v.Room() != nil) { // a menu lists it all anyway
		v.Remind()
	}
	return Play, nil
}

// Recognise lets a guest who repeats the command that seated them be that guest again. It comes before Run, for the first command only.
func (c *Call) Recognise(ctx context.Context, s *Session) error {
	request := s.Request
	if c.Command.Entering() {
		request.Intent, request.Target = c.Command.Intent, c.arg(0)
	}
	return s.Visitor.Recognise(ctx, request, c.values[nameOption])
}
