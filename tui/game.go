package tui

import (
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
	r.drawLog(c, l.log, m.Visitor.Profile().Settings.MuteChat)

	wanted := footer{r.situation(now), r.keys(m)}
	if wanted.message.text == "" && l.log.width == 0 {
		wanted.message = r.lastChat()
	}
	if l.log.width == 0 && view.Over() && view.Seated {
		if wanted.message.text == "" && widthOf(view.Ending()) >= c.width {
			wanted.message.text = view.Ending() // the status has cut it short
		}
		wanted.message.text = strings.TrimSpace(wanted.message.text + "\n" + r.result())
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

// result stands in for the score and the cards' ratings where there is no room for them.
func (r *roomScreen) result() string {
	view, you := r.view, &r.view.Players[r.view.You]
	text := "Score " + strconv.Itoa(view.Players[0].Wins) + " - " + strconv.Itoa(view.Players[1].Wins)
	if view.Rated {
		text += ", your rating " + you.RatingText(true)
	}
	return text
}

func (r *roomScreen) title() string {
	switch view := r.view; {
	case view.YourTurn():
		return "Your turn"
	case view.Over():
		return "Game over"
	}
	return "tictacssh"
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
	field, _ := lookOf(view.Position).digit(0, &r.aim)
	add(playing && field != noSquare, "1-9", "play")
	add(playing && field == noSquare, "enter", "play")
	add(playing && field == noSquare, ":", "cell")
	add(true, "?", "help")
	add(!view.Solo, "t", "chat")
	add(playing && view.Opponent().Computer, "i", "hint")
	add(playing && !asked, "u", "undo")
	add(playing && !asked && !view.Opponent().Computer, "d", "draw")
	add(playing && m.Visitor.Profile().Guest(), "g", "way back")
	add(true, "q", "leave")
	return keys
}
