package main

import (
	"math/rand/v2"
	"slices"

	"tictacssh/engine"
	"tictacssh/engine/bot/search"
)

const patternWin = 1 << 30

// patternWorth scores a live window by how many marks it lacks.
var patternWorth = [engine.MaxSide + 1]int{100000, 600, 100, 12, 1}

// fourPly is alpha-beta to four plies over every square in line with a mark, scored by live windows.
// It takes as long as that needs.
func fourPly(p engine.Position, seed uint64) engine.Move {
	_, move := newWindows(p).negamax(p.Turn(), 4, -2*patternWin, 2*patternWin, rand.New(rand.NewPCG(seed, 1)))
	if move < 0 {
		return p.Legal()[0]
	}
	return move
}

func (w *windows) negamax(side engine.Side, depth, alpha, beta int, random *rand.Rand) (int, engine.Move) {
	other := side.Other()
	if w.live[side][1] > 0 {
		return patternWin + depth, w.gaps(side, 1)[0]
	}
	if depth == 0 {
		score := 0
		for lacking := range 5 {
			score += patternWorth[lacking] * (3*w.live[side][lacking] - 2*w.live[other][lacking])
		}
		return score, -1
	}
	moves := w.promising(side, random)
	if len(moves) == 0 {
		return 0, -1
	}
	best := moves[0]
	for _, move := range moves {
		w.put(move, side)
		score, _ := w.negamax(other, depth-1, -beta, -alpha, random)
		w.take(move, side)
		if -score > alpha {
			alpha, best = -score, move
		}
		if alpha >= beta {
			break
		}
	}
	return alpha, best
}

// promising returns the block of a four, or else the squares of marked live windows, the most useful first.
func (w *windows) promising(side engine.Side, random *rand.Rand) (moves []engine.Move) {
	if w.live[side.Other()][1] > 0 {
		return w.gaps(side.Other(), 1)
	}
	use := make([]int, len(w.cells))
	for window, marks := range w.marks {
		if (marks[0] == 0) != (marks[1] == 0) {
			for _, square := range w.squares[window] {
				use[square] += patternWorth[w.variant.Line-marks[0]-marks[1]]
			}
		}
	}
	for square, cell := range w.cells {
		if cell == engine.Empty && use[square] > 0 {
			moves = append(moves, engine.Move(square))
		}
	}
	search.Shuffle(moves, random)
	slices.SortFunc(moves, func(a, b engine.Move) int { return use[b] - use[a] })
	return moves
}
