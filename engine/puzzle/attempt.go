package puzzle

import (
	"slices"

	"tictacssh/engine"
)

// Result is how an attempt has ended, or "" while it goes on. The values appear in JSON.
type Result string

// The results.
const (
	Solved Result = "solved"
	Failed Result = "failed"
)

// Attempt is someone's way through a puzzle. It is a value, and each method returns the next.
type Attempt struct {
	Puzzle
	Position engine.Position
	Line     []engine.Move // the right moves so far, with their replies
	Wrong    []engine.Move // then a wrong move, with its refutation
	Shown    []engine.Move // or else the rest of the solution, for one who gave up
	Result   Result
	Misses   int
}

// Begin returns the attempt before its first move.
func (z Puzzle) Begin() Attempt { return Attempt{Puzzle: z, Position: z.Start()} }

// History returns the moves that lead from an empty board to the position.
func (a Attempt) History() []engine.Move { return slices.Concat(a.Moves, a.Line, a.Wrong, a.Shown) }

// Left returns how many moves the solver still has for the win.
func (a Attempt) Left() int { return a.WinIn - (len(a.Line)+1)/2 }

// Play judges a move, and answers it. In a lesson, a wrong one is refused with a hint.
func (a Attempt) Play(move engine.Move) (Attempt, error) {
	switch {
	case a.Wrong != nil:
		return a, engine.GameOver.Refuse("That attempt is over. Retry first.")
	case a.Result != "":
		return a, engine.GameOver.Refuse("This position is finished. Go on to the next.")
	}
	if _, err := a.Position.Play(move); err != nil {
		return a, err
	}
	switch b, right := a.stepAt(a.Line).answer(move); {
	case !right && a.Lesson != nil:
		return a, engine.BadMove.Refuse("Not %s. %s", a.Game.Variant().CellName(move), a.Lesson.Hint)
	case !right:
		a.Wrong, a.Result = b.moves(), Failed
		a.Misses++
	default:
		if a.Line = slices.Concat(a.Line, b.moves()); b.next == nil {
			a.Result = Solved
		}
	}
	return a.replayed(), nil
}

// Retry takes a wrong move back.
func (a Attempt) Retry() Attempt {
	a.Wrong, a.Result = nil, ""
	return a.replayed()
}

// GiveUp plays the rest of the solution.
func (a Attempt) GiveUp() Attempt {
	a.Wrong, a.Shown, a.Result = nil, a.Solution(a.Line...), Failed
	return a.replayed()
}

func (a Attempt) replayed() Attempt {
	a.Position = replay(a.Game, a.History())
	return a
}
