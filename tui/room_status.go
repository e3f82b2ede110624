package tui

import (
	"fmt"
	"time"

	"tictacssh/lobby/command"
	"tictacssh/lobby/match"
	"tictacssh/lobby/room"
	"tictacssh/lobby/wording"
	"tictacssh/tui/canvas"
)

// situation says what the game is waiting for, if it is more than a move.
func (r *roomScreen) situation(now time.Time) message {
	view, urgent := r.view, canvas.Warning|canvas.Bold
	at, counting := wording.Countdown(r.view)
	switch opponent := view.Opponent(); {
	case !view.Seated:
		return message{wording.MatchEnding(view.Scene), canvas.Bold}
	case view.Can(match.Claim):
		return message{"Opponent away. " + keyOf(command.InRoom, string(match.Claim)) + " claims the game.", urgent}
	case at.After(now):
		return message{fmt.Sprintf(counting, (at.Sub(now)+time.Second-1)/time.Second), canvas.Normal}
	case view.Asked() != "":
		return message{wording.Offer(opponent.Label(), view.Asked(), view.Proposal), urgent}
	case view.Self().WantsRematch && view.Proposal != room.Format{}:
		return message{"You have proposed " + wording.Format(view.Proposal) + ".", canvas.Dim}
	case view.Offer != "" || view.Players[view.You].WantsRematch:
		return message{"Waiting for " + opponent.Name + " to answer.", canvas.Dim}
	case wording.MatchEnding(view.Scene) != "":
		return message{wording.MatchEnding(view.Scene), canvas.Bold}
	case view.Over() && view.Source == room.Tournament:
		return message{}
	case !opponent.Connected && view.Over():
		return message{opponent.Name + " has left.", canvas.Dim}
	case !opponent.Connected:
		return message{opponent.Name + " is away. The seat is kept.", canvas.Normal}
	}
	return message{}
}

// reminder is what the room has to say while another screen covers it.
func (r *roomScreen) reminder() message {
	switch situation := r.situation(time.Now()); {
	case situation.ink == canvas.Warning|canvas.Bold:
		return message{situation.text + " Press " + keyBack.name() + " to answer.", situation.ink}
	case r.view.YourTurn() && !r.view.Solo:
		return message{"Your turn. Press " + keyBack.name() + " to get back.", canvas.Accent | canvas.Bold}
	}
	return message{}
}

// slowDeadline returns when the player to move loses a game that has no running clock. It is zero for any other game.
func (r *roomScreen) slowDeadline() time.Time {
	if !r.view.Playing() || r.view.Brisk() || r.view.Solo && r.view.Clock.Days == 0 {
		return time.Time{}
	}
	return r.view.Due()
}

// nextTick returns how long until a clock or a countdown shows another value.
func (r *roomScreen) nextTick(now time.Time) time.Duration {
	at, _ := wording.Countdown(r.view)
	wait := min(untilStep(at.Sub(now), time.Second), untilChange(r.slowDeadline(), now))
	if r.view.Running() {
		wait = min(wait, untilStep(r.view.Left(r.view.ToAct(), now), time.Second))
	}
	return wait
}
