package tui

import (
	"fmt"
	"time"

	"tictacssh/lobby/match"
)

// countdown returns the moment that the screen counts down to, besides the clocks, and the words for it.
func (r *roomScreen) countdown() (time.Time, string) {
	view := r.view
	if !view.Playing() || !view.Seated {
		return time.Time{}, ""
	}
	switch at, reason := view.Deadline(); reason {
	case match.NoShow:
		return at, "First move within %d s"
	case match.Interrupted:
		return at, "Clocks stopped by the server. Aborts in %d s unless play can go on."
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

// reminder is what the room has to say while another screen covers it.
func (r *roomScreen) reminder() message {
	switch situation := r.situation(time.Now()); {
	case situation.ink == warning|bold:
		return message{situation.text + " Press q to answer.", situation.ink}
	case r.view.YourTurn() && !r.view.Solo:
		return message{"Your turn. Press q to get back.", accent | bold}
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
