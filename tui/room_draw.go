package tui

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"tictacssh/lobby/match"
	"tictacssh/lobby/room"
	"tictacssh/lobby/wording"
	"tictacssh/tui/board"
	"tictacssh/tui/canvas"
)

// hurry is the time left at which a clock is drawn as urgent.
const hurry = 10 * time.Second

func (r *roomScreen) draw(e *env, c *canvas.Canvas) footer {
	view, now := &r.view, time.Now()
	if view.Waiting() {
		return r.drawWaiting(e.Transport, c, e.space)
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
	l.draw(c, b, wording.Game(view.Scene), aside, r.status(), &[2]card{r.card(match.Opener, now), r.card(match.Responder, now)})
	r.drawLog(c, l.log, profile.Settings.MuteChat)

	wanted := footer{r.situation(now), r.keys(profile.Guest())}
	if wanted.message.text == "" && l.log.Width == 0 {
		wanted.message = r.lastChat()
	}
	if l.log.Width == 0 && view.Over() && view.Seated {
		if wanted.message.text == "" && canvas.WidthOf(wording.Ending(view.Scene)) >= c.Width {
			wanted.message.text = wording.Ending(view.Scene) // the status has cut it short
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
	mover := view.Players[view.ToAct()].Name
	winner, won := view.Result.Winner()
	switch {
	case won:
		return message{" " + wording.Ending(view.Scene) + " ", board.SideInk(view.SideOf(winner)) | canvas.Bold | canvas.Reverse}
	case view.Over():
		return message{" " + wording.Ending(view.Scene) + " ", canvas.Bold | canvas.Reverse}
	case view.YourTurn() && view.Local():
		return message{" Your turn, " + mover + " ", board.SideInk(view.SideOf(view.You)) | canvas.Bold | canvas.Reverse}
	case view.YourTurn():
		return message{" Your turn ", board.SideInk(view.SideOf(view.You)) | canvas.Bold | canvas.Reverse}
	}
	return message{mover + "'s turn", canvas.Normal}
}

// result stands in for the score and the cards' ratings where there is no room for them.
func (r *roomScreen) result() string {
	view, you := r.view, &r.view.Players[r.view.You]
	text := "Score " + strconv.Itoa(view.Players[0].Wins) + " - " + strconv.Itoa(view.Players[1].Wins)
	if view.Rated {
		text += ", your rating " + ratingText(you, true)
	}
	return text
}

func ratingText(player *room.Player, over bool) string {
	text := wording.Rating(player.Rating, player.Provisional)
	if over {
		text += fmt.Sprintf(" %+d", player.Change)
	}
	return text
}

func (r *roomScreen) card(seat match.Seat, now time.Time) card {
	view, player := r.view, &r.view.Players[seat]
	shown := card{side: view.SideOf(seat), mark: player.Mark, name: player.Name, onMove: view.Running() && view.ToAct() == seat}
	if view.Clock.Timed() {
		left := view.Left(seat, now)
		shown.clock, shown.hurried = wording.ClockFace(left), left <= hurry && view.Playing()
	}
	notes := make([]string, 0, 4)
	switch {
	case !player.Connected:
		notes = append(notes, "away")
	case view.Seated && view.You == seat && !view.Local():
		notes = append(notes, "you")
	}
	if view.Rated {
		notes = append(notes, ratingText(player, view.Over()))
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
	x = c.Put(x, a.Y, board.SideInk(view.SideOf(match.Opener))|canvas.Bold, strconv.Itoa(view.Players[0].Wins))
	x = c.Put(c.Put(x, a.Y, canvas.Dim, " - "), a.Y, board.SideInk(view.SideOf(match.Responder))|canvas.Bold, strconv.Itoa(view.Players[1].Wins))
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
		line := r.log[i]
		for _, text := range slices.Backward(canvas.Wrap(line.text, a.Width)) {
			rows = append(rows, message{text, line.ink})
		}
	}
	rows = rows[:min(len(rows), a.Height)]
	for i, row := range rows {
		c.Put(a.X, a.Y+len(rows)-1-i, row.ink, row.text)
	}
}

// lastChat stands in for the log where there is no room for it.
func (r *roomScreen) lastChat() message {
	if !r.logIsNews {
		return message{}
	}
	return r.log[len(r.log)-1]
}
