package tui

import (
	"strconv"
	"time"

	tea "charm.land/bubbletea/v2"

	"tictacssh/engine"
	"tictacssh/lobby"
	"tictacssh/lobby/match"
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

func openOptions(m *Model) tea.Cmd {
	return m.push(&listScreen{title: "Options for your next game", items: optionItems})
}

// setting is a row that steps through choices.
func setting[T comparable](label, shown string, value *T, choices []T) item {
	return item{label: label, detail: shown, change: func(step int) tea.Cmd {
		*value = cycle(choices, *value, step)
		return nil
	}}
}

func optionItems(m *Model) []item {
	o := &m.Request.Options
	items := []item{{label: "Game", detail: o.Variant.Title(), change: func(step int) tea.Cmd {
		o.Variant = cycle(append(engine.Presets(), engine.Custom), o.Variant.Game, step).Variant()
		return nil
	}}}
	if v := o.Variant; v.Game == engine.Custom {
		resize := func(label string, value int, sized func(int) (engine.Variant, error)) item {
			return item{label: label, detail: strconv.Itoa(value), change: func(step int) tea.Cmd {
				variant, err := sized(value + step)
				if err == nil {
					o.Variant = variant
				}
				return m.report(err)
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
		setting("Computer", string(o.Level), &o.Level, lobby.Levels()),
		setting("Clock", o.Clock.String(), &o.Clock, clocks),
		setting("First move", string(o.First), &o.First, []lobby.Starter{lobby.Toss, lobby.Me, lobby.Them}),
		setting("Casual (unrated)", onOff(o.Casual), &o.Casual, either),
		setting("Listed in public", onOff(o.Public), &o.Public, either),
	)
}
