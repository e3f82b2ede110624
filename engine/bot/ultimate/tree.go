package ultimate

import (
	"math/bits"

	"tictacssh/engine"
	"tictacssh/engine/bot/search"
)

const maxMoves = engine.Boards * engine.Boards

// An estimate is the chance of a win less that of a loss, times certain.
const (
	certain  = 4000
	lead     = 1600 // from which a side usually wins
	contempt = 800  // what a draw costs the side that searches, so that it keeps the game alive

	// Within shallow plies of the horizon, a move is taken at its estimate if that is out of the window by so much a ply.
	shallow    = 5
	belowAlpha = 125
	aboveBeta  = 250
)

// tree is one alpha-beta search.
type tree struct {
	search.Meter
	table   search.Table
	odds    *odds
	side    engine.Side // to move at the root
	history history
	nodes   [maxMoves]node           // by ply
	moves   [maxMoves][maxMoves]Move // by ply
}

// draw scores a draw for a side.
func (t *tree) draw(side engine.Side) int { return contempt * (2*int(side^t.side) - 1) }

// estimate scores a position for the side to move without a search.
func (t *tree) estimate(n *node) int {
	win, loss := t.odds.estimate(n)
	return int((certain*(win-loss) + float32(t.draw(n.turn))) / (1 + win + loss))
}

// after scores a move that does not win at once, for its player. It is exact if depth reaches n.left.
func (t *tree) after(n *node, move Move, depth, alpha, beta, ply int) int {
	next := &t.nodes[ply]
	next.follow(n, move)
	switch {
	case t.Count() || next.playable == 0:
		return t.draw(n.turn)
	case next.playable&next.deciders(next.turn) != 0:
		return ply + 2 - search.Win
	case depth <= 1:
		return -t.estimate(next)
	case depth <= min(shallow, next.left) && alpha+1 == beta && max(beta, -alpha) < search.Decided:
		score := -t.estimate(next)
		if most := score + belowAlpha*depth; most <= alpha {
			return most
		}
		if least := score - aboveBeta*depth; least >= beta {
			return least
		}
	}
	return -t.value(next, depth-1, -beta, -alpha, ply+1)
}

// value scores a position for the side to move, who cannot win at once.
func (t *tree) value(n *node, depth, alpha, beta, ply int) int {
	key, first, tabled := uint64(0), -1, depth > 1 // the last ply is quicker searched than looked up
	if tabled {
		key = n.key() ^ search.Mix(uint64(t.side)) // contempt makes scores depend on who searches
		if entry, found := t.table.Find(key); found {
			if score, settled := entry.Settles(alpha, beta, depth, ply); settled {
				return score
			}
			first = int(entry.Move)
		}
	}
	moves := n.Moves(t.moves[ply][:0])
	var ranks [maxMoves]int32
	for i, move := range moves {
		if ranks[i] = t.history.rank(n, move); move == first {
			ranks[i] = 1 << 30
		}
	}
	best, bestMove := -search.Win, 0
	for i := 0; i < len(moves) && best < beta; i++ {
		move, floor := search.Pick(moves[i:], ranks[i:]), max(alpha, best)
		score := floor + 1
		// The later a move and the deeper the search, the shallower its first look.
		if i > 0 && depth >= 3 && depth < n.left && best > -search.Decided {
			score = t.after(n, move, depth-max(1, bits.Len(uint(i*depth))-2), floor, floor+1, ply)
		}
		if score > floor && i > 0 && floor+1 < beta && depth > 1 {
			score = t.after(n, move, depth, floor, floor+1, ply)
		}
		if score > floor {
			score = t.after(n, move, depth, floor, beta, ply)
		}
		if score > best {
			best, bestMove = score, move
		}
		if score >= beta {
			t.history.learn(n, move, moves[:i])
		}
	}
	if tabled && !t.Stopped() {
		t.table.Store(key, bestMove, best, alpha, beta, depth, ply)
	}
	return best
}
