package plain

import (
	"fmt"
	"time"

	"tictacssh/engine"
	"tictacssh/lobby"
	"tictacssh/lobby/match"
)

// standing says how the game ended, or else what it waits for and, last, whose turn it is.
func (s *sentences) standing(view lobby.View) {
	if view.Over() {
		s.ending(view)
		return
	}
	if now := time.Now(); view.Clock.Timed() {
		s.say(fmt.Sprintf("Time left: %s %s, %s %s.", view.Players[0].Name, durationText(view.Left(engine.First, now)),
			view.Players[1].Name, durationText(view.Left(engine.Second, now))))
	}
	if !view.Frozen.IsZero() && !view.Solo {
		s.say("The clocks are stopped after a server fault, until both players are here.")
	}
	s.say(offerText(view))
	s.say(claimText(view))
	s.say(turnText(view))
}

func turnText(view lobby.View) string {
	mover := &view.Players[view.Turn()]
	if view.YourTurn() {
		return fmt.Sprintf("Your turn, %s, as %s.", mover.Name, mover.Mark)
	}
	return "Waiting for " + mover.Name + "."
}

func (s *sentences) ending(view lobby.View) {
	s.say(view.Ending())
	for _, player := range view.Players {
		if view.Rated {
			s.say(fmt.Sprintf("%s is now %s, %s.", player.Name, ratingText(player.Rating, player.Provisional), changeText(player.Change)))
		}
	}
	first, second := &view.Players[0], &view.Players[1]
	s.say(fmt.Sprintf("Score: %s %d, %s %d, drawn %d. Game id %s.", first.Name, first.Wins, second.Name, second.Wins, view.Draws, view.GameID))
	if view.Seated {
		s.say("Type /rematch, /review, /menu or /quit.")
	}
}

// options says how to answer what the opponent has just done.
func (s *sentences) options(before, view lobby.View) {
	if offer := offerText(view); offer != offerText(before) {
		s.say(offer)
	}
	if claimText(before) == "" {
		s.say(claimText(view))
	}
}

func offerText(view lobby.View) string {
	switch {
	case !view.Seated:
	case view.Opponent().WantsRematch:
		return "Type /rematch to agree, or /decline."
	case view.Awaits(view.You) && view.Offer == match.Draw:
		return "Type /draw to agree to the draw, or /decline."
	case view.Awaits(view.You):
		return "Type /undo to allow the takeback, or /decline."
	}
	return ""
}

func claimText(view lobby.View) string {
	at, open := view.ClaimAt(view.You)
	switch left := time.Until(at); {
	case !view.Seated || !open:
		return ""
	case left > 0:
		return fmt.Sprintf("If %s is not back in %s, you may /claim the game.", view.Opponent().Name, durationText(left))
	}
	return "You may /claim the game, or keep waiting."
}

// The texts below spell out what the full screen abbreviates: "1:00" is spoken as one o'clock, and "1500?" as a question.

func durationText(left time.Duration) string {
	seconds := int((left + time.Second - 1) / time.Second)
	switch {
	case seconds < 60:
		return lobby.Count(seconds, "second")
	case seconds%60 == 0:
		return lobby.Count(seconds/60, "minute")
	}
	return lobby.Count(seconds/60, "minute") + " " + lobby.Count(seconds%60, "second")
}

func ratingText(rating int, provisional bool) string {
	if provisional {
		return fmt.Sprintf("provisionally rated %d", rating)
	}
	return fmt.Sprintf("rated %d", rating)
}

func changeText(change int) string {
	switch {
	case change > 0:
		return fmt.Sprintf("up %d", change)
	case change < 0:
		return fmt.Sprintf("down %d", -change)
	}
	return "unchanged"
}
