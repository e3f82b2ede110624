package tui

import (
	"slices"
	"strings"
	"time"

	tea "charm.land/bubbletea/v2"

	"tictacssh/lobby"
	"tictacssh/lobby/room"
	"tictacssh/tui/terminal"
)

// maxTyped bounds the keys that wait for a job.
const maxTyped = 64

// harmlessKeys are those of a room that the first letter of some text may press.
var harmlessKeys = []*binding{keyChat, keyCell, keyHelp, keyAim, keyLeave, keyReview}

// input gives a key, a paste or a click to the prompt, the question or the top screen, and applies what that returns.
func (m *Model) input(msg tea.Msg) tea.Cmd {
	var k keyPress
	press, pressed := msg.(tea.KeyPressMsg)
	first, maybeText := msg.(terminal.MaybeTextMsg)
	if maybeText {
		press, pressed = tea.KeyPressMsg(first), true
	}
	if pressed {
		k = keyPress(strings.ToLower(terminal.Latin(press).String()))
	}
	switch {
	case k.is(keyDisconnect):
		return tea.Quit
	case k.is(keyRedraw):
		return tea.ClearScreen
	case m.busy && (k.is(keyAccept) || k.is(keyDecline)): // by its turn, another challenge might be showing
		return nil
	case m.busy:
		m.typed = append(m.typed, msg)[:min(len(m.typed)+1, maxTyped)]
		return nil
	}
	if result, taken := m.askAnalysis(msg); taken {
		m.message = message{}
		return m.apply(result)
	}
	if m.message = (message{}); maybeText {
		msg = press
	}
	_, welcoming := m.top().(*welcomeScreen)
	if result := m.notice.answer(m.Visitor, k, m.prompt != nil || welcoming); result != nil && !maybeText && m.question == nil {
		if _, leaving := result.(*lobby.Request); leaving {
			m.prompt = nil // what was typed is not for the next room
		}
		return m.apply(result)
	}
	_, pasted := msg.(tea.PasteMsg)
	switch inRoom := m.room != nil && m.top() == m.room; {
	case m.prompt != nil && (!inRoom || !k.is(keyScrollChat)):
		return m.askPrompt(msg, k)
	case inRoom && k.is(keyChat): // which takes the sentence up again
	case pressed && m.isStray(press, k):
		if inRoom && m.room.draft != "" && len(m.room.draft) < room.MaxChatLength {
			m.room.draft += press.Text
		}
		return m.apply(say("Still typing? " + keyCancel.name() + " frees the keys."))
	case maybeText && (m.question != nil || inRoom && !slices.ContainsFunc(harmlessKeys, k.is)):
		return nil
	case pasted && inRoom:
		m.question = nil
		m.message = message{"That was text: " + keyChat.name() + " chats, " + keyCell.name() + " types a cell.", refusalInk}
		return nil
	}
	if q := m.question; q != nil {
		m.question = nil
		return m.apply(q.answer(k))
	}
	return m.apply(m.askScreen(msg, k))
}

// askAnalysis offers input to an analysis board, which takes pasted moves.
func (m *Model) askAnalysis(msg tea.Msg) (result action, taken bool) {
	if analysis, ok := m.top().(*analysisScreen); ok && m.prompt == nil && m.question == nil {
		return analysis.takeText(m.env, msg)
	}
	return nil, false
}

func (m *Model) askPrompt(msg tea.Msg, k keyPress) tea.Cmd {
	m.strayUntil = time.Time{}
	if k.is(keyCancel) && m.prompt.value() != "" {
		m.strayUntil = time.Now().Add(sentencePause)
	}
	result, finished := m.prompt.input(msg, k)
	cmd := m.apply(result)
	if finished && (m.message.ink != refusalInk || m.message.text == errNotMeant.Error()) { // which no correction would mend
		m.prompt = nil
	}
	return cmd
}

// sentencePause is the silence that ends a sentence.
const sentencePause = 2 * time.Second

// isStray reports whether a key goes on with a sentence whose prompt was cancelled, as by a slip or by an Alt chord
// that a slow link split. The sentence ends with its Enter, with a pause, or with a key such as Esc or an arrow.
func (m *Model) isStray(press tea.KeyPressMsg, k keyPress) bool {
	now, typing := time.Now(), press.Text != "" || press.Code == tea.KeyBackspace
	stray := now.Before(m.strayUntil) && (typing || k.is(keySubmit))
	if m.strayUntil = (time.Time{}); stray && typing {
		m.strayUntil = now.Add(sentencePause)
	}
	return stray
}

func (m *Model) askScreen(msg tea.Msg, k keyPress) action {
	if welcome, ok := m.top().(*welcomeScreen); ok {
		welcome.edit(msg, k)
	}
	click, clicked := msg.(tea.MouseClickMsg)
	target, takesClicks := m.top().(clickable)
	switch {
	case clicked && takesClicks && m.mouse && click.Button == tea.MouseLeft:
		return target.click(m.env, click.X, click.Y)
	case k == "":
		return nil
	}
	return m.top().press(m.env, k)
}

// finishJob applies a job's result, and then the keys that were held back, in their order.
func (m *Model) finishJob(result action) tea.Cmd {
	if m.busy = false; m.message == m.jobMessage {
		m.message = message{}
	}
	cmds := []tea.Cmd{m.catchUp(), m.apply(result)}
	typed := m.typed
	m.typed = nil
	for _, msg := range typed {
		cmds = append(cmds, m.input(msg), m.catchUp())
	}
	return tea.Batch(cmds...)
}
