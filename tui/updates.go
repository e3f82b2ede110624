package tui

import (
	"cmp"

	tea "charm.land/bubbletea/v2"

	"slices"
	"time"

	"tictacssh/lobby/room"
	"tictacssh/lobby/wording"
	"tictacssh/tui/board"
	"tictacssh/tui/terminal"
)

// catchUp takes in what has changed in the lobby.
func (m *Model) catchUp() tea.Cmd {
	updates, err := m.Visitor.Updates()
	if err != nil {
		return m.apply(&Exit{Err: err})
	}
	// A move in the visitor's own room asks nothing of the lobby, unless a notice is showing.
	before, stale, alert := m.room, m.room == nil || m.notice.text != "", ""
	studied := m.studying()
	for _, update := range updates {
		if update.Page != nil {
			m.followPage(*update.Page)
		}
		if !update.Aside {
			m.follow(update.View)
		}
		for _, event := range update.Events {
			stale = stale || event.Personal()
			if event.Personal() || event.Kind == room.Started && update.View.Seated && !update.View.Solo {
				alert = cmp.Or(alert, alerts[event.Kind])
			}
			m.tell(event)
		}
	}
	m.followExercise()
	if (m.Visitor.Interrupted() || studied && !m.studying()) && m.room != nil {
		// Not the screen's view, since an exercise ends as the game starts, which may be before its update has been fetched.
		if here := m.Visitor.View(); here.Seated && here.Playing() && !here.Solo {
			m.room.movesFrom = time.Now().Add(noticeGame)
		}
	}
	if m.room != before && m.room != nil && m.room.pairedGame(&m.env) && m.room.view.Seated && m.room.view.Playing() {
		alert = alerts[room.Started]
	}
	if stale || m.room != before {
		m.refreshNotice()
	}
	if m.room == nil {
		m.home.holdSelection(&m.env)
		if m.beaten == nil {
			m.beaten, _ = m.Visitor.Lobby.Archive.Beaten(m.Visitor.Profile().ID) // the home screen does without
		}
	} else if m.room.followTie(&m.env); m.room.isLive() {
		m.room.seekers.update(m.Visitor.Seekers())
	}
	if list, ok := m.top().(interface{ isLive() bool }); m.browsing != (ok && list.isLive()) {
		m.browsing = !m.browsing
		m.Visitor.Browse(m.browsing)
	}
	m.setTick()
	if alert == "" {
		return nil
	}
	return tea.Raw(terminal.Alert(m.Term, alert))
}

// noticeGame is how long it takes to see that a game has replaced the board that one was playing on.
const noticeGame = time.Second

// studying reports whether the keys go to a puzzle, a lesson or an analysis board.
func (m *Model) studying() bool {
	switch m.top().(type) {
	case *exerciseScreen, *analysisScreen:
		return true
	}
	return false
}

// tell puts an event where it belongs.
func (m *Model) tell(event room.Event) {
	switch {
	case event.Detail == room.OnPage && m.page != nil:
		m.page.log.add(event, "")
	case event.Detail == room.Elsewhere || event.Kind == room.GameOver:
		m.news = event
	case event.Kind == room.Challenged || event.Kind == room.YourTurn || event.Kind == room.Seeker: // shown for as long as they hold
	case event.Kind == room.Retracted && m.room != nil: // or a stranger could write over what the game has to say
	case event.Detail == room.Refused && m.message.text != "": // which says who declined
	case event.Personal():
		m.apply(say(wording.Event(event)))
	case m.room != nil:
		m.room.log.add(event, wording.Event(event))
	}
}

// follow opens, updates or closes the room's screen.
func (m *Model) follow(view room.View) {
	if moved := (view.Scene == nil) != (m.room == nil); moved {
		// A prompt stays open, or the rest of its sentence would act as keys.
		m.room = nil
		m.resetScreens()
		m.beaten, m.home.selected = nil, "" // the home screen starts with what is most urgent
		if view.Scene != nil {
			m.room = &roomScreen{board: board.New()}
			if m.Visitor.Profile().Guest() {
				m.room.wayBack = ownWayBack(&m.env)
			}
			m.apply(m.room)
		}
	}
	if m.room == nil {
		return
	}
	if view.Code == m.news.Room {
		m.news = room.Event{}
	}
	// In a tournament the next game would cut a lesson short.
	m.room.offersLesson = view.Source != room.Tournament && (m.Visitor.OffersLesson(view) || m.room.offersLesson)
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

// ownWayBack stays on a guest's screen, which is all that they have left after a drop.
func ownWayBack(e *env) string {
	return "Your way back: " + wording.WayBack(e.Visitor.Login, e.Transport)
}

// setTick wakes the model when a countdown on the screen next changes, and never otherwise.
func (m *Model) setTick() {
	m.stopTick()
	wait := m.waiting.nextTick(time.Now())
	if m.room != nil {
		wait = m.room.nextTick(time.Now())
	} else if m.page != nil {
		wait = m.page.nextTick(&m.env, time.Now())
	}
	switch counting := wait != never; {
	case counting && m.tick == nil:
		m.tick = time.AfterFunc(wait, m.wake)
	case counting:
		m.tick.Reset(wait)
	}
}

func (m *Model) stopTick() {
	if m.tick != nil {
		m.tick.Stop()
	}
}
