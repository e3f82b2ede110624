package main

import (
	"testing"
	"time"

	"tictacssh/engine"
	"tictacssh/engine/bot"
)

// The threat search ends as soon as it has a proof, so the budget is only a backstop.
func TestHardWinsShortPuzzlesAndAFumblerDoesNot(t *testing.T) {
	hard := computer(alone(), bot.Hard, time.Minute)
	fumbler := func(p engine.Position, _ uint64) engine.Move { return p.Legal()[0] }
	for i, z := range makePuzzles(2, 9) {
		if !z.solvedBy(hard) {
			t.Errorf("hard missed puzzle %d, of %d plies", i, z.plies)
		}
		if z.solvedBy(fumbler) {
			t.Errorf("the first empty square solves puzzle %d", i)
		}
	}
}
