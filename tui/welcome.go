package tui

import (
	"cmp"

	"charm.land/bubbles/v2/key"
	tea "charm.land/bubbletea/v2"

	"tictacssh/lobby"
	"tictacssh/lobby/account"
	"tictacssh/tui/canvas"
)

// welcomeScreen asks a first-time visitor for a name and a mark.
type welcomeScreen struct {
	name      *textField
	suggested bool // typing replaces the name, as if it were selected
	mark      string
	onMark    bool
}

func (w *welcomeScreen) edit(msg tea.Msg, k keyPress) {
	press, _ := msg.(tea.KeyPressMsg)
	_, pasted := msg.(tea.PasteMsg)
	switch {
	case k.is(keyNextField):
		w.onMark = !w.onMark
	case k.is(keySubmit) || k.is(keyCancel):
	case w.onMark:
		if mark, err := account.CleanMark(press.Text); err == nil {
			w.mark = mark
		}
	default:
		if w.suggested && (pasted || press.Text != "") {
			w.name = newTextField("", w.name.limit)
		}
		w.suggested = false
		w.name.edit(msg, k)
	}
}

func (w *welcomeScreen) press(e env, k keyPress) action {
	if !k.is(keySubmit) {
		return nil
	}
	if err := e.Visitor.Keep(new(w.name.value()), &w.mark); err != nil {
		w.onMark = false
		return err
	}
	if e.Request.Intent == lobby.Return {
		return closeScreen{}
	}
	return []action{closeScreen{}, job(func() action {
		if err := e.Visitor.Enter(e.ctx, e.Request); err != nil {
			return &Exit{Err: err}
		}
		return nil
	})}
}

func (w *welcomeScreen) draw(e *env, c *canvas.Canvas) footer {
	large := e.space.Height >= 16
	height := 8
	if large {
		height = 12
	}
	a := drawLogo(c, e.space.Centred(e.space.Width, height), large).Below(1)
	greeting := "Welcome! How shall others see you?"
	if e.Request.Intent == lobby.Join {
		greeting = "You are invited! How shall we call you?"
	}
	c.Centre(a, a.Y, canvas.Normal, greeting)

	form := a.Below(2).Centred(32, a.Height)
	nameInk, markInk := canvas.Underline, canvas.Normal
	if w.suggested && !w.onMark {
		nameInk = canvas.Reverse
	}
	if w.onMark {
		markInk = canvas.Reverse
	}
	x := c.Put(form.X, form.Y, canvas.Dim, "Name   ")
	w.name.draw(c, canvas.Rect(x, form.Y, account.MaxNameWidth+2, 1), nameInk|canvas.Bold, !w.onMark)
	c.Put(form.X, form.Y+2, canvas.Dim, "Mark   ")
	c.Put(x, form.Y+2, markInk|canvas.Bold, cmp.Or(w.mark, "X or O, by who starts"))

	note := "Your SSH key keeps these for next time."
	switch {
	case w.onMark:
		note = "Type any letter, or Backspace for X or O."
	case e.Visitor.Profile().Guest():
		note = "You have no SSH key, so you are a guest."
	}
	return footer{message{note, canvas.Dim}, []key.Help{keyNextField.Help(), keyDisconnect.Help(), keySubmit.Help()}}
}
