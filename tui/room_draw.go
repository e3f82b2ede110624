package tui

import (
	"slices"
	"strconv"
	"strings"
	"time"

	"tictacssh/engine"
	"tictacssh/lobby"
	"tictacssh/tui/board"
	"tictacssh/tui/canvas"
)

// hurry is the time left at which a clock is drawn as urgent.
const hurry = 10 * time.Second

func (r *roomScreen) draw(e *env, c *canvas.Canvas) footer {
	view, now := &r.view, time.Now()
	if view.Waiting() {
		return r.drawWaiting(e.Visitor, c, e.space)
	}
	b, profile := &r.board, e.Visitor.Profile()
	l := layOut(b, e.space)
	if l.Whole() && (!view.Seated || view.Over()) {
		b = new(r.board) // a copy, to draw without the cursor
		b.Cursor = board.NoSquare
	}
	aside := "room " + view.Code
	if view.Spectators > 0 {
		aside = strconv.Itoa(view.Spectators) + " watching, " + aside
	}
	l.draw(c, b, view.Describe(), aside, r.status(), &[2]card{r.card(engine.First, now), r.card(engine.Second, now)})
	r.drawLog(c, l.log, profile.Settings.MuteChat)

	wanted := footer{r.situation(now), r.keys(profile.Guest())}
	if wanted.message.text == "" && l.log.Width == 0 {
		wanted.message = r.lastChat()
	}
	if l.log.Width == 0 && view.Over() && view.Seated {
		if wanted.message.text == "" && canvas.WidthOf(view.Ending()) >= c.Width {
			wanted.message.text = view.Ending() // the status has cut it short
		}
		wanted.message.text = strings.TrimSpace(wanted.message.text + "\n" + r.result())
	}
	if wanted.message.text == "" && b.Aiming {
		wanted.message = message{b.Advice(), canvas.Dim}
	}
	return wanted
}

func (r *roomScreen) status() message {
	view := r.view
	mover := view.Players[view.Turn()].Name
	winner, won := view.Status.Winner()
	switch {
	case won:
		return message{" " + view.Ending() + " ", board.SideInk(winner) | canvas.Bold | canvas.Reverse}
	case view.Over():
		return message{" " + view.Ending() + " ", canvas.Bold | canvas.Reverse}
	case view.YourTurn() && view.Local():
		return message{" Your turn, " + mover + " ", board.SideInk(view.You) | canvas.Bold | canvas.Reverse}
	case view.YourTurn():
		return message{" Your turn ", board.SideInk(view.You) | canvas.Bold | canvas.Reverse}
	}
	return message{mover + "'s turn", canvas.Normal}
}

// result stands in for the score and the cards' ratings where there is no room for them.
func (r *roomScreen) result() string {
	view, you := r.view, &r.view.Players[r.view.You]
	text := "Score " + strconv.Itoa(view.Players[0].Wins) + " - " + strconv.Itoa(view.Players[1].Wins)
	if view.Rated {
		text += ", your rating " + you.RatingText(true)
	}
	return text
}

func (r *roomScreen) card(side engine.Side, now time.Time) card {
	view, player := r.view, &r.view.Players[side]
	shown := card{side: side, mark: player.Mark, name: player.Name, onMove: view.Running() && view.Turn() == side}
	if view.Clock.Timed() {
		left := view.Left(side, now)
		shown.clock, shown.hurried = lobby.ClockFace(left), left <= hurry && view.Playing()
	}
	notes := make([]string, 0, 4)
	switch {
	case !player.Connected:
		notes = append(notes, "away")
	case view.Seated && view.You == side && !view.Local():
		notes = append(notes, "you")
	}
	if view.Rated {
		notes = append(notes, player.RatingText(view.Over()))
	}
	shown.note = strings.Join(notes, ", ")
	return shown
}

// drawLog writes the score, and under it as much of the latest chat and events as fits.
func (r *roomScreen) drawLog(c *canvas.Canvas, a canvas.Area, muted bool) {
	if a.Width == 0 || a.Height < 2 {
		return
	}
	view := r.view
	x := c.Put(a.X, a.Y, canvas.Dim, "Score ")
	x = c.Put(x, a.Y, canvas.FirstInk|canvas.Bold, strconv.Itoa(view.Players[0].Wins))
	x = c.Put(c.Put(x, a.Y, canvas.Dim, " - "), a.Y, canvas.SecondInk|canvas.Bold, strconv.Itoa(view.Players[1].Wins))
	if view.Draws > 0 {
		c.Put(x, a.Y, canvas.Dim, ", "+strconv.Itoa(view.Draws)+" drawn")
	}
	if muted {
		c.Right(a.X+a.Width, a.Y, canvas.Warning, "muted ("+keyMute.name()+")")
	}
	c.Place(a.X, a.Y+1, canvas.Dim, strings.Repeat("─", a.Width), a.Width)

	a = a.Below(2)
	var rows []message
	for i := len(r.log) - 1; i >= 0 && len(rows) < a.Height; i-- {
		line := logLine(r.log[i])
		for _, text := range slices.Backward(canvas.Wrap(line.text, a.Width)) {
			rows = append(rows, message{text, line.ink})
		}
	}
	rows = rows[:min(len(rows), a.Height)]
	for i, row := range rows {
		c.Put(a.X, a.Y+len(rows)-1-i, row.ink, row.text)
	}
}

func logLine(entry lobby.Entry) message {
	switch {
	case entry.Kind != lobby.Chat:
		return message{entry.Text, canvas.Dim}
	case entry.Spectator:
		return message{entry.From + " (watching): " + entry.Text, canvas.Normal}
	}
	return message{entry.From + ": " + entry.Text, canvas.Normal}
}

// lastChat stands in for the log where there is no room for it.
func (r *roomScreen) lastChat() message {
	if !r.logIsNews {
		return message{}
	}
	return logLine(r.log[len(r.log)-1])
}
