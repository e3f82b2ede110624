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

// extras gives a 3x3 game no list of moves, since its board shows them at a glance.
func (r *roomScreen) extras(e *env) extras {
	return extras{largeClocks: r.view.Clock.Timed() && e.theme.HalfBlocks(), moves: !r.view.Variant.HasFields()}
}

func (r *roomScreen) draw(e *env, c *canvas.Canvas) footer {
	view, now := &r.view, time.Now()
	if view.Waiting() {
		return r.drawWaiting(e.Transport, c, e.space)
	}
	b, profile := &r.board, e.Visitor.Profile()
	l := layOut(&r.board, e.space, r.extras(e))
	if l.Whole() && (!view.Seated || view.Over()) {
		b = new(r.board) // a copy, to draw without the cursor
		b.Cursor = board.NoSquare
	}
	aside := "room " + view.Code
	if r.pairedGame(e) {
		aside = wording.TournamentTitle(e.tournament.Page)
	}
	if due := r.slowDeadline(); !due.IsZero() && !view.Clock.Set() {
		aside = timeLeft(due.Sub(now)) + " to move, " + aside
	}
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

	wanted := footer{r.message(c, l, status, brief, now), r.keys(c, profile.Guest())}
	if r.pairedGame(e) && view.Over() && view.Seated && l.log.Width > 0 {
		wanted.message = message{wording.OwnStanding(e.tournament), canvas.Bold}
	}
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
	case narrow && !view.Clock.Set() && !r.slowDeadline().IsZero() && r.slowDeadline().Sub(now) < match.MoveWithin-time.Hour:
		shown = message{timeLeft(r.slowDeadline().Sub(now)) + " left for this move", canvas.Dim}
	case narrow && r.tie.stage != "" && view.Playing() && len(view.Moves) < 4: // the countdown has had the row for two moves
		shown = message{r.tie.stage, canvas.Dim}
	case narrow && view.BestOf > 0 && view.Playing() && !view.Begun():
		shown = message{r.score(c, c.Width-len(r.progress())-2) + ", " + r.progress(), canvas.Dim}
	case r.board.Aiming:
		shown = message{r.board.Advice(), canvas.Dim}
	}
	if narrow && view.Over() && view.Seated {
		if shown.text == "" && c.WidthOf(status.text) > c.Width {
			shown.text = wording.Ending(view.Scene) // the status has cut it short
		}
		shown.text = strings.TrimSpace(shown.text + "\n" + r.result(c))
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
func (r *roomScreen) result(c *canvas.Canvas) string {
	var rating string
	if r.view.Rated {
		rating = ", rated " + ratingText(r.view.Self(), true)
	}
	return r.score(c, c.Width-len(rating)) + rating
}

// scoreParts returns each name with its wins, in an order that a rematch does not change. Together they fit a width.
func (r *roomScreen) scoreParts(c *canvas.Canvas, width int) (left, right string) {
	seats := r.view.HostFirst()
	left, right = " "+strconv.Itoa(r.view.Players[seats[0]].Wins), strconv.Itoa(r.view.Players[seats[1]].Wins)+" "
	if tie := &r.tie; tie.stage != "" {
		seats, left, right = tie.seats, " "+wording.Points(tie.points[0]), wording.Points(tie.points[1])+" "
	}
	first, second := &r.view.Players[seats[0]], &r.view.Players[seats[1]]
	width -= len(left + " - " + right)
	name := c.Fit(first.Name, max(width/2, width-c.WidthOf(second.Name)))
	return name + left, right + c.Fit(second.Name, width-c.WidthOf(name))
}

func (r *roomScreen) score(c *canvas.Canvas, width int) string {
	left, right := r.scoreParts(c, width)
	return left + " - " + right
}

// progress says how far a tie or a match has come, and how many games were drawn.
func (r *roomScreen) progress() string {
	if r.tie.stage != "" {
		return r.tie.stage
	}
	view := r.view
	var parts []string
	if number := view.Players[0].Wins + view.Players[1].Wins + view.Draws; view.BestOf > 0 {
		if !view.Over() || view.Aborted() {
			number++
		}
		if number > view.BestOf {
			parts = append(parts, "decider")
		} else {
			parts = append(parts, fmt.Sprintf("game %d of %d", number, view.BestOf))
		}
	}
	if view.Draws > 0 {
		parts = append(parts, strconv.Itoa(view.Draws)+" drawn")
	}
	return strings.Join(parts, ", ")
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
	shown := card{side: view.SideOf(seat), mark: player.Mark, name: player.Label(), onMove: (view.Running() || view.Clock.Days > 0 && view.Playing()) && view.ToAct() == seat}
	if view.Clock.Timed() {
		left := view.Left(seat, now)
		shown.clock, shown.hurried = wording.ClockFace(left), left <= hurry && view.Playing()
	} else if view.Clock.Days > 0 && view.Playing() {
		shown.clock = timeLeft(view.Left(seat, now))
	}
	notes := make([]string, 0, 4)
	switch {
	case !player.Connected:
		notes = append(notes, "away")
	case view.Seated && view.You == seat && !view.Local():
		notes = append(notes, "you")
	}
	if player.Bot { // a long name leaves no room for its label
		notes = append(notes, "program")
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
	left, right := r.scoreParts(c, a.Width)
	c.Put(a.X, a.Y, canvas.Bold, left)
	c.Put(c.Put(a.X+c.WidthOf(left), a.Y, canvas.Dim, " - "), a.Y, canvas.Bold, right)
	// The rule under it carries the rest.
	x, end := a.X, a.X+a.Width
	if muted {
		end = c.Right(end, a.Y+1, canvas.Warning, " muted ("+keyMute.name()+")")
	}
	if progress := r.progress(); progress != "" {
		x = c.Put(x, a.Y+1, canvas.Dim, c.Fit(progress+" ", end-x))
	}
	c.Line(x, end, a.Y+1, canvas.Dim)

	r.log.draw(c, a.Below(scoreHeight), notice)
}
