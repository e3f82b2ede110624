package tui

import (
	tea "charm.land/bubbletea/v2"

	"slices"
	"time"

	"tictacssh/lobby/room"
	"tictacssh/lobby/wording"
	"tictacssh/tui/board"
)

// catchUp takes in what has changed in the lobby.
func (m *Model) catchUp() tea.Cmd {
	updates, err := m.Visitor.Updates()
	if err != nil {
		return m.apply(&Exit{Err: err})
	}
	var bell tea.Cmd
	for _, update := range updates {
		if !update.Aside {
			m.follow(update.View)
		}
		for _, event := range update.Events {
			if event.Detail == room.Elsewhere || event.Kind == room.Started && !update.View.Solo {
				bell = tea.Raw("\a")
			}
			switch text := wording.Event(event); {
			case event.Detail == room.Elsewhere && m.room != nil:
				m.otherGame = event
			case event.Detail == room.Elsewhere:
				m.home.selected = event.Room
				m.apply(say(text + " The game is in the menu."))
			case event.Personal():
				m.apply(say(text))
			case m.room != nil:
				m.room.log.add(event, text)
			}
		}
	}
	if m.room == nil {
		m.waiting = waiting{m.Visitor.Challenges(), m.Visitor.Games()}
		m.home.holdSelection(&m.env)
	}
	if list, ok := m.top().(interface{ isLive() bool }); m.browsing != (ok && list.isLive()) {
		m.browsing = !m.browsing
		m.Visitor.Browse(m.browsing)
	}
	m.setTick()
	return bell
}

// follow opens, updates or closes the room's screen.
func (m *Model) follow(view room.View) {
	if moved := (view.Scene == nil) != (m.room == nil); moved {
		// A prompt stays open, or the rest of its sentence would act as keys.
		m.screens, m.room, m.question = []screen{m.home}, nil, nil
		m.otherGame, m.home.selected = room.Event{}, "" // the menu starts with the most urgent game
		if view.Scene != nil {
			m.room = &roomScreen{board: board.New()}
			if m.Visitor.Profile().Guest() {
				m.room.wayBack = "Your way back: " + wording.WayBack(m.Visitor.Login, m.Transport)
			}
			m.apply(m.room)
		}
	}
	if m.room == nil {
		return
	}
	before := m.room.view
	if !m.room.show(view, m.space) {
		return
	}
	// A refusal, a question or a replay was about the game as it stood before.
	if m.message.ink == refusalInk {
		m.message = message{}
	}
	if before.Scene == nil || before.Playing() != view.Playing() {
		m.question = nil
	}
	if before.Scene == nil || before.GameID != view.GameID {
		m.screens = m.screens[:slices.Index(m.screens, screen(m.room))+1]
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
