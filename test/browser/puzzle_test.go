package browser

import (
	"slices"
	"strings"
	"testing"

	"tictacssh/test/rig"
)

// play makes a move, by a second tap if the first only aims.
func (b tab) play(cell string) {
	b.t.Helper()
	if b.tap(cell); b.eval(`!!document.querySelector(".aimed")`) == "true" {
		b.tap("Play " + cell)
	}
}

func TestDailyPuzzleIsSolved(t *testing.T) {
	t.Parallel()
	s := rig.Serve(t, rig.WithPage(t))
	spoiler := rig.Open(t, s.Address, rig.Login{}, "puzzle daily --json")
	start := nextState(t, spoiler, `"puzzle"`)
	spoiler.Type("/solution\n")
	solution := nextState(t, spoiler, `"puzzle"`).Moves[len(start.Moves):]

	b := newTab(t, s.Page)
	b.tap("Solve the daily puzzle")
	b.see("The daily puzzle")
	b.fill("name", "Tac\r")
	b.see("to win in")
	b.seeBoard(start.Board...)
	b.inspect("puzzle")
	for turn := range slices.Chunk(solution, 2) {
		before := b.eval(board)
		b.play(turn[0])
		b.await(board+` != "`+strings.TrimSpace(before)+`"`, "true")
	}
	b.see(`(?s)Solved!.*Solved here by Tac.*#puzzle`)
	b.inspect("puzzle-solved")
}
