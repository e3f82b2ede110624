package tui

import (
	"cmp"

	"charm.land/bubbles/v2/key"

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
	case m.room != nil && m.top() != m.room:
		return cmp.Or(m.room.reminder(), wanted)
	case m.room != nil:
		return m.room.lessonOffer(wanted)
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
	shown := m.topMessage(wanted.message)
	// The notice has the row of a message that is only advice, and otherwise the keys', unless something awaits an answer.
	switch typing := m.prompt != nil; {
	case m.notice.text == "" || m.question != nil || shown.ink == refusalInk && !typing:
	case !typing && (shown.text == "" || shown.ink == canvas.Dim):
		if m.notice.draw(c, footerHeight, false) {
			drawKeys(c, wanted.keys)
		}
		return
	case !typing && m.notice.challenge == nil: // which can last for days, so it leaves the other keys in sight
		wanted.keys = append([]key.Help{keyGoThere.as("your other game")}, wanted.keys...)
	default:
		drawMessage(c, y, shown)
		m.notice.draw(c, 1, typing)
		return
	}
	drawMessage(c, y, shown)
	drawKeys(c, wanted.keys)
}

const keyGap = 2

func keysWidth(c *canvas.Canvas, keys []key.Help) int {
	width := -keyGap
	for _, k := range keys {
		width += c.WidthOf(k.Key) + 1 + len(k.Desc) + keyGap
	}
	return width
}

// drawKeys writes as many keys as fit in the last row.
func drawKeys(c *canvas.Canvas, keys []key.Help) {
	for last := len(keys) - 1; last > 0 && keysWidth(c, keys) > c.Width; last-- {
		keys = append(keys[:last-1], keys[last])
	}
	putKeys(c, max(0, c.Width-keysWidth(c, keys))/2, c.Height-1, keys)
}

func putKeys(c *canvas.Canvas, x, y int, keys []key.Help) {
	for _, k := range keys {
		x = c.Put(x, y, canvas.Bold, k.Key)
		x = c.Put(x+1, y, canvas.Normal, k.Desc) + keyGap
	}
}
