package search

import (
	"slices"

	"tictacssh/engine"
)

// Meter counts a search's positions and reads the clock now and then.
type Meter struct {
	Clock  Clock
	Stride int // positions before each reading, so that even a search with no time sees the obvious
	Nodes  int
	Spent  float64 // the last reading
	readAt int     // Nodes at the last reading
}

// Count counts one position, and reports whether time is up.
func (m *Meter) Count() bool {
	if m.Nodes++; m.Nodes-m.readAt >= m.Stride && !m.Stopped() {
		m.readAt, m.Spent = m.Nodes, m.Clock()
	}
	return m.Stopped()
}

// Stopped reports whether time is up. Scores mean nothing from then on.
func (m *Meter) Stopped() bool { return m.Spent >= 1 }

// Root is iterative deepening over the moves of one position.
type Root struct {
	Meter *Meter
	Moves []int // the best so far comes first
	Score int   // of the first move
	// Value scores a move for its player by a search of depth plies, the move included.
	Value func(move, depth, alpha, beta int) int
}

// Deepen searches every move to a depth. What it learns before time is up still counts.
func (r *Root) Deepen(depth int) {
	alpha := -Win
	for i, move := range r.Moves {
		score := alpha + 1
		if i > 0 {
			score = r.Value(move, depth, alpha, alpha+1)
		}
		if score > alpha {
			score = r.Value(move, depth, alpha, Win)
		}
		if r.Meter.Stopped() {
			return
		}
		if score > alpha {
			alpha, r.Score = score, score
			r.Moves = slices.Insert(slices.Delete(r.Moves, i, i+1), 0, move)
		}
	}
}

// Decided reports whether the best move wins or loses by force.
func (r *Root) Decided() bool { return max(r.Score, -r.Score) > Decided }

// Expect returns the likely result for a side that counts on winning from a score of lead.
func (r *Root) Expect(side engine.Side, lead int) engine.Status { return Result(r.Score/lead, side) }

// Pick swaps the move of the highest rank to the front and returns it. Most
// positions are refuted by an early move, so this beats sorting them all.
func Pick(moves []int, ranks []int32) int {
	best := 0
	for i := range moves {
		if ranks[i] > ranks[best] {
			best = i
		}
	}
	moves[0], moves[best], ranks[0], ranks[best] = moves[best], moves[0], ranks[best], ranks[0]
	return moves[0]
}
