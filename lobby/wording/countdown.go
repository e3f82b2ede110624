package wording

import (
	"time"

	"tictacssh/lobby/match"
	"tictacssh/lobby/room"
)

// Countdown returns the moment that a player's screen counts down to, besides the clocks, and the words for it, with %d for the seconds.
func Countdown(view room.View) (time.Time, string) {
	if !view.Playing() || !view.Seated {
		return time.Time{}, ""
	}
	switch at, reason := view.Deadline(); reason {
	case match.NoFirstMove:
		return at, "First move within %d s"
	case match.Interrupted:
		return at, "Clocks stopped by the server. Aborts in %d s unless play can go on."
	}
	if at, open := view.ClaimAt(view.You); open && view.Source == room.Tournament {
		return at, "Opponent away. The game is yours in %d s"
	} else if open {
		return at, "Opponent away. You can claim in %d s"
	}
	return time.Time{}, ""
}
