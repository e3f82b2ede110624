package ultimate

import (
	"math/bits"

	"tictacssh/engine"
	"tictacssh/engine/bot/search"
)

const maxMoves = engine.Boards * engine.Boards

// frame is a position on the line being searched.
type frame struct {
	node
	moves [maxMoves]search.Ranked
}

// tree is one alpha-beta search.
type tree struct {
	frames [maxMoves + 1]frame // by ply
	search.Meter
	net      *Network
	table    search.Table
	contempt int    // what a draw costs the first player
	salt     uint64 // keeps apart the table's scores under different contempts
	history  history
}

func newTree(net *Network, b Board, means search.Means) *tree {
	t := &tree{Meter: search.NewMeter(means, 1000), net: net, table: means.Table, contempt: means.Contempt * int(b.turn.Cell())}
	t.salt = search.Mix(uint64(t.contempt))
	t.frames[0].node = newNode(b)
	return t
}

// draw scores a draw for a side.
func (t *tree) draw(side engine.Side) int { return -t.contempt * int(side.Cell()) }

// glance makes a move that does not win at once, and scores it for its player without a search.
// It reports whether that score is final.
func (t *tree) glance(move Move, ply int) (score int, final bool) {
	n, next := &t.frames[ply], &t.frames[ply+1]
	next.follow(&n.node, move)
	switch {
	case t.Count() || next.playable == 0 || !next.canWin(engine.First) && !next.canWin(engine.Second):
		return t.draw(n.turn), true
	case next.playable&next.deciders(next.turn) != 0:
		return ply + 2 - search.Win, true
	}
	lead, drawn := t.net.judge(&next.node)
	return int(max(0, min(1, drawn))*float32(t.draw(n.turn))) - search.Estimate(lead), false
}

// after scores a move that does not win at once, for its player. It is exact if depth reaches the count of free fields.
func (t *tree) after(move Move, depth, alpha, beta, ply int) int {
	score, final := t.glance(move, ply)
	if final {
		return score
	}
	return t.deepen(score, depth, alpha, beta, ply)
}

// scout tells whether a move beats alpha. The later it comes and the worse it looks, the shallower its first search.
func (t *tree) scout(move Move, place, depth, alpha, ply int) int {
	estimate, final := t.glance(move, ply)
	if final {
		return estimate
	}
	if depth >= 3 && depth < t.frames[ply].left && alpha > -search.Decided {
		late := search.Log(place) * search.Log(depth) * lateCost / 256
		less := (lessBase + late + max(-256, min(768, (alpha-estimate)*gapCost/16))) / 256
		if less > 0 {
			if score := t.deepen(estimate, depth-less, alpha, alpha+1, ply); score <= alpha {
				return score
			}
		}
	}
	return t.deepen(estimate, depth, alpha, alpha+1, ply)
}

// deepen searches the move that glance has just made and estimated.
func (t *tree) deepen(estimate, depth, alpha, beta, ply int) int {
	n, next := &t.frames[ply], &t.frames[ply+1]
	if next.options() <= 1 { // a forced move costs no depth
		depth++
	}
	switch draw := t.draw(n.turn); {
	case draw <= alpha && !next.canWin(n.turn), draw >= beta && !next.canWin(next.turn):
		return draw
	case depth <= 1:
		return estimate
	case depth <= min(shallow, next.left) && alpha+1 == beta && !search.IsDecided(alpha):
		if most := estimate + belowBase + belowPly*depth; most <= alpha {
			return most
		}
		if least := estimate - aboveBase - abovePly*depth; least >= beta {
			return least
		}
	}
	return -t.value(depth-1, -beta, -alpha, ply+1)
}

// value scores a position for the side to move, who cannot win at once.
func (t *tree) value(depth, alpha, beta, ply int) int {
	n := &t.frames[ply]
	key, first, tabled := uint64(0), -1, depth > untabled
	if tabled {
		key = n.key() ^ t.salt
		if entry, found := t.table.Find(key); found {
			if score, settled := entry.Settles(alpha, beta, depth, ply); settled {
				return score
			}
			first = int(entry.Move)
		}
	}
	moves := t.list(first, ply)
	best, bestMove := -search.Win, 0
	for place := 0; place < len(moves) && best < beta; place++ {
		move, floor := search.Pick(moves[place:]).Move(), max(alpha, best)
		score, scouted := floor+1, place > 0 && depth > 1
		if scouted {
			score = t.scout(move, place, depth, floor, ply)
		}
		if !scouted || floor < score && score < beta {
			score = t.after(move, depth, floor, beta, ply)
		}
		if score > best {
			best, bestMove = score, move
		}
		if score >= beta {
			t.history.learn(&n.node, move, moves[:place])
		}
	}
	if tabled && !t.Stopped() {
		t.table.Store(key, bestMove, best, alpha, beta, depth, ply)
	}
	return best
}

// list ranks the moves, first highest.
func (t *tree) list(first Move, ply int) []search.Ranked {
	n := &t.frames[ply]
	moves := n.moves[:0]
	for boards := n.playable; boards != 0; boards &= boards - 1 {
		board := bits.TrailingZeros16(boards)
		for free := n.free[board]; free != 0; free &= free - 1 {
			move := board<<4 | bits.TrailingZeros16(free)
			rank := t.history.rank(&n.node, move)
			if move == first {
				rank = 1 << 21
			}
			moves = append(moves, search.Rank(move, rank))
		}
	}
	return moves
}
