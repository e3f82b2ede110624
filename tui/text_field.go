package tui

import (
	"slices"
	"unicode"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/x/ansi"

	"tictacssh/lobby/account"
	"tictacssh/tui/canvas"
)

// textField is a line of text being edited. Bubbles' textinput is 8 KB and passed by value, which
// would grow the stack of every connection that types by 60 KB.
type textField struct {
	text          []rune
	cursor, limit int
}

func newTextField(value string, limit int) *textField {
	f := &textField{limit: limit}
	f.insert(value)
	return f
}

func (f *textField) value() string { return string(f.text) }

func (f *textField) insert(text string) {
	letters := []rune(text)
	letters = letters[:min(len(letters), f.limit-len(f.text))]
	f.text, f.cursor = slices.Insert(f.text, f.cursor, letters...), f.cursor+len(letters)
}

// edit takes text, and the editing keys of a shell.
func (f *textField) edit(msg tea.Msg, k keyPress) {
	switch msg := msg.(type) {
	case tea.PasteMsg:
		f.insert(account.CleanText(msg.Content))
	case tea.KeyPressMsg:
		f.insert(msg.Text)
	}
	switch k {
	case "left", "ctrl+b":
		f.cursor = max(0, f.cursor-1)
	case "right", "ctrl+f":
		f.cursor = min(f.cursor+1, len(f.text))
	case "alt+left", "ctrl+left", "alt+b":
		f.cursor = f.wordStart()
	case "alt+right", "ctrl+right", "alt+f":
		f.cursor = f.wordEnd()
	case "home", "ctrl+a":
		f.cursor = 0
	case "end", "ctrl+e":
		f.cursor = len(f.text)
	case "backspace", "ctrl+h":
		f.erase(max(0, f.cursor-1), f.cursor)
	case "delete", "ctrl+d":
		f.erase(f.cursor, min(f.cursor+1, len(f.text)))
	case "alt+backspace", "ctrl+backspace", "ctrl+w":
		f.erase(f.wordStart(), f.cursor)
	case "alt+delete", "ctrl+delete", "alt+d":
		f.erase(f.cursor, f.wordEnd())
	case "ctrl+u":
		f.erase(0, f.cursor)
	case "ctrl+k":
		f.erase(f.cursor, len(f.text))
	}
}

func (f *textField) erase(from, to int) { f.text, f.cursor = slices.Delete(f.text, from, to), from }

func (f *textField) wordStart() int {
	at := max(0, f.cursor-1)
	for at > 0 && (unicode.IsSpace(f.text[at]) || !unicode.IsSpace(f.text[at-1])) {
		at--
	}
	return at
}

func (f *textField) wordEnd() int {
	at := min(f.cursor+1, len(f.text))
	for at < len(f.text) && (unicode.IsSpace(f.text[at-1]) || !unicode.IsSpace(f.text[at])) {
		at++
	}
	return at
}

// draw shows as much around the cursor as fits, and puts the terminal's own cursor there.
func (f *textField) draw(c *canvas.Canvas, a canvas.Area, ink canvas.Ink, focused bool) {
	before := string(f.text[:f.cursor])
	for excess := c.WidthOf(before) - a.Width + 1; excess > 0 && before != ""; {
		first, _ := ansi.FirstGraphemeCluster(before, ansi.GraphemeWidth)
		before, excess = before[len(first):], excess-c.WidthOf(first)
	}
	c.Put(a.X, a.Y, ink, c.Fit(before+string(f.text[f.cursor:]), a.Width))
	if x := a.X + ansi.StringWidth(before); focused && c.Contains(x, a.Y) {
		c.Cursor = tea.NewCursor(x, a.Y)
	}
}
