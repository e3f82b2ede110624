package tui

import (
	"fmt"
	"strconv"
	"strings"
	"time"

	"tictacssh/engine"
	"tictacssh/lobby"
	"tictacssh/lobby/match"
)

// hurry is the time left at which a clock is drawn as urgent.
const hurry = 10 * time.Second

func (r *roomScreen) board() board {
	view := r.view
	b := newBoard(view.Position, view.Moves, [2]string{view.Players[0].Mark, view.Players[1].Mark})
	b.cursor, b.aiming = r.cursor, view.YourTurn()
	return b
}

func (r *roomScreen) draw(m *Model, c *canvas, space area) footer {
	view, now := r.view, time.Now()
	if view.Waiting() {
		return r.drawWaiting(m, c, space)
	}
	b := r.board()
	l := layOut(&b, space)
	if l.whole() && (!view.Seated || view.Over()) {
		b.cursor = noSquare
	}
	aside := "room " + view.Code
	if view.Spectators > 0 {
		aside = strconv.Itoa(view.Spectators) + " watching, " + aside
	}
	drawHeader(c, l.header, view.Describe(), aside)
	l.drawStatus(c, r.status())
	b.draw(c, &l.grid)
	l.drawCards(c, [2]card{r.card(engine.First, now), r.card(engine.Second, now)})
	r.drawLog(c, l.log)

	wanted := footer{r.situation(now), r.keys(m)}
	if wanted.message.text == "" && l.log.width == 0 {
		wanted.message = r.lastChat()
	}
	if wanted.message.text == "" && b.aiming {
		wanted.message = message{lookOf(view.Position).advice(r.cursor), dim}
	}
	return wanted
}

func (r *roomScreen) status() message {
	view := r.view
	mover := view.Players[view.Turn()].Name
	winner, won := view.Status.Winner()
	switch {
	case won:
		return message{" " + view.Ending() + " ", sideInk(winner) | bold | reverse}
	case view.Over():
		return message{" " + view.Ending() + " ", bold | reverse}
	case view.YourTurn() && view.Local():
		return message{" Your turn, " + mover + " ", sideInk(view.You) | bold | reverse}
	case view.YourTurn():
		return message{" Your turn ", sideInk(view.You) | bold | reverse}
	}
	return message{mover + "'s turn", normal}
}

func (r *roomScreen) title() string {
	switch view := r.view; {
	case view.YourTurn():
		return "Your turn - tictacssh"
	case view.Over():
		return "Game over - tictacssh"
	}
	return "tictacssh"
}

func (r *roomScreen) card(side engine.Side, now time.Time) card {
	view, player := r.view, &r.view.Players[side]
	shown := card{side: side, mark: player.Mark, name: player.Name, onMove: view.Playing() && view.Turn() == side}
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
func (r *roomScreen) drawLog(c *canvas, a area) {
	if a.width == 0 || a.height < 2 {
		return
	}
	view := r.view
	x := c.put(a.x, a.y, dim, "Score ")
	x = c.put(x, a.y, firstInk|bold, strconv.Itoa(view.Players[0].Wins))
	x = c.put(c.put(x, a.y, dim, " - "), a.y, secondInk|bold, strconv.Itoa(view.Players[1].Wins))
	if view.Draws > 0 {
		c.put(x, a.y, dim, ", "+strconv.Itoa(view.Draws)+" drawn")
	}
	c.place(a.x, a.y+1, span{ink: dim, text: strings.Repeat("─", a.width), width: a.width})

	a = a.below(2)
	var rows []message
	for i := len(r.log) - 1; i >= 0 && len(rows) < a.height; i-- {
		line := logLine(r.log[i])
		wrapped := wrap(line.text, a.width)
		for j := len(wrapped) - 1; j >= 0; j-- {
			rows = append(rows, message{wrapped[j], line.ink})
		}
	}
	rows = rows[:min(len(rows), a.height)]
	for i, row := range rows {
		c.put(a.x, a.y+len(rows)-1-i, row.ink, row.text)
	}
}

func logLine(entry lobby.Entry) message {
	switch {
	case entry.Kind != lobby.Chat:
		return message{entry.Text, dim}
	case entry.Spectator:
		return message{entry.From + " (watching): " + entry.Text, normal}
	}
	return message{entry.From + ": " + entry.Text, normal}
}

// lastChat stands in for the log where there is no room for it.
func (r *roomScreen) lastChat() message {
	if !r.fresh {
		return message{}
	}
	return logLine(r.log[len(r.log)-1])
}

// countdown returns the moment that the screen counts down to, besides the clocks, and the words for it.
func (r *roomScreen) countdown() (time.Time, string) {
	view := r.view
	if !view.Playing() || !view.Seated {
		return time.Time{}, ""
	}
	if at, reason := view.Deadline(); reason == match.NoShow {
		return at, "First move within %d s"
	}
	if at, open := view.ClaimAt(view.You); open {
		return at, "Opponent away. You can claim in %d s"
	}
	return time.Time{}, ""
}

// situation says what the game is waiting for, if it is more than a move.
func (r *roomScreen) situation(now time.Time) message {
	view, urgent := r.view, warning|bold
	at, counting := r.countdown()
	switch opponent := view.Opponent(); {
	case !view.Frozen.IsZero() && !view.Solo:
		return message{"Paused by a server fault. No clock runs.", urgent}
	case !view.Seated:
		return message{}
	case view.Can(match.Claim):
		return message{"Opponent away. w claims the game.", urgent}
	case at.After(now):
		return message{fmt.Sprintf(counting, (at.Sub(now)+time.Second-1)/time.Second), normal}
	case opponent.WantsRematch:
		return message{opponent.Name + " offers a rematch.", urgent}
	case view.Awaits(view.You) && view.Offer == match.Draw:
		return message{opponent.Name + " offers a draw.", urgent}
	case view.Awaits(view.You):
		return message{opponent.Name + " asks to take back a move.", urgent}
	case view.Offer != "" || view.Players[view.You].WantsRematch:
		return message{"Waiting for " + opponent.Name + " to answer.", dim}
	case !opponent.Connected && view.Over():
		return message{opponent.Name + " has left.", dim}
	case !opponent.Connected:
		return message{opponent.Name + " is away. The seat is kept.", normal}
	}
	return message{}
}

// nextTick returns how long until a clock or a countdown shows another second.
func (r *roomScreen) nextTick(now time.Time) (time.Duration, bool) {
	wait := time.Hour
	at, _ := r.countdown()
	if left := at.Sub(now); left > 0 {
		wait = left % time.Second
	}
	if left := r.view.Left(r.view.Turn(), now); r.view.Running() && left > 0 {
		wait = min(wait, left%time.Second)
	}
	return wait + time.Millisecond, wait < time.Hour
}

// keys lists what can be pressed. It is the same on and off turn, so that a move does not repaint it.
func (r *roomScreen) keys(m *Model) []keyHelp {
	view := r.view
	keys := make([]keyHelp, 0, 10)
	add := func(wanted bool, key, does string) {
		if wanted {
			keys = append(keys, keyHelp{key, does})
		}
	}
	playing := view.Seated && view.Playing()
	asked := playing && view.Awaits(view.You)
	add(asked && view.Offer == match.Draw, "d", "accept")
	add(asked && view.Offer == match.Undo, "u", "allow")
	add(view.Can(lobby.Rematch), "r", "rematch")
	add(view.Can(match.Decline), "n", "decline")
	add(view.Can(match.Claim), "w", "claim")
	add(view.Over(), "v", "review")
	add(playing && view.Variant.HasFields(), "1-9", "play")
	add(playing && !view.Variant.HasFields(), "enter", "play")
	add(playing && !view.Variant.HasFields(), ":", "cell")
	add(true, "?", "help")
	add(!view.Solo, "t", "chat")
	add(playing && view.Opponent().Computer, "i", "hint")
	add(playing && !asked, "u", "undo")
	add(playing && !asked && !view.Opponent().Computer, "d", "draw")
	add(playing && m.Visitor.Profile().Guest(), "g", "way back")
	add(true, "q", "leave")
	return keys
}
