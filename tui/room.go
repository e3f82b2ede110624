package tui

import (
	"slices"

	tea "charm.land/bubbletea/v2"

	"tictacssh/engine"
	"tictacssh/lobby"
	"tictacssh/lobby/match"
)

// keptLog is how many lines of chat and events a screen remembers.
const keptLog = 40

// roomScreen is a room: the invite while it waits, and then the game. This file takes its keys.
type roomScreen struct {
	view lobby.View
	aim
	log   []lobby.Entry
	draft string // chat that was put aside
	fresh bool   // the last entry of the log came after the last move
}

// aim is where the player is pointing.
type aim struct {
	cursor engine.Move
	picked bool // a digit has chosen a part of the board, and the next chooses within it
}

func (r *roomScreen) show(m *Model, view lobby.View) {
	before := r.view
	r.view = view
	if before.Scene != nil && before.Stamp == view.Stamp && before.Over() == view.Over() {
		return
	}
	// What was said of the old board no longer holds.
	r.picked, r.fresh = false, false
	if m.message.ink&^bold == warning {
		m.message = message{}
	}
	if before.Scene == nil || before.Playing() != view.Playing() {
		m.question = nil
	}
	if before.Scene == nil || before.GameID != view.GameID {
		r.cursor = view.Variant.Centre()
		m.screens = m.screens[:slices.Index(m.screens, screen(r))+1]
	}
	if b := r.board(); b.last != noSquare && (before.Scene == nil || !view.Seated || !layOut(&b, m.space()).whole()) {
		r.cursor = b.last
	}
	if view.YourTurn() {
		r.cursor = lookOf(view.Position).open(r.cursor)
	}
}

func (r *roomScreen) note(entry lobby.Entry) {
	if entry.Kind != lobby.Notice {
		r.log, r.fresh = append(r.log[max(0, len(r.log)+1-keptLog):], entry), true
	}
}

// actionKeys are the keys that take one of the lobby's actions without further ado.
var actionKeys = map[string]match.Action{"d": match.Draw, "u": match.Undo, "n": match.Decline, "w": match.Claim, "r": lobby.Rematch}

func (r *roomScreen) press(m *Model, key string) tea.Cmd {
	switch key {
	case "q":
		return r.leave(m)
	case "?":
		return m.push(&helpScreen{variant: r.view.Variant})
	case "m":
		return m.toggleMouse()
	case "t":
		return r.chat(m)
	case "s":
		return m.toggleMute()
	case "g":
		if r.view.Seated && !r.view.Seeking() {
			return m.say("To come back to your seat:\n" + m.Visitor.Comeback())
		}
	case "f":
		if m.call.Room != "" {
			return m.enter(lobby.Request{Way: lobby.Resume, Target: m.call.Room})
		}
	case "c":
		invite := m.Visitor.Invite(r.view.Code).Command
		m.say("Copied, if your terminal allows it:\n" + invite)
		return tea.SetClipboard(invite)
	}
	if r.view.Waiting() {
		if key == "b" && r.view.Seated {
			return m.enter(r.view.InsteadComputer(m.Request.Options))
		}
		return nil
	}
	return r.pressInGame(m, key)
}

func (r *roomScreen) pressInGame(m *Model, key string) tea.Cmd {
	view, look := r.view, lookOf(r.view.Position)
	if step, ok := steps[key]; ok {
		column, row := view.Variant.Place(r.cursor)
		if column, row = column+step.across, row+step.down; view.Variant.Contains(column, row) {
			r.cursor = view.Variant.Square(column, row)
		}
		if view.YourTurn() {
			r.cursor = look.reach(r.cursor)
		}
		return nil
	}
	switch action, isAction := actionKeys[key]; {
	case key == "enter" || key == "space":
		return m.report(r.play(m, r.cursor))
	case len(key) == 1 && key >= "1" && key <= "9":
		square, play := look.digit(int(key[0]-'1'), &r.aim)
		if square == noSquare {
			return m.say("On this board, aim with the arrows, or press : and type a cell.")
		}
		if r.picked = !play; play {
			return m.report(r.play(m, square))
		}
		r.cursor = square
	case key == ":":
		return m.request("Cell:", "play", "", func(text string) (tea.Cmd, error) {
			square, err := engine.Standard.Parse(view.Variant, text)
			if err != nil {
				return nil, err
			}
			return nil, r.play(m, square)
		})
	case key == "i":
		return r.hint(m)
	case key == "v" && view.Over():
		return m.loadReplay(view.GameID)
	case action == match.Draw && view.Can(action) && !view.Awaits(view.You):
		return m.ask("Offer a draw?", choice{keyHelp{"d", "offer a draw"}, m.do(action)})
	case isAction:
		return m.do(action)()
	}
	return nil
}

func (m *Model) do(action match.Action) func() tea.Cmd {
	return func() tea.Cmd { return m.report(m.Visitor.Do(action)) }
}

// play makes a move. The cursor follows it, except where digits reach every square and it is of no use.
func (r *roomScreen) play(m *Model, square engine.Move) error {
	err := m.Visitor.Play(r.view.Stamp, square)
	if err == nil && !r.view.Variant.HasFields() {
		r.cursor = square
	}
	return err
}

func (r *roomScreen) click(m *Model, x, y int) tea.Cmd {
	b := r.board()
	l := layOut(&b, m.space())
	if square, hit := l.squareAt(x, y); hit && !r.view.Waiting() {
		return m.report(r.play(m, square))
	}
	return nil
}

func (r *roomScreen) hint(m *Model) tea.Cmd {
	var advice lobby.Advice
	m.say("Thinking…")
	return m.wait(func() (err error) {
		advice, err = m.Visitor.Hint(m.ctx)
		return err
	}, func(err error) tea.Cmd {
		if err != nil || advice.Stamp != r.view.Stamp {
			return m.report(err)
		}
		r.cursor = advice.Move
		return m.say("Hint: " + r.view.Variant.CellName(advice.Move) + ", where the cursor now is. Enter plays it.")
	})
}

func (r *roomScreen) chat(m *Model) tea.Cmd {
	m.request("Say:", "send", r.draft, func(text string) (tea.Cmd, error) {
		r.draft = ""
		return nil, m.Visitor.Say(text)
	})
	m.prompt.abandon = func(text string) { r.draft = text }
	return nil
}

func (m *Model) toggleMute() tea.Cmd {
	muted := !m.Visitor.Profile().Settings.MuteChat
	m.say("Chat is " + onOff(!muted) + ".")
	return m.report(m.Visitor.Switch(lobby.MuteChat, muted))
}

func (r *roomScreen) leave(m *Model) tea.Cmd {
	leave := func() tea.Cmd {
		m.Visitor.Leave()
		return nil
	}
	text := "Leave this game?"
	switch view := r.view; {
	case !view.Seated || view.Over() || view.Seeking():
		return leave()
	case view.Waiting():
		return m.ask("Leave this room?", choice{keyHelp{"c", "close it"}, m.do(lobby.Cancel)}, choice{keyHelp{"l", "leave, keep the invite"}, leave})
	case !view.Begun():
		text += " Until both have moved, nobody loses."
	}
	return m.ask(text, choice{keyHelp{"r", "resign"}, m.do(match.Resign)}, choice{keyHelp{"l", "leave, keep seat"}, leave})
}
