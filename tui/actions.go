package tui

import (
	"fmt"
	"slices"

	tea "charm.land/bubbletea/v2"

	"tictacssh/lobby"
	"tictacssh/lobby/account"
	"tictacssh/lobby/match"
	"tictacssh/lobby/room"
	"tictacssh/tui/canvas"
)

// action is what a screen, a prompt or a question asks of the model: a value of one of the types that apply lists.
type action tea.Msg

type (
	say           string
	closeScreen   struct{}
	toggleMouse   struct{}
	useLineMode   struct{}
	leaveRoom     struct{}
	goToOtherGame struct{}
	switchSetting struct {
		setting account.Setting
		on      bool
	}
	// job is slow work. It runs as a command, and keys are held back until the action that it returns is applied.
	job     func() action
	jobDone struct{ result action }
)

// apply is where screens change the model. An error is shown as a refusal, a screen is opened, and a request enters a room.
func (m *Model) apply(a action) (cmd tea.Cmd) {
	switch a := a.(type) {
	case nil:
	case []action:
		for _, step := range a {
			cmd = tea.Batch(cmd, m.apply(step))
		}
	case error:
		m.message = message{a.Error(), refusalInk}
	case say:
		m.message = message{string(a), canvas.Bold}
	case worker:
		m.screens, m.workers = append(m.screens, a), append(m.workers, a)
	case screen:
		m.screens = append(m.screens, a)
	case closeScreen:
		m.screens = slices.Delete(m.screens, len(m.screens)-1, len(m.screens))
	case *prompt:
		m.prompt = a
	case *question:
		m.question = a
	case toggleMouse:
		m.mouse = !m.mouse
		return m.apply(say("The mouse is " + onOff(m.mouse) + "."))
	case *lobby.Options:
		m.Request.Options = *a
	case *lobby.Request:
		return m.apply([]action{say("One moment…"), job(func() action { return m.Visitor.Enter(m.ctx, *a) })})
	case goToOtherGame:
		if m.notice.game != "" {
			return m.apply(resume(m.notice.game))
		}
	case leaveRoom:
		m.Visitor.Leave(room.ByChoice)
	case leavePage:
		m.Visitor.LeaveTournament()
	case match.Action:
		if m.room != nil && m.room.isNew() {
			return m.apply(errNotMeant)
		}
		return m.apply(m.Visitor.Do(a))
	case aimedMove:
		if m.room != nil { // the prompt for a cell can outlast its room
			return m.apply(m.room.play(m.Visitor, a))
		}
	case room.Advice:
		if m.room != nil {
			return m.apply(m.room.showHint(a))
		}
	case switchSetting: // which overrides what the command line chose
		m.ASCII, m.NoColor = m.ASCII && a.setting != account.ASCII, m.NoColor && a.setting != account.NoColor
		m.apply(m.Visitor.Switch(a.setting, a.on))
		m.applySettings()
	case useLineMode:
		return m.apply(orError(&Exit{LineMode: true}, m.Visitor.Switch(account.Plain, true)))
	case *page:
		a.list.items, a.list.selected = func(*env) []item { return a.items }, ""
		if m.top() != a.list && m.room == nil {
			return m.apply(a.list)
		}
	case tea.Cmd:
		return a
	case job:
		m.busy, m.jobMessage = true, m.message
		return func() tea.Msg { return jobDone{a()} }
	case *Exit:
		m.exit = *a
		return tea.Quit
	default:
		panic(fmt.Sprintf("%T is not an action", a))
	}
	return cmd
}

// orError returns the error if there is one, and the action otherwise.
func orError(a action, err error) action {
	if err != nil {
		return err
	}
	return a
}

// copyText also shows the text, since not every terminal takes it.
func copyText(text string) action {
	return []action{say("Copied, if your terminal allows it:\n" + text), tea.SetClipboard(text)}
}
