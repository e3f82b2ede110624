package tui

import (
	"slices"

	"charm.land/bubbles/v2/key"

	"tictacssh/engine"
	"tictacssh/tui/canvas"
)

const helpColumnWidth = 36

// helpScreenKeys are the keys of a room, as the help screen lists them.
var helpScreenKeys = func() []*binding {
	keys := []*binding{keyAim, keyChoose, keyDigit, keyCell}
	for _, row := range actionKeys {
		keys = append(keys, row.key)
	}
	keys = slices.Insert(keys, len(keys)-1, keyHint, keyReview, keyChat, keyMute, keyCopy, keyWayBack)
	return append(keys, keyMouse, keyLeave, keyDisconnect)
}()

// helpScreen teaches a game's rules and lists the keys. It scrolls in a small window.
type helpScreen struct {
	variant engine.Variant
	top     int // the first row shown
}

// layOut returns the rows of the rules, how many columns the keys take, the page's place, and how many rows do not fit there.
func (h *helpScreen) layOut(space canvas.Area) (rules []message, columns int, a canvas.Area, hidden int) {
	columns = min(2, max(1, space.Width/helpColumnWidth))
	width := min(columns*helpColumnWidth, space.Width)
	rules = append(make([]message, 0, 16), message{h.variant.Title(), canvas.Bold}, message{})
	for _, rule := range h.variant.Game.Rules() {
		for _, line := range canvas.Wrap(rule, width) {
			rules = append(rules, message{line, canvas.Normal})
		}
	}
	rules = append(rules, message{})
	height := len(rules) + (len(helpScreenKeys)+columns-1)/columns
	a = space.Centred(width, height)
	return rules, columns, a, height - a.Height
}

func (h *helpScreen) press(e env, k keyPress) action {
	if !k.is(keyAim) {
		return closeScreen{}
	}
	_, _, _, hidden := h.layOut(e.space)
	h.top = min(max(0, h.top+k.step(keyUpDown)), hidden)
	return nil
}

func (h *helpScreen) draw(e *env, c *canvas.Canvas) footer {
	rules, columns, a, hidden := h.layOut(e.space)
	put := func(x, row int, ink canvas.Ink, text string) {
		if y := a.Y + row - min(h.top, hidden); a.Contains(a.X, y) {
			c.Put(a.X+x, y, ink, text)
		}
	}
	for row, line := range rules {
		put(0, row, line.ink, line.text)
	}
	for i, b := range helpScreenKeys {
		put(i%columns*helpColumnWidth, len(rules)+i/columns, canvas.Accent|canvas.Bold, b.name())
		put(i%columns*helpColumnWidth+7, len(rules)+i/columns, canvas.Normal, b.detail)
	}
	if hidden > 0 {
		return footer{keys: []key.Help{keyUpDown.as("scroll"), keyBack.Help()}}
	}
	return footer{keys: []key.Help{keyBack.Help()}}
}
