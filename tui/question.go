package tui

import tea "charm.land/bubbletea/v2"

// question asks before something that cannot be undone. Any key but a choice's leaves things as they are.
type question struct {
	text    string
	choices []choice
}

type choice struct {
	keyHelp
	do func() tea.Cmd
}

func (m *Model) ask(text string, choices ...choice) tea.Cmd {
	m.question = &question{text, choices}
	return nil
}

func (q *question) keys() []keyHelp {
	var keys []keyHelp
	for _, choice := range q.choices {
		keys = append(keys, choice.keyHelp)
	}
	return append(keys, keyHelp{"esc", "stay"})
}

func (q *question) answer(m *Model, key string) tea.Cmd {
	m.question = nil
	for _, choice := range q.choices {
		if choice.key == key {
			return choice.do()
		}
	}
	return nil
}
