package tui

import (
	"fmt"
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

// scoreHeight is the rows above the chat.
const scoreHeight = 2

// layOut gives a 3x3 game no list of moves, since its board shows them at a glance.
func (r *roomScreen) layOut(e *env) *layout {
	return layOut(&r.board, e.space, extras{largeClocks: r.view.Clock.Timed() && e.theme.HalfBlocks(), moves: !r.view.Variant.HasFields()})
}

func (r *roomScreen) draw(e *env, c *canvas.Canvas) footer {
	view, now := &r.view, time.Now()
	if view.Waiting() {
		return r.drawWaiting(e.Transport, c, e.space)
	}
	b, profile := &r.board, e.Visitor.Profile()
	l := r.layOut(e)
	if l.Whole() && (!view.Seated || view.Over()) {
		b = new(r.board) // a copy, to draw without the cursor
		b.Cursor = board.NoSquare
	}
	aside := "room " + view.Code
	if view.Spectators > 0 {
		aside = strconv.Itoa(view.Spectators) + " watching, " + aside
	}
	status := r.status()
	l.draw(c, b, wording.Game(view.Scene), aside, status, &[2]card{r.card(match.Opener, now), r.card(match.Responder, now)})
	list := moveList{variant: view.Variant, moves: view.Moves, marks: view.Marks()}
	list.draw(c, l.moves, len(view.Moves))
	notice := r.log.notice
	brief, guide := r.guide()
	if guide != "" {
		notice = message{guide, canvas.Accent}
	}
	r.drawLog(c, l.log, notice, profile.Settings.MuteChat)

	wanted := footer{r.message(c, l, status, brief, now), r.keys(profile.Guest())}
	// A dropped link leaves this screen showing, and hides what was printed before it.
	switch {
	case r.wayBack == "" || !view.Seated || view.Over() || len(r.wayBack) >= c.Width:
	case l.status.Y > 1:
		c.Right(c.Width-1, 1, canvas.Dim, r.wayBack)
	case wanted.message.text == "":
		wanted.message = message{r.wayBack, canvas.Dim}
	}
	return wanted
}

// message is for the footer. In a narrow window it also stands in for the panel.
func (r *roomScreen) message(c *canvas.Canvas, l *layout, status message, guide string, now time.Time) message {
	view, narrow := &r.view, l.log.Width == 0
	shown := r.situation(now)
	switch {
	case shown.text != "":
	case guide != "" && (!narrow || !r.log.chatIsNews()):
		shown = message{guide, canvas.Accent | canvas.Bold}
	case narrow && r.log.news.text != "":
		shown = r.log.news
	case r.board.Aiming:
		shown = message{r.board.Advice(), canvas.Dim}
	}
	if narrow && view.Over() && view.Seated {
		if shown.text == "" && c.WidthOf(status.text) > c.Width {
			shown.text = wording.Ending(view.Scene) // the status has cut it short
		}
		shown.text = strings.TrimSpace(shown.text + "\n" + r.result())
	}
	return shown
}

func (r *roomScreen) status() message {
	view := r.view
	mover := view.Players[view.ToAct()].Name
	winner, won := view.Result.Winner()
	switch {
	case won:
		lead := " "
		if view.Seated && view.You == winner && !view.Local() {
			lead = " You win! "
		}
		return message{lead + wording.Ending(view.Scene) + " ", board.SideInk(view.SideOf(winner)) | canvas.Bold | canvas.Reverse}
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

// drawLog writes the score, and under it the chat and a notice.
func (r *roomScreen) drawLog(c *canvas.Canvas, a canvas.Area, notice message, muted bool) {
	if a.Width == 0 || a.Height < scoreHeight {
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

	r.log.draw(c, a.Below(scoreHeight), notice)
}
