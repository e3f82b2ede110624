// Package search holds what the searches of all games share: their clock, their answers,
// the transposition table and iterative deepening. Nothing in it is safe for concurrent use.
package search

import (
	"cmp"
	"math/rand/v2"

	"tictacssh/engine"
)

// Clock returns the share of a search's time that is spent, so 1 or more means stop.
// It may block to let others use the processor. A search calls it about every 100 µs.
type Clock func() float64

// Means is what a search may use.
type Means struct {
	Clock  Clock // nil for no limit of time
	Nodes  int   // positions that it may visit, or 0 for any number. With no clock and a new table, the seed decides all
	Table  Table
	Random *rand.Rand
	// Whim is the standard deviation of an error that is added to the score of each move at the root.
	Whim int
	// Contempt is the score that a draw at Ultimate costs the side that searches. It biases Verdict.Chances.
	Contempt int
}

// Verdict is the answer of a search.
type Verdict struct {
	Move    engine.Move
	Chances float64       // the share of the point that the side to move can expect, from 0 to 1
	Expect  engine.Status // the likely result with best play
	Proved  bool          // Expect is certain
}

// Tilt returns how far the chances are from level.
func (v Verdict) Tilt() float64 { return max(v.Chances-0.5, 0.5-v.Chances) }

// Proof returns the verdict on a move that is certain to bring a side a result of some merit.
func Proof(move engine.Move, merit int, side engine.Side) Verdict {
	return Verdict{Move: move, Chances: float64(1+cmp.Compare(merit, 0)) / 2, Expect: Result(merit, side), Proved: true}
}

// Hunch is what a glance, which needs neither clock nor table, tells of a move.
type Hunch struct {
	Move   engine.Move
	Wins   bool    // it wins at once
	Loses  bool    // it loses at once, or lets the opponent win at once
	Appeal float64 // how good it looks: 1 more is about e times as likely to be the best
}

// Merit ranks a result for a side: 1 for a win, -1 for a loss and otherwise 0.
func Merit(result engine.Status, side engine.Side) int {
	switch result {
	case side.Win():
		return 1
	case side.Other().Win():
		return -1
	}
	return 0
}

// Result is the inverse of Merit. Only the sign of merit counts.
func Result(merit int, side engine.Side) engine.Status {
	switch {
	case merit > 0:
		return side.Win()
	case merit < 0:
		return side.Other().Win()
	}
	return engine.Tie
}

// After returns the position after a move that came from p.Legal.
func After(p engine.Position, m engine.Move) engine.Position {
	next, err := p.Play(m)
	if err != nil {
		panic(err)
	}
	return next
}

// RandomMoves returns some moves of a random game from a position, or fewer if it ends.
func RandomMoves(p engine.Position, count int, random *rand.Rand) (moves []engine.Move) {
	for len(moves) < count && !p.Outcome().Over() {
		move := AnyMove(p, random)
		p, moves = After(p, move), append(moves, move)
	}
	return moves
}

// AnyMove returns a random move in a game that is not over.
func AnyMove(p engine.Position, random *rand.Rand) engine.Move {
	moves := p.Legal()
	return moves[random.IntN(len(moves))]
}

// Seeded returns a source of chance that a seed decides.
func Seeded(seed uint64) *rand.Rand { return rand.New(rand.NewPCG(seed, Mix(seed))) }

// Shuffle puts items in random order, so that a stable sort breaks ties by chance.
func Shuffle[T any](items []T, random *rand.Rand) {
	random.Shuffle(len(items), func(i, j int) { items[i], items[j] = items[j], items[i] })
}
