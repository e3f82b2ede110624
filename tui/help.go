package tui

import (
	tea "charm.land/bubbletea/v2"

	"tictacssh/engine"
)

var allKeys = []keyHelp{
	{"←↑↓→", "aim (or hjkl)"}, {"enter", "play (or space)"},
	{"1-9", "play that field"}, {":", "type a cell, such as b2"},
	{"d", "offer or accept a draw"}, {"u", "ask for or allow an undo"},
	{"r", "offer or accept a rematch"}, {"n", "decline an offer"},
	{"i", "hint, against the computer"}, {"v", "review a finished game"},
	{"t", "chat"}, {"s", "mute chat, or unmute"},
	{"c", "copy the invite"}, {"g", "show your way back here"},
	{"w", "claim an abandoned game"}, {"m", "mouse on or off"},
	{"q", "resign or leave"}, {"ctrl+c", "disconnect; the seat waits"},
}

// helpScreen teaches a game's rules and lists the keys. It scrolls in a small window.
type helpScreen struct {
	variant  engine.Variant
	top, end int // the first row shown, and the most that it can be
}

func (h *helpScreen) press(m *Model, key string) tea.Cmd {
	if step, ok := steps[key]; ok {
		h.top = min(max(0, h.top+step.down), h.end)
		return nil
	}
	return m.pop()
}

func (h *helpScreen) draw(_ *Model, c *canvas, space area) footer {
	const columnWidth = 36
	columns := min(2, max(1, space.width/columnWidth))
	width := min(columns*columnWidth, space.width)
	rules := []message{{h.variant.Title(), bold}, {}}
	for _, rule := range h.variant.Game.Rules() {
		for _, line := range wrap(rule, width) {
			rules = append(rules, message{line, normal})
		}
	}
	rules = append(rules, message{})
	height := len(rules) + len(allKeys)/columns
	a := space.centred(width, height)
	h.end = height - a.height
	put := func(x, row int, ink ink, text string) {
		if y := a.y + row - min(h.top, h.end); a.contains(a.x, y) {
			c.put(a.x+x, y, ink, text)
		}
	}
	for row, line := range rules {
		put(0, row, line.ink, line.text)
	}
	for i, key := range allKeys {
		put(i%columns*columnWidth, len(rules)+i/columns, accent|bold, key.key)
		put(i%columns*columnWidth+7, len(rules)+i/columns, normal, key.does)
	}
	if h.end > 0 {
		return footer{keys: []keyHelp{{"↑↓", "scroll"}, {"q", "back"}}}
	}
	return footer{keys: []keyHelp{{"q", "back"}}}
}
