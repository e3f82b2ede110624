package tui

import (
	"cmp"
	"strconv"
	"time"

	"tictacssh/engine"
	"tictacssh/engine/bot"
	"tictacssh/lobby"
	"tictacssh/lobby/account"
	"tictacssh/lobby/match"
	"tictacssh/lobby/room"
	"tictacssh/lobby/wording"
)

var clocks = []match.Clock{
	{},
	{Initial: time.Minute},
	{Initial: time.Minute, Increment: 2 * time.Second},
	{Initial: 3 * time.Minute, Increment: 2 * time.Second},
	{Initial: 5 * time.Minute, Increment: 3 * time.Second},
	{Initial: 10 * time.Minute, Increment: 5 * time.Second},
	{Initial: 30 * time.Minute},
}

func openOptions(env) action {
	return &listScreen{title: "Options for your next game", items: optionItems}
}

// optionItem is a row that steps one field of a copy of the options through its choices.
func optionItem[T comparable](label, shown string, o *lobby.Options, value *T, choices []T) item {
	return item{label: label, detail: shown, change: func(step int) action {
		*value = cycle(choices, *value, step)
		return o
	}}
}

func optionItems(e *env) []item {
	o := e.Request.Options
	items := []item{{label: "Game", detail: o.Variant.Title(), change: func(step int) action {
		return stepGame(o, append(engine.Presets(), engine.Custom), step)
	}}}
	if v := o.Variant; v.Game == engine.Custom {
		resize := func(label string, value int, sized func(int) (engine.Variant, error)) item {
			return item{label: label, detail: strconv.Itoa(value), change: func(step int) action {
				variant, err := sized(value + step)
				o.Variant = variant
				return orError(&o, err)
			}}
		}
		items = append(items,
			resize("Width", v.Width, func(n int) (engine.Variant, error) { return engine.NewCustom(n, v.Height, v.Line) }),
			resize("Height", v.Height, func(n int) (engine.Variant, error) { return engine.NewCustom(v.Width, n, v.Line) }),
			resize("Line", v.Line, func(n int) (engine.Variant, error) { return engine.NewCustom(v.Width, v.Height, n) }),
		)
	}
	either := []bool{false, true}
	return append(items,
		optionItem("Computer", string(o.Level), &o, &o.Level, bot.Levels()),
		optionItem("Clock", o.Clock.String(), &o, &o.Clock, clocks),
		optionItem("First move", string(o.First), &o, &o.First, []room.Starter{room.Toss, room.Me, room.Them}),
		optionItem("Casual (unrated)", onOff(o.Casual), &o, &o.Casual, either),
		optionItem("Listed in public", onOff(o.Public), &o, &o.Public, either),
	)
}

func stepGame(o lobby.Options, games []engine.Game, step int) action {
	o.Variant = cycle(games, o.Variant.Game, step).Variant()
	return &o
}

func openSettings(env) action { return &listScreen{title: "Settings", items: settingItems} }

func settingItems(e *env) []item {
	visitor, profile := e.Visitor, e.Visitor.Profile()
	// A choice made on the command line shows as on.
	toggle := func(label string, forced bool, setting account.Setting) item {
		on := forced || profile.Has(setting)
		return item{label: label, detail: onOff(on), change: func(int) action { return switchSetting{setting, !on} }}
	}
	items := []item{
		{label: "Name", detail: profile.Name, open: func(env) action {
			return newPrompt("Name:", "save", profile.Name, func(name string) action { return visitor.Keep(&name, nil) })
		}},
		{label: "Mark", detail: cmp.Or(profile.Mark, "X or O"), open: func(env) action {
			return newPrompt("A letter, or nothing for X or O:", "save", "", func(mark string) action { return visitor.Keep(nil, &mark) })
		}},
		toggle("ASCII only", e.ASCII, account.ASCII),
		toggle("No colour", e.NoColor, account.NoColor),
		toggle("Mute chat", false, account.MuteChat),
		{label: "Line mode", detail: "for screen readers", open: func(env) action {
			return ask("Use line mode from now on? Typing \"set plain off\" there undoes it.", choice{bind("y", "switch", ""), useLineMode{}})
		}},
	}
	if profile.Guest() {
		return items
	}
	return append(items,
		item{label: "Add a key", detail: "to play from elsewhere", open: func(e env) action {
			code, err := visitor.OfferLink()
			return orError(say(wording.LinkSteps(code, e.Transport)), err)
		}},
		item{label: "Forget me", detail: "erase this player", open: func(env) action {
			forget := job(func() action { return orError(&Exit{Farewell: profile.Name + " is erased."}, visitor.Forget()) })
			return ask("Erase your name, ratings and history for good, and resign your games?", choice{bind("e", "erase", ""), forget})
		}},
	)
}
