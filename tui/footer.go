package tui

import (
	tea "charm.land/bubbletea/v2"
)

// The footer is a row for a message, a prompt or a question, and under it the keys.
const footerHeight = 2

type message struct {
	text string
	ink  ink
}

// keyHelp is one entry of the help bar.
type keyHelp struct{ key, does string }

// footer is what a screen would like there, unless something more pressing takes its place.
type footer struct {
	message message
	keys    []keyHelp // the most important first; the last is shown whatever is dropped
}

func (m *Model) say(text string) tea.Cmd {
	m.message = message{text, bold}
	return nil
}

// report shows a refusal, if there is one.
func (m *Model) report(err error) tea.Cmd {
	if err != nil {
		m.message = message{err.Error(), warning | bold}
	}
	return nil
}

// drawMessage goes before the screen, because a long message grows upwards over it.
func (m *Model) drawMessage(c *canvas) {
	shown, y := m.message, c.height-footerHeight
	if m.question != nil {
		shown = message{m.question.text, warning | bold}
	}
	if m.prompt != nil {
		m.prompt.draw(c, y)
		y--
	}
	if shown.text == "" {
		return
	}
	lines := wrap(shown.text, c.width)
	for i, line := range lines {
		indent := max(0, c.width-widthOf(line)) / 2
		c.put(0, y-len(lines)+1+i, shown.ink, blanks[:indent]+line+blanks[:indent+1])
	}
}

func (m *Model) drawFooter(c *canvas, wanted footer) {
	switch {
	case m.prompt != nil:
		wanted = footer{keys: []keyHelp{{"enter", m.prompt.verb}, {"esc", "back"}}}
	case m.question != nil:
		wanted = footer{keys: m.question.keys()}
	}
	c.centre(c.area, c.height-footerHeight, wanted.message.ink, wanted.message.text)

	const gap = 2
	keys, width := wanted.keys, -gap
	size := func(k keyHelp) int { return widthOf(k.key) + 1 + len(k.does) + gap }
	for _, k := range keys {
		width += size(k)
	}
	for last := len(keys) - 1; width > c.width && last > 0; last-- {
		width -= size(keys[last-1])
		keys = append(keys[:last-1], keys[last])
	}
	x := max(0, c.width-width) / 2
	for _, k := range keys {
		x = c.put(x, c.height-1, bold, k.key)
		x = c.put(x+1, c.height-1, normal, k.does) + gap
	}
}
