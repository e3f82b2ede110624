package tui

import (
	"cmp"

	tea "charm.land/bubbletea/v2"

	"tictacssh/lobby"
)

// welcomeScreen asks a first-time visitor for a name and a mark.
type welcomeScreen struct {
	name      *field
	suggested bool // typing replaces the name, as if it were selected
	mark      string
	onMark    bool
}

func newWelcome(name string) *welcomeScreen {
	return &welcomeScreen{name: newField(name, 3*lobby.MaxNameWidth), suggested: true}
}

func (w *welcomeScreen) edit(msg tea.Msg, key string) {
	press, _ := msg.(tea.KeyPressMsg)
	_, pasted := msg.(tea.PasteMsg)
	switch {
	case key == "tab" || key == "shift+tab" || key == "up" || key == "down":
		w.onMark = !w.onMark
	case key == "enter" || key == "esc":
	case w.onMark:
		if mark, err := lobby.CleanMark(press.Text); err == nil {
			w.mark = mark
		}
	default:
		if w.suggested && (pasted || press.Text != "") {
			w.name.input.Reset()
		}
		w.suggested = false
		w.name.edit(msg)
	}
}

func (w *welcomeScreen) press(m *Model, key string) tea.Cmd {
	if key != "enter" {
		return nil
	}
	if err := m.Visitor.Keep(w.name.value(), w.mark); err != nil {
		w.onMark = false
		return m.report(err)
	}
	m.pop()
	if m.Request.Way == lobby.Return {
		return nil
	}
	return m.wait(func() error { return m.Visitor.Enter(m.ctx, m.Request) }, func(err error) tea.Cmd {
		if err != nil {
			return m.quit(Exit{Err: err})
		}
		return nil
	})
}

func (w *welcomeScreen) draw(m *Model, c *canvas, space area) footer {
	large := space.height >= 16
	height := 8
	if large {
		height = 12
	}
	a := c.logo(space.centred(space.width, height), large).below(1)
	greeting := "Welcome! How shall others see you?"
	if m.Request.Way == lobby.Join {
		greeting = "You are invited! How shall we call you?"
	}
	c.centre(a, a.y, normal, greeting)

	form := a.below(2).centred(32, a.height)
	nameInk, markInk := underline, normal
	if w.suggested && !w.onMark {
		nameInk = reverse
	}
	if w.onMark {
		markInk = reverse
	}
	x := c.put(form.x, form.y, dim, "Name   ")
	w.name.draw(c, area{x, form.y, lobby.MaxNameWidth + 2, 1}, nameInk|bold, !w.onMark)
	c.put(form.x, form.y+2, dim, "Mark   ")
	c.put(x, form.y+2, markInk|bold, cmp.Or(w.mark, "X or O, by who starts"))

	note := "Your SSH key keeps these for next time."
	switch {
	case w.onMark:
		note = "Type any letter, or Backspace for X or O."
	case m.Visitor.Profile().Guest():
		note = "You have no SSH key, so you are a guest."
	}
	return footer{message{note, dim}, []keyHelp{{"tab", "name or mark"}, {"ctrl+c", "quit"}, {"enter", "accept"}}}
}
