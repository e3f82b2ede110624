package tui

import (
	"slices"
	"strconv"

	"tictacssh/lobby/account"
	"tictacssh/lobby/room"
	"tictacssh/tui/canvas"
)

const (
	keptChat = 40 // lines that a screen remembers
	// noticeHeight is kept free under the chat, so that a notice which comes or goes does not move it.
	noticeHeight = 2
)

// roomLog is a room's chat, and under it the latest notice, which lasts until the next one or the next move.
type roomLog struct {
	chat   []string
	hidden int // of the newest lines, by scrolling back
	notice message
	news   message // whatever came last, if that was after the last move
}

// add takes an event. Chat is set as in a chat program, without the verb that a screen reader needs.
func (l *roomLog) add(event room.Event, text string) {
	if event.Kind != room.Chat {
		l.notice = message{text, canvas.Dim}
		l.news = l.notice
		return
	}
	text = account.Labelled(event.Name, event.Bot) + map[room.Detail]string{room.Watching: " (watching)"}[event.Detail] + ": " + event.Text
	l.chat, l.news = append(l.chat[max(0, len(l.chat)+1-keptChat):], text), message{text, canvas.Normal}
	if l.hidden > 0 {
		l.hidden = min(l.hidden+1, len(l.chat)-1)
	}
}

// moveOn drops what a move makes stale. Who starts is worth reading until both have moved.
func (l *roomLog) moveOn(begun bool) {
	if l.news = (message{}); begun {
		l.notice = message{}
	}
}

// rows returns the rows of chat that fit an area, newest first, and how many lines they show whole.
func (l *roomLog) rows(theme canvas.Theme, a canvas.Area) (rows []string, whole int) {
	for i := len(l.chat) - 1 - l.hidden; i >= 0 && len(rows) < a.Height; i-- {
		for _, row := range slices.Backward(theme.Wrap(l.chat[i], a.Width)) {
			rows = append(rows, row)
		}
		if len(rows) <= a.Height {
			whole++
		}
	}
	return rows[:min(len(rows), max(0, a.Height))], whole
}

// scroll goes a page back or forward, so that no line is skipped. With no area, a page is one line.
func (l *roomLog) scroll(theme canvas.Theme, a canvas.Area, step int) {
	a = a.Below(noticeHeight)
	if step > 0 {
		from := l.hidden
		for l.hidden = max(0, from-1); l.hidden > 0; l.hidden-- {
			newer := roomLog{chat: l.chat, hidden: l.hidden - 1}
			if _, whole := newer.rows(theme, a); newer.hidden+whole < from {
				break
			}
		}
	} else if _, whole := l.rows(theme, a); l.hidden+max(1, whole) < len(l.chat) {
		l.hidden += max(1, whole)
	}
	if len(l.chat) > 0 {
		l.news = message{l.chat[len(l.chat)-1-l.hidden], canvas.Normal}
	}
}

// draw writes the chat, and under it a notice.
func (l *roomLog) draw(c *canvas.Canvas, a canvas.Area, notice message) {
	if l.hidden > 0 {
		notice = message{"↓ " + strconv.Itoa(l.hidden) + " more (pgdn)", canvas.Accent}
	}
	under := noticeHeight
	if notice.text != "" {
		under = max(under, len(c.Wrap(notice.text, a.Width)))
	}
	rows, _ := l.rows(c.Theme, a.Below(under))
	for i, row := range rows {
		c.Put(a.X, a.Y+len(rows)-1-i, canvas.Normal, row)
	}
	if notice.text != "" {
		c.Paragraph(a.Below(len(rows)), notice.ink, notice.text)
	}
}

func (l *roomLog) chatIsNews() bool { return l.news.text != "" && l.news != l.notice }
