package lobby

import (
	"fmt"

	"tictacssh/engine"
	"tictacssh/lobby/match"
)

// event words something that happened in a room. Scripts watch for "NAME wins", "Draw" and
// "Your turn", so no other sentence may hold those words.
func event(format string, args ...any) Entry {
	return Entry{Kind: Event, Text: fmt.Sprintf(format, args...)}
}

var endings = map[engine.Reason]string{
	engine.LineMade:   "%s wins with a line.",
	match.Resigned:    "%s wins by resignation.",
	match.OutOfTime:   "%s wins on time.",
	match.Abandoned:   "%s wins: the opponent left.",
	engine.BoardFull:  "Draw: no move is left.",
	engine.Repetition: "Draw by repetition.",
	engine.MoveLimit:  "Draw at the move limit.",
	match.Agreed:      "Draw by agreement.",
	match.CalledOff:   "Aborted before both had moved.",
	match.NoShow:      "Aborted: a first move never came.",
	match.Interrupted: "Aborted after a server fault.",
}

func ending(names [2]string, status engine.Status, reason engine.Reason, moves int) string {
	winner, won := status.Winner()
	switch {
	case !won:
		return endings[reason]
	case reason == engine.LineMade && moves%2 == int(winner):
		return fmt.Sprintf("%s wins: the opponent made a line.", names[winner])
	}
	return fmt.Sprintf(endings[reason], names[winner])
}

func describe(terms match.Terms, rated bool) string {
	text := terms.Variant.Title()
	if terms.Clock.Timed() {
		text += ", " + terms.Clock.String()
	}
	if rated {
		text += ", rated"
	}
	return text
}

// announce words what an action did, unless the ending says it.
func announce(view View, action match.Action, after *match.Match) []Entry {
	name := view.Players[view.You].Name
	switch {
	case after.Over():
		return nil
	case action == match.Draw:
		return []Entry{event("%s offers a draw.", name)}
	case action == match.Undo && after.Offer == match.Undo:
		return []Entry{event("%s asks to take back a move.", name)}
	case action == match.Undo && view.Rated:
		return []Entry{event("The move is taken back. The game is now unrated.")}
	case action == match.Undo:
		return []Entry{event("The move is taken back.")}
	case view.Offer == match.Draw:
		return []Entry{event("%s declines the draw.", name)}
	}
	return []Entry{event("%s declines the takeback.", name)}
}
