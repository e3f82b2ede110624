package tui

import (
	"strings"

	tea "charm.land/bubbletea/v2"

	"tictacssh/lobby"
)

// maxTyped bounds the keys that wait for a command.
const maxTyped = 64

func (m *Model) input(msg tea.Msg) tea.Cmd {
	key := ""
	if press, ok := msg.(tea.KeyPressMsg); ok {
		key = strings.ToLower(press.String())
	}
	switch {
	case key == "ctrl+c":
		return tea.Quit
	case key == "ctrl+l":
		return tea.ClearScreen
	case m.busy:
		m.typed = append(m.typed, msg)[:min(len(m.typed)+1, maxTyped)]
		return nil
	}
	m.message = message{}
	if m.prompt != nil {
		return m.prompt.input(m, msg, key)
	}
	if welcome, ok := m.top().(*welcomeScreen); ok {
		welcome.edit(msg, key)
	}
	click, clicked := msg.(tea.MouseClickMsg)
	target, takesClicks := m.top().(clickable)
	switch {
	case m.question != nil:
		return m.question.answer(m, key)
	case clicked && takesClicks && m.mouse && click.Button == tea.MouseLeft:
		return target.click(m, click.X, click.Y)
	case key == "":
		return nil
	}
	return m.top().press(m, key)
}

// wait runs slow work off the model's goroutine, and holds keys back until it is done.
func (m *Model) wait(work func() error, then func(error) tea.Cmd) tea.Cmd {
	m.busy = true
	return func() tea.Msg {
		err := work()
		return done(func() tea.Cmd {
			m.busy, m.message = false, message{}
			cmds := []tea.Cmd{m.catchUp(), then(err)}
			typed := m.typed
			m.typed = nil
			for _, msg := range typed {
				cmds = append(cmds, m.input(msg), m.catchUp())
			}
			return tea.Batch(cmds...)
		})
	}
}

func (m *Model) enter(request lobby.Request) tea.Cmd {
	m.say("One moment…")
	return m.wait(func() error { return m.Visitor.Enter(m.ctx, request) }, m.report)
}

func (m *Model) quit(exit Exit) tea.Cmd {
	m.exit = exit
	return tea.Quit
}
