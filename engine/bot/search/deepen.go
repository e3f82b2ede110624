package search

import (
	"slices"

	"tictacssh/engine"
)

const (
	aspiration = Logit / 6 // how far a score is first expected to move between depths
	lead       = Logit     // the estimate from which a side usually wins
)

// Valuer scores a move for its player by a search of depth plies, the move included.
// Place is how many moves seem better.
type Valuer func(move, place, depth, alpha, beta int) int

// Root is iterative deepening over the moves of one position.
type Root struct {
	Moves []int // the best so far comes first
	Score int   // of the first move

	meter *Meter
	value Valuer
	whims map[int]int // by move
}

// NewRoot starts a search of some moves, of which there must be one.
func NewRoot(meter *Meter, means Means, moves []int, value Valuer) *Root {
	r := &Root{Moves: moves, meter: meter, value: value}
	if means.Whim > 0 {
		r.whims = map[int]int{}
		for _, move := range moves {
			r.whims[move] = int(means.Random.NormFloat64() * float64(means.Whim))
		}
	}
	return r
}

// Deepen searches every move to a depth. What it learns before it must stop still counts.
func (r *Root) Deepen(depth int) {
	score := r.first(depth)
	if r.meter.Stopped() {
		return
	}
	earlier := r.Score
	r.Score = score
	for place := 1; place < len(r.Moves); place++ {
		score := r.score(place, depth, r.Score, r.Score+1)
		if r.meter.Stopped() {
			if r.Score < -Decided { // a move that may lose is better than one that does
				r.promote(place, earlier)
			}
			return
		}
		if score <= r.Score {
			continue
		}
		// A move that has beaten the best stays ahead even if there is no time to learn by how much.
		if exact := r.score(place, depth, r.Score, Win); !r.meter.Stopped() {
			score = exact
		} else if r.Score < -Decided {
			score = earlier
		}
		if score > r.Score {
			r.promote(place, score)
		}
		if r.meter.Stopped() {
			return
		}
	}
}

// first scores the first move, in a window around its last score that widens until it holds the new one.
func (r *Root) first(depth int) int {
	alpha, beta := -Win, Win
	if depth > 3 {
		alpha, beta = r.Score-aspiration, r.Score+aspiration
	}
	for width := 3 * aspiration; ; width *= 3 {
		switch score := r.score(0, depth, max(alpha, -Win), min(beta, Win)); {
		case r.meter.Stopped() || alpha < score && score < beta:
			return score
		case score <= alpha:
			alpha = score - width
		default:
			beta = score + width
		}
	}
}

// score values a move with its whim, which leaves wins and losses as they are.
func (r *Root) score(place, depth, alpha, beta int) int {
	move := r.Moves[place]
	shifted := func(score, by int) int {
		if IsDecided(score) {
			return score
		}
		return score + by
	}
	whim := r.whims[move]
	return shifted(r.value(move, place, depth, shifted(alpha, -whim), shifted(beta, -whim)), whim)
}

func (r *Root) promote(place, score int) {
	move := r.Moves[place]
	r.Moves, r.Score = slices.Insert(slices.Delete(r.Moves, place, place+1), 0, move), score
}

// Decided reports whether the best move wins or loses by force.
func (r *Root) Decided() bool { return IsDecided(r.Score) }

// Verdict returns what the score says of a side's move. Proved means that the search was exhaustive.
func (r *Root) Verdict(move engine.Move, side engine.Side, proved bool) Verdict {
	if proved {
		return Proof(move, r.Score/Decided, side)
	}
	return Verdict{Move: move, Chances: Chances(r.Score), Expect: Result(r.Score/lead, side)}
}

// Ranked is a move from 0 to 511 and its rank in one number, so that the greater is the more promising.
type Ranked int32

// Rank pairs a move with a rank of less than 22 bits.
func Rank(move int, rank int32) Ranked { return Ranked(rank<<9 | int32(move)) }

// Move returns the move.
func (r Ranked) Move() int { return int(r & 511) }

// Rank returns the rank.
func (r Ranked) Rank() int { return int(r >> 9) }

// Pick swaps the move of the highest rank to the front and returns it. Most
// positions are refuted by an early move, so this beats sorting them all.
func Pick(moves []Ranked) Ranked {
	best := moves[0]
	for i := 1; i < len(moves); i++ {
		best, moves[i] = max(best, moves[i]), min(best, moves[i])
	}
	moves[0] = best
	return best
}
