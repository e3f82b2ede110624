package tui

import (
	"charm.land/bubbles/v2/key"

	"tictacssh/tui/canvas"
)

// The width of a column of keys, and of the part of it that names the key.
const helpColumnWidth, helpKeyWidth = 36, 7

// helpScreen lists the keys of the screen under it, after the rules of its game if it has one. It scrolls in a small window.
type helpScreen struct {
	title string
	rules []string
	keys  []key.Help
	top   int // the first row shown
}

func newHelp(title string, rules []string, keys []key.Help) *helpScreen {
	return &helpScreen{title: title, rules: rules, keys: append(keys, explain(keyAccept, keyDecline, keyGoThere, keyRedraw, keyDisconnect)...)}
}

func explain(bindings ...*binding) (keys []key.Help) {
	for _, b := range bindings {
		keys = append(keys, b.explained())
	}
	return keys
}

// layOut returns the rows above the keys, how many columns the keys take, the page's place, and how many rows do not fit there.
func (h *helpScreen) layOut(e *env) (rules []message, columns int, a canvas.Area, hidden int) {
	columns = min(2, max(1, e.space.Width/helpColumnWidth))
	width := min(columns*helpColumnWidth, e.space.Width)
	rules = append(make([]message, 0, 16), message{h.title, canvas.Bold}, message{})
	for _, rule := range h.rules {
		for _, line := range e.theme.Wrap(rule, width) {
			rules = append(rules, message{line, canvas.Normal})
		}
	}
	if h.rules != nil {
		rules = append(rules, message{})
	}
	height := len(rules) + (len(h.keys)+columns-1)/columns
	a = e.space.Centred(width, height)
	return rules, columns, a, height - a.Height
}

func (h *helpScreen) press(e env, k keyPress) action {
	if !k.is(keyAim) {
		return closeScreen{}
	}
	_, _, _, hidden := h.layOut(&e)
	h.top = min(max(0, h.top+k.step(keyUpDown)), hidden)
	return nil
}

func (h *helpScreen) draw(e *env, c *canvas.Canvas) footer {
	rules, columns, a, hidden := h.layOut(e)
	put := func(x, row int, ink canvas.Ink, text string) {
		if y := a.Y + row - min(h.top, hidden); a.Contains(a.X, y) {
			c.Put(a.X+x, y, ink, text)
		}
	}
	for row, line := range rules {
		put(0, row, line.ink, line.text)
	}
	for i, b := range h.keys {
		put(i%columns*helpColumnWidth, len(rules)+i/columns, canvas.Accent|canvas.Bold, b.Key)
		put(i%columns*helpColumnWidth+helpKeyWidth, len(rules)+i/columns, canvas.Normal, b.Desc)
	}
	if hidden > 0 {
		return footer{keys: []key.Help{keyUpDown.as("scroll"), keyBack.Help()}}
	}
	return footer{keys: []key.Help{keyBack.Help()}}
}
