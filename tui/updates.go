package tui

import (
	"time"

	tea "charm.land/bubbletea/v2"

	"tictacssh/lobby"
)

// catchUp takes in what has changed in the lobby.
func (m *Model) catchUp() tea.Cmd {
	updates, err := m.Visitor.Updates()
	if err != nil {
		return m.quit(Exit{Err: err})
	}
	var bell tea.Cmd
	for _, update := range updates {
		if !update.Aside {
			m.follow(update.View)
		}
		for _, entry := range update.News {
			if entry.Kind == lobby.Arrival || entry.Room != "" {
				bell = tea.Raw("\a")
			}
			switch {
			case entry.Room != "" && m.room != nil:
				m.call = entry
			case entry.Room != "":
				m.menu.selected = entry.Room
				m.say(entry.Text + " The game is in the menu.")
			case entry.Kind == lobby.Notice:
				m.say(entry.Text)
			}
			if m.room != nil {
				m.room.note(entry)
			}
		}
	}
	if list, ok := m.top().(*listScreen); m.browsing != (ok && list.live) {
		m.browsing = !m.browsing
		m.Visitor.Browse(m.browsing)
	}
	m.setTick()
	return bell
}

// follow opens, updates or closes the room's screen.
func (m *Model) follow(view lobby.View) {
	if moved := (view.Scene == nil) != (m.room == nil); moved {
		m.screens, m.room, m.prompt, m.question = []screen{m.menu}, nil, nil, nil
		m.call, m.menu.selected = lobby.Entry{}, "" // the first entry is the game that is most due
		if view.Scene != nil {
			m.room = &roomScreen{}
			m.push(m.room)
		}
	}
	if m.room != nil {
		m.room.show(m, view)
	}
}

// setTick wakes the model when a countdown on the screen next changes, and never otherwise.
func (m *Model) setTick() {
	if m.tick != nil {
		m.tick.Stop()
	}
	if m.room == nil {
		return
	}
	switch wait, counting := m.room.nextTick(time.Now()); {
	case counting && m.tick == nil:
		m.tick = time.AfterFunc(wait, m.wake)
	case counting:
		m.tick.Reset(wait)
	}
}
