// Package search holds what the searches of all games share: their clock, their answers,
// the transposition table and iterative deepening. Nothing in it is safe for concurrent use.
package search

import (
	"math/rand/v2"

	"tictacssh/engine"
)

// Clock returns the share of a search's time that is spent, so 1 or more means stop.
// It may block to let others use the processor. A search calls it about every 100 µs.
type Clock func() float64

// Means is what a search may use.
type Means struct {
	Clock  Clock
	Table  Table
	Random *rand.Rand
}

// Verdict is the answer of a search.
type Verdict struct {
	Move   engine.Move
	Expect engine.Status // the likely result with best play
	Proved bool          // Expect is certain
}

// Hunch is what a glance, which needs neither clock nor table, tells of a move.
type Hunch struct {
	Move   engine.Move
	Wins   bool    // it wins at once
	Loses  bool    // it loses at once, or lets the opponent win at once
	Appeal float64 // how good it looks, from 0 up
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

// Shuffle puts items in random order, so that a stable sort breaks ties by chance.
func Shuffle[T any](items []T, random *rand.Rand) {
	random.Shuffle(len(items), func(i, j int) { items[i], items[j] = items[j], items[i] })
}
