package wording

import (
	"fmt"

	"tictacssh/engine"
	"tictacssh/lobby/room"
)

// OpeningStep tells the player who is to act in Swap2's opening what they may do. It is empty once the sides are settled, and in any other game.
// The verb is how a choice is made, such as "type".
func OpeningStep(s *room.Scene, verb string) string {
	if s.Variant.Game != engine.Swap2 {
		return ""
	}
	marks, played := s.Marks(), len(s.Moves)
	next, added := marks[s.Position.Turn()], played > 3 && s.Moves[3] == engine.Add
	choice := fmt.Sprintf("Choose your side: play a cell to be %s, or %s swap to be %s.", next, verb, marks[engine.First])
	switch {
	case played < 3:
		return fmt.Sprintf("Place opening stone %d of 3, for %s. Your opponent then chooses a side, so keep it even.", played+1, next)
	case played == 3:
		return choice + " Or " + verb + " add, to place two more stones and let your opponent choose."
	case added && played < 6:
		return fmt.Sprintf("Place added stone %d of 2, for %s. Your opponent then chooses a side, so keep it even.", played-3, next)
	case added && played == 6:
		return choice
	}
	return ""
}

// Sides says who has which mark.
func Sides(s *room.Scene) string {
	first, second := &s.Players[s.SeatOf(engine.First)], &s.Players[s.SeatOf(engine.Second)]
	return fmt.Sprintf("The sides are settled: %s is %s, and %s is %s.", first.Name, first.Mark, second.Name, second.Mark)
}
