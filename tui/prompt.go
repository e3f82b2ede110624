package tui

import (
	"charm.land/bubbles/v2/key"
	"charm.land/bubbles/v2/textinput"
	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/x/ansi"

	"tictacssh/lobby/account"
	"tictacssh/lobby/room"
	"tictacssh/tui/canvas"
)

// textField is a line of text being edited.
type textField struct{ input textinput.Model }

// A textinput is 8 KB and passed by value. Inlined, its copies would swell the stack frame of
// every caller, and with it the stack of every connection.
//
//go:noinline
func newTextField(value string, limit int) *textField {
	f := textinput.New()
	f.CharLimit = limit
	f.KeyMap.Paste.SetEnabled(false) // it would read the server's clipboard
	f.SetVirtualCursor(false)
	f.SetValue(value)
	f.Focus()
	return &textField{f}
}

//go:noinline
func (f *textField) state() (value string, cursor int) { return f.input.Value(), f.input.Position() }

func (f *textField) value() string {
	value, _ := f.state()
	return value
}

func (f *textField) edit(msg tea.Msg) {
	if paste, ok := msg.(tea.PasteMsg); ok {
		msg = tea.PasteMsg{Content: account.CleanText(paste.Content)}
	}
	f.input, _ = f.input.Update(msg)
}

// draw shows as much around the cursor as fits, and puts the terminal's own cursor there.
func (f *textField) draw(c *canvas.Canvas, a canvas.Area, ink canvas.Ink, focused bool) {
	value, cursor := f.state()
	before := canvas.WidthOf(string([]rune(value)[:cursor]))
	hidden := max(0, before-a.Width+1)
	c.Put(a.X, a.Y, ink, ansi.Cut(value, hidden, hidden+a.Width))
	if x := a.X + before - hidden; focused && c.Contains(x, a.Y) {
		c.Cursor = tea.NewCursor(x, a.Y)
	}
}

// prompt asks for a line of text in the footer. It stays open while its answer is refused.
type prompt struct {
	*textField
	label, verb string
	submit      func(text string) action
	draft       *string // if set, keeps the text when the prompt is cancelled
}

func newPrompt(label, verb, value string, submit func(text string) action) *prompt {
	return &prompt{textField: newTextField(value, room.MaxChatLength), label: label, verb: verb, submit: submit}
}

func (p *prompt) input(msg tea.Msg, k keyPress) (result action, finished bool) {
	switch {
	case k.is(keySubmit):
		return p.submit(p.value()), true
	case !k.is(keyCancel):
		p.edit(msg)
	case p.draft != nil:
		*p.draft = p.value()
	}
	return nil, k.is(keyCancel)
}

func (p *prompt) draw(c *canvas.Canvas, y int) {
	row := c.Centred(76, 1)
	x := c.Put(row.X, y, canvas.Accent|canvas.Bold, p.label+" ")
	p.textField.draw(c, canvas.Rect(x, y, max(1, row.X+row.Width-x), 1), canvas.Normal, true)
}

// question asks before something that cannot be undone. Any key but a choice's leaves things as they are.
type question struct {
	text    string
	choices []choice
}

type choice struct {
	key    *binding
	result action
}

func ask(text string, choices ...choice) action { return &question{text, choices} }

func (q *question) keys() (keys []key.Help) {
	for _, choice := range q.choices {
		keys = append(keys, choice.key.Help())
	}
	return append(keys, keyCancel.as("stay"))
}

func (q *question) answer(k keyPress) action {
	for _, choice := range q.choices {
		if k.is(choice.key) {
			return choice.result
		}
	}
	return nil
}
