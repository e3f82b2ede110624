package tui

import (
	"fmt"

	"tictacssh/lobby"
)

// beatenLevel returns the highest level that the visitor has beaten at the chosen game, or 0.
func (e *env) beatenLevel() int { return e.beaten[e.Request.Variant.Game] }

// levelOffer is the note on the home screen's choice of the computer. It is "" until a level is beaten.
func (e *env) levelOffer(short bool) string {
	switch beaten := e.beatenLevel(); {
	case beaten == 0:
		return ""
	case beaten == len(levels):
		return "all beaten"
	case short:
		return fmt.Sprintf("beat %d, %s for %d", beaten, keyNextLevel.name(), beaten+1)
	default:
		return fmt.Sprintf("level %d beaten; %s plays %d", beaten, keyNextLevel.name(), beaten+1)
	}
}

func playNextLevel(e env) action {
	o := e.Request.Options
	o.Level = levels[min(e.beatenLevel(), len(levels)-1)]
	return []action{&o, new(o.For(lobby.Computer))}
}
