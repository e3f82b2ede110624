package command

import (
	"cmp"

	"tictacssh/engine/bot"
	"tictacssh/lobby"
)

var playCommands = []Command{
	{Name: "menu", Help: "the menu, with options for your next game", Options: roomOptions, Entry: Entry{8, "o", "Game options", false}, run: menu},
	{Name: "new", Help: "open a room and get its invite", Options: roomOptions, Entry: Entry{1, "f", "Play a friend", true}, Intent: lobby.Open, run: enter},
	{Name: "join", Args: "CODE...", Help: "take a seat in a room, or watch if it is full", Entry: Entry{5, "i", "Join by code", false}, Intent: lobby.Join, run: enter},
	{
		Name: "room", Args: "NAME...", Help: "meet by a name that you both agreed on", Options: roomOptions,
		Entry: Entry{6, "n", "Meet by room name", false}, Intent: lobby.Meet, run: enter,
	},
	{
		Name: "quick", Help: "play whoever wants the same game", Options: variantOptions,
		Entry: Entry{3, "p", "Quick match with anyone", true}, Intent: lobby.Quick, run: enter,
	},
	{Name: "watch", Args: "CODE...", Help: "watch a game", Intent: lobby.Watch, run: enter},
	{
		Name: "bot", Args: "[LEVEL]", Help: "play the computer: easy, medium or hard", Options: roomOptions,
		Entry: Entry{2, "b", "Play the computer", true}, Intent: lobby.Computer, run: enter,
	},
	{Name: "local", Help: "two players at one keyboard", Options: roomOptions, Entry: Entry{4, "2", "Two at one keyboard", true}, Intent: lobby.Local, run: enter},
	{Name: "resume", Args: "[CODE...]", Help: "return to an unfinished game", Intent: lobby.Resume, run: enter},
	{
		Name: "classic", Args: "STYLE", Help: "a classic console: toss, coords or fields", Entry: Entry{11, "x", "Classic consoles", false},
		run: func(c *Call) (Result, error) { return Console(c.arg(0)), nil },
	},
}

// landing is no command at all. It leads where the way in asked: to an invite, or to a dropped seat or the menu.
var landing = Command{Name: "menu", Options: roomOptions, run: func(c *Call) (Result, error) { return c.enter(c.Request.Intent, c.Request.Target) }}

func menu(c *Call) (Result, error) {
	switch request, err := c.request(lobby.Stay); {
	case err != nil:
		return nil, err
	case c.Interactive:
		c.Request = request
		return ShowMenu, nil
	case c.Request.Intent == lobby.Return:
		return c.enter(lobby.Stay, "")
	}
	return landing.run(c)
}

func enter(c *Call) (Result, error) { return c.enter(c.Command.Intent, c.arg(0)) }

// enter comes before any interface starts, so that a refusal can be one plain line.
func (c *Call) enter(intent lobby.Intent, target string) (Result, error) {
	request, err := c.request(intent)
	if request.Target = target; intent == lobby.Computer && err == nil {
		request.Level, err = oneOf("The level", cmp.Or(target, string(request.Level)), bot.Levels()...)
	}
	v, name, mark := c.Visitor, c.values[nameOption], c.values[markOption]
	if err == nil {
		err = v.Recognise(c.ctx, request, name)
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
	return Play, v.Enter(c.ctx, request)
}
