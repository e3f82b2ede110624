package tui

import (
	"cmp"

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

// drawMessage writes a message that ends on a row. A long one grows upwards, over the screen.
func drawMessage(c *canvas, bottom int, shown message) {
	if shown.text == "" {
		return
	}
	lines := wrap(shown.text, c.width)
	for i, line := range lines {
		y := bottom - len(lines) + 1 + i
		c.erase(y)
		c.centre(c.area, y, shown.ink, line)
	}
}

// pressing returns the message that matters most just now.
func (m *Model) pressing(wanted message) message {
	switch {
	case m.question != nil:
		return message{m.question.text, warning | bold}
	case m.message.text != "" || m.prompt != nil:
		return m.message
	case m.call.Room != "":
		return message{m.call.Text + " Press f to go there.", accent | bold}
	case m.room != nil && m.top() != m.room:
		return cmp.Or(m.room.reminder(), wanted)
	}
	return wanted
}

func (m *Model) drawFooter(c *canvas, wanted footer) {
	y := c.height - footerHeight
	switch {
	case m.prompt != nil:
		wanted.keys = []keyHelp{{"enter", m.prompt.verb}, {"esc", "back"}}
		m.prompt.draw(c, y)
		y--
	case m.question != nil:
		wanted.keys = m.question.keys()
	}
	drawMessage(c, y, m.pressing(wanted.message))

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
