package tui

import (
	"charm.land/bubbles/v2/textinput"
	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/x/ansi"

	"tictacssh/lobby"
)

// field is a line of text being edited.
type field struct{ input textinput.Model }

// A textinput is 8 KB and passed by value. Inlined, its copies would swell the stack frame of
// every caller, and with it the stack of every connection.
//
//go:noinline
func newField(value string, limit int) *field {
	f := textinput.New()
	f.CharLimit = limit
	f.KeyMap.Paste.SetEnabled(false) // it would read the server's clipboard
	f.SetVirtualCursor(false)
	f.SetValue(value)
	f.Focus()
	return &field{f}
}

//go:noinline
func (f *field) state() (value string, cursor int) { return f.input.Value(), f.input.Position() }

func (f *field) value() string {
	value, _ := f.state()
	return value
}

func (f *field) edit(msg tea.Msg) {
	if paste, ok := msg.(tea.PasteMsg); ok {
		msg = tea.PasteMsg{Content: lobby.CleanText(paste.Content)}
	}
	f.input, _ = f.input.Update(msg)
}

// draw shows as much around the cursor as fits, and puts the terminal's own cursor there.
func (f *field) draw(c *canvas, a area, ink ink, focused bool) {
	value, cursor := f.state()
	before := widthOf(string([]rune(value)[:cursor]))
	hidden := max(0, before-a.width+1)
	c.put(a.x, a.y, ink, ansi.Cut(value, hidden, hidden+a.width))
	if x := a.x + before - hidden; focused && c.contains(x, a.y) {
		c.cursor = tea.NewCursor(x, a.y)
	}
}

// prompt asks for a line of text in the footer. It stays open while its answer is refused.
type prompt struct {
	*field
	label, verb string
	submit      func(text string) (tea.Cmd, error)
	abandon     func(text string) // may be nil
}

func (m *Model) request(label, verb, value string, submit func(string) (tea.Cmd, error)) tea.Cmd {
	m.prompt = &prompt{field: newField(value, lobby.MaxChatLength), label: label, verb: verb, submit: submit}
	return nil
}

func (p *prompt) input(m *Model, msg tea.Msg, key string) tea.Cmd {
	switch key {
	case "esc":
		if m.prompt = nil; p.abandon != nil {
			p.abandon(p.value())
		}
	case "enter":
		cmd, err := p.submit(p.value())
		if err == nil {
			m.prompt = nil
		}
		m.report(err)
		return cmd
	default:
		p.edit(msg)
	}
	return nil
}

func (p *prompt) draw(c *canvas, y int) {
	row := c.centred(76, 1)
	x := c.put(row.x, y, accent|bold, p.label+" ")
	p.field.draw(c, area{x, y, max(1, row.x+row.width-x), 1}, normal, true)
}
