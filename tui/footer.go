package tui

import (
	"cmp"

	"charm.land/bubbles/v2/key"

	"tictacssh/lobby/wording"
	"tictacssh/tui/canvas"
)

// The footer is a row for a message, a prompt or a question, and under it the keys.
const footerHeight = 2

const refusalInk = canvas.Warning | canvas.Bold

type message struct {
	text string
	ink  canvas.Ink
}

// footer is what a screen would like there, unless something more pressing takes its place.
type footer struct {
	message message
	keys    []key.Help // the most important first; the last is shown whatever is dropped
}

// drawMessage writes a message that ends on a row. A long one grows upwards, over the screen.
func drawMessage(c *canvas.Canvas, bottom int, shown message) {
	if shown.text == "" {
		return
	}
	lines := c.Wrap(shown.text, c.Width)
	for i, line := range lines {
		y := bottom - len(lines) + 1 + i
		c.Erase(y)
		c.Centre(c.Area, y, shown.ink, line)
	}
}

// topMessage returns the message that matters most just now.
func (m *Model) topMessage(wanted message) message {
	switch {
	case m.question != nil:
		return message{m.question.text, canvas.Warning | canvas.Bold}
	case m.message.text != "" || m.prompt != nil:
		return m.message
	case m.otherGame.Room != "":
		return message{wording.Event(m.otherGame) + " Press " + keyOtherGame.name() + " to " + keyOtherGame.Help().Desc + ".", canvas.Accent | canvas.Bold}
	case m.room != nil && m.top() != m.room:
		return cmp.Or(m.room.reminder(), wanted)
	}
	return wanted
}

func (m *Model) drawFooter(c *canvas.Canvas, wanted footer) {
	y := c.Height - footerHeight
	switch {
	case m.prompt != nil:
		wanted.keys = []key.Help{keySubmit.as(m.prompt.verb), keyCancel.Help()}
		m.prompt.draw(c, y)
		y--
	case m.question != nil:
		wanted.keys = m.question.keys()
	}
	drawMessage(c, y, m.topMessage(wanted.message))

	const gap = 2
	keys, width := wanted.keys, -gap
	size := func(k key.Help) int { return c.WidthOf(k.Key) + 1 + len(k.Desc) + gap }
	for _, k := range keys {
		width += size(k)
	}
	for last := len(keys) - 1; width > c.Width && last > 0; last-- {
		width -= size(keys[last-1])
		keys = append(keys[:last-1], keys[last])
	}
	x := max(0, c.Width-width) / 2
	for _, k := range keys {
		x = c.Put(x, c.Height-1, canvas.Bold, k.Key)
		x = c.Put(x+1, c.Height-1, canvas.Normal, k.Desc) + gap
	}
}
