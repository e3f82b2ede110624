package lobby

import (
	"testing"

	"tictacssh/engine"
	"tictacssh/lobby/refusal"
)

func TestGoingOverAPuzzleAgainAndAgainWritesNothing(t *testing.T) {
	inWorld(t, func(w *world) {
		eve := w.player("Eve")
		round := func() {
			eve.enter(Lesson, string(engine.Vanish)).enter(Puzzle, DailyTarget)
			check(eve.Practise(Solution))
		}
		round()
		w.sql(`CREATE TRIGGER fault BEFORE INSERT ON solvers BEGIN SELECT raise(ABORT, 'fault'); END`)
		round()
		w.refused(eve.try(Puzzle, ""), refusal.Storage) // a new one is written, once
	})
}

func TestOnlySoManyMissesOfTheDailyPuzzleAreWritten(t *testing.T) {
	inWorld(t, func(w *world) {
		eve := w.player("Eve").enter(Puzzle, DailyTarget)
		right := eve.Exercise().Solution()[0]
		wrong := without(eve.Exercise().Position.Legal(), right)[0]
		for attempt := range 110 {
			if attempt == 100 {
				w.sql(`CREATE TRIGGER fault BEFORE INSERT ON solvers BEGIN SELECT raise(ABORT, 'fault'); END`)
			}
			check(eve.Solve(wrong))
			check(eve.Practise(Retry))
		}
		w.equal("attempts", must(eve.Daily()).Attempts, 99)
	})
}
