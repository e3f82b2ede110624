package tui

import (
	"slices"
	"strconv"
	"time"

	"tictacssh/engine"
	"tictacssh/engine/bot"
	"tictacssh/lobby"
	"tictacssh/lobby/match"
	"tictacssh/lobby/room"
	"tictacssh/lobby/wording"
)

// What the arrow keys step through. A command can ask for others.
var (
	allGames = append(engine.Presets(), engine.Custom)
	levels   = bot.Levels()
	clocks   = []match.Clock{
		{},
		{Initial: time.Minute},
		{Initial: time.Minute, Increment: 2 * time.Second},
		{Initial: 3 * time.Minute, Increment: 2 * time.Second},
		{Initial: 5 * time.Minute, Increment: 3 * time.Second},
		{Initial: 10 * time.Minute, Increment: 5 * time.Second},
		{Initial: 30 * time.Minute},
		{Days: 1}, {Days: 3}, {Days: 7},
	}
	matchLengths = []int{0, 3, 5, 7, 9}
	customBoards = []engine.Variant{square(4, 4), square(5, 4), square(6, 4), square(9, 5), square(13, 5), square(19, 5)}
)

func square(side, line int) engine.Variant {
	return engine.Variant{Game: engine.Custom, Width: side, Height: side, Line: line}
}

// optionItem is a row that steps one field of a copy of the options through its choices.
func optionItem[T comparable](label, shown string, o *lobby.Options, value *T, choices []T) item {
	return item{label: label, detail: shown, change: func(step int) action {
		*value = cycle(choices, *value, step)
		return o
	}}
}

func levelItem(o *lobby.Options) item {
	shown := strconv.Itoa(o.Level.Number())
	if shown != string(o.Level) {
		shown += ", " + string(o.Level)
	}
	return optionItem("Level", shown, o, &o.Level, levels)
}

func clockItem(o *lobby.Options) item {
	shown := o.Clock.String()
	if o.Clock.Days > 0 {
		shown = wording.Count(o.Clock.Days, "day") + " a move"
	}
	return optionItem("Clock", shown, o, &o.Clock, clocks)
}

func bestOfItem(o *lobby.Options) item {
	return optionItem("Best of", wording.Count(max(1, o.BestOf), "game"), o, &o.BestOf, matchLengths)
}

func boardItem(o *lobby.Options) item {
	row := optionItem("Board", o.Variant.Title(), o, &o.Variant, customBoards)
	row.open = openOptions
	return row
}

func stepGame(o lobby.Options, step int) action {
	o.Variant = cycle(allGames, o.Variant.Game, step).Variant()
	return &o
}

// formatItems are the rows for what a rematch can change.
func formatItems(o lobby.Options) []item {
	items := []item{{label: "Game", detail: o.Variant.Title(), change: func(step int) action { return stepGame(o, step) }}}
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
	return append(items, clockItem(&o), bestOfItem(&o))
}

// termsItems are the rows for a game against a person.
func termsItems(o lobby.Options) []item {
	return append(formatItems(o),
		optionItem("First move", string(o.First), &o, &o.First, []room.Starter{room.Toss, room.Me, room.Them}),
		optionItem("Casual (unrated)", onOff(o.Casual), &o, &o.Casual, []bool{false, true}),
	)
}

func openOptions(env) action {
	return &listScreen{title: "Options for your next game", items: func(e *env) []item {
		o := e.Request.Options
		items := termsItems(o)
		at := slices.IndexFunc(items, func(row item) bool { return row.label == "Clock" })
		return append(slices.Insert(items, at, levelItem(&o)), optionItem("Listed in public", onOff(o.Public), &o, &o.Public, []bool{false, true}))
	}}
}
