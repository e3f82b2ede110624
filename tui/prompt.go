package tui

import (
	"charm.land/bubbles/v2/key"
	tea "charm.land/bubbletea/v2"

	"tictacssh/lobby/room"
	"tictacssh/tui/canvas"
)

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
		p.edit(msg, k)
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
