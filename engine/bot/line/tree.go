package line

import (
	"math"
	"math/bits"

	"tictacssh/engine/bot/search"
)

// What is pruned, while more than fullWidth squares are empty.
const (
	fullWidth = 25
	narrowest = 5   // moves tried at the horizon, with two more for each ply of depth
	widest    = 40  // moves tried at the root, and before a position counts as lost
	plyMargin = 100 // how far one ply is unlikely to lower an estimate
)

// How far a position at the horizon is searched for a win by fours.
const (
	leafPlies = 21
	leafNodes = 40
)

// tree is one search.
type tree struct {
	*board
	search.Meter
	hunt
	table search.Table
	moves []int   // a stack of the move lists of the line being searched
	ranks []int32 // and of their ranks
}

// selective reports whether too many squares are empty to try them all and prove the result.
func (b *board) selective() bool { return b.empties > fullWidth }

// after scores a move for its player.
func (t *tree) after(move, depth, alpha, beta, ply int) int {
	if t.Count() {
		return 0
	}
	t.play(move)
	score := -t.value(depth-1, -beta, -alpha, ply+1)
	t.undo(move)
	return score
}

// value scores the position for the side to move. Blocking a four costs no depth.
func (t *tree) value(depth, alpha, beta, ply int) int {
	if score, over := t.decided(ply); over {
		return score
	}
	if other := t.opponent(); other.count[wins] > 0 {
		return t.after(other.having[wins].first(), depth+1, alpha, beta, ply)
	}
	if depth <= 0 {
		t.hunt = hunt{least: makesFour, allowance: t.Nodes + leafNodes, patience: 1}
		if _, won := t.forces(leafPlies); won {
			return search.Win - ply - leafPlies
		}
		if !t.pressed() || depth < 0 {
			return t.estimate()
		}
	}
	depth, first := min(depth, t.empties), -1
	if entry, found := t.table.Find(t.key); found {
		if score, settled := entry.Settles(alpha, beta, depth, ply); settled {
			return score
		}
		first = int(entry.Move)
	}
	if alpha+1 == beta && t.safelyAbove(depth, beta, ply) {
		return beta
	}
	move, score := t.best(first, depth, alpha, beta, ply)
	if !t.Stopped() {
		t.table.Store(t.key, move, score, alpha, beta, depth, ply)
	}
	return score
}

// safelyAbove reports whether the side to move stands so well that its moves
// need no search: far above beta near the horizon, or above it even after a pass.
func (t *tree) safelyAbove(depth, beta, ply int) bool {
	surplus := t.estimate() - beta
	switch {
	case surplus < 0 || beta < -search.Decided || !t.selective() || t.pressed():
		return false
	case depth <= 3 && surplus >= plyMargin*depth:
		return true
	case depth < 2:
		return false
	}
	t.pass()
	defer t.pass()
	return -t.value(depth-3, -beta, 1-beta, ply+1) >= beta
}

// best searches the moves of a position, and gives the later ones a shallower look first.
func (t *tree) best(first, depth, alpha, beta, ply int) (bestMove, bestScore int) {
	candidates := t.candidates()
	moves, ranks := t.list(&candidates, first)
	defer t.drop(moves)
	bestScore = -search.Win
	for i := 0; i < len(moves) && bestScore < beta; i++ {
		if t.selective() && !t.pressed() && i >= narrowest+2*depth && (bestScore > -search.Decided || i >= widest) {
			break
		}
		move, floor := search.Pick(moves[i:], ranks[i:]), max(alpha, bestScore)
		score := floor + 1
		if less := bits.Len(uint(i)) * bits.Len(uint(depth)) / 4; less > 0 && depth > 1 && t.selective() {
			score = t.after(move, max(1, depth-less), floor, floor+1, ply)
		}
		if score > floor && i > 0 && floor+1 < beta {
			score = t.after(move, depth, floor, floor+1, ply)
		}
		if score > floor {
			score = t.after(move, depth, floor, beta, ply)
		}
		if score > bestScore {
			bestMove, bestScore = move, score
		}
	}
	return bestMove, bestScore
}

// list pushes a set's squares and their ranks, of which first has the highest. The caller must drop them.
func (t *tree) list(s *set, first int) ([]int, []int32) {
	start := len(t.moves)
	t.moves = s.appendTo(t.moves)
	for _, square := range t.moves[start:] {
		rank := t.appeal(square)
		if square == first {
			rank = math.MaxInt32
		}
		t.ranks = append(t.ranks, rank)
	}
	return t.moves[start:], t.ranks[start:]
}

func (t *tree) drop(moves []int) {
	start := len(t.moves) - len(moves)
	t.moves, t.ranks = t.moves[:start], t.ranks[:start]
}
