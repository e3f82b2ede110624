package room

import (
	"time"

	"tictacssh/lobby/match"
	"tictacssh/lobby/refusal"
)

// The actions around a game, besides those within it.
const (
	Rematch match.Action = "rematch" // offer or accept
	Hint    match.Action = "hint"
	Cancel  match.Action = "cancel" // close a room that is still waiting
)

var allActions = append(match.Actions(), Rematch, Hint, Cancel)

// Made once, since every frame asks which actions are open.
var (
	errSpectator  = refusal.NotSeated.Refuse("You are watching, so you cannot play.")
	errNotStarted = refusal.NotStarted.Refuse("The game has not started: there is no opponent yet.")
	errStarted    = match.NotNow.Refuse("The game has already started.")
	errNoRematch  = match.NotNow.Refuse("This game has no rematch.")
	errNotOver    = match.NotNow.Refuse("A rematch can be offered once the game is over.")
	errAsked      = match.NotNow.Refuse("You have already offered a rematch.")
	errAlone      = match.NotNow.Refuse("Your opponent has left.")
	errNoHint     = match.NotNow.Refuse("Hints are for games against the computer.")
	errNoDraw     = match.NotNow.Refuse("The computer always plays on.")
)

// View is a scene from one viewer's place in it.
type View struct {
	*Scene
	Seated bool
	You    match.Seat // at one keyboard, the one that is to act
}

// Self returns the player in the viewer's seat.
func (v View) Self() *Player { return &v.Players[v.You] }

// Asked returns the offer that awaits the viewer's answer, or "".
func (v View) Asked() match.Action {
	switch {
	case v.Seated && v.Opponent().WantsRematch:
		return Rematch
	case v.Seated && v.Awaits(v.You):
		return v.Offer
	}
	return ""
}

// YourTurn reports whether the viewer is to move.
func (v View) YourTurn() bool { return v.Seated && v.Playing() && v.You == v.ToAct() }

// Opponent returns the player across from the viewer.
func (v View) Opponent() *Player { return &v.Players[v.You.Other()] }

// Can reports whether an action is open to the viewer.
func (v View) Can(action match.Action) bool { return v.check(action, time.Now()) == nil }

// Actions lists what is open to the viewer. The result is never nil.
func (v View) Actions() []match.Action {
	actions := []match.Action{}
	for _, action := range allActions {
		if v.Can(action) {
			actions = append(actions, action)
		}
	}
	return actions
}

// check is the one judge of who may do what in a room.
func (v View) check(action match.Action, now time.Time) error {
	switch {
	case !v.Seated:
		return errSpectator
	case action == Cancel && v.Waiting():
		return nil
	case action == Cancel:
		return errStarted
	case v.Waiting():
		return errNotStarted
	case action == Rematch:
		return v.checkRematch()
	case action == match.Decline && v.Opponent().WantsRematch:
		return nil
	case action == Hint && !v.Opponent().Computer:
		return errNoHint
	case action == Hint:
		return v.Check(v.You, match.Move, now)
	case action == match.Draw && v.Opponent().Computer && !v.Over():
		return errNoDraw
	}
	return v.Check(v.actor(action), action, now)
}

func (v View) checkRematch() error {
	switch {
	case v.NoRematches:
		return errNoRematch
	case !v.Over():
		return errNotOver
	case !v.Opponent().Connected:
		return errAlone
	case v.Self().WantsRematch:
		return errAsked
	}
	return nil
}

// actor returns the seat that an action is taken for. At one keyboard, a takeback is for whoever just moved.
func (v View) actor(action match.Action) match.Seat {
	if action == match.Undo && v.Local() {
		return v.You.Other()
	}
	return v.You
}
