package line

import (
	"tictacssh/engine/bot/search"
)

const (
	maxPly    = 96
	onePly    = 16 // depths are in parts of a ply, so that a move can cost more or less than one
	fullWidth = 25 // with this many empty squares or fewer nothing is pruned

	// likelyWin scores a position in which every plausible defence loses, but others have not been tried.
	likelyWin = 2 * maxEstimate
)

// tree is one search.
type tree struct {
	*board
	search.Meter
	rater
	table   search.Table
	moves   []search.Ranked   // a stack of the move lists of the line being searched
	killers [maxPly + 1]int   // by ply, the last move that refuted
	history [2][squares]int32 // by side, how often a move has refuted of late
}

// selective reports whether too many squares are empty to try them all and prove the result.
func (b *board) selective() bool { return b.empties > fullWidth }

// after scores a move for its player, with depth left for the reply.
func (t *tree) after(move, depth, alpha, beta int) int {
	if t.Count() {
		return 0
	}
	t.play(move)
	score := -t.value(depth, -beta, -alpha)
	t.undo()
	return score
}

// value scores the position for the side to move. Blocking a four costs no depth.
func (t *tree) value(depth, alpha, beta int) int {
	if score, over := t.decided(); over {
		return score
	}
	if t.ply >= maxPly {
		return t.estimate()
	}
	if forced := &t.opponent()[wins]; forced.any() {
		return t.after(forced.first(), depth, alpha, beta)
	}
	pressed := t.pressed()
	if depth <= 0 && (!pressed || depth <= -pressedFloor) {
		return t.horizon(t.estimate(), beta)
	}
	depth = min(depth, t.empties*onePly)
	entry, found := t.table.Find(t.key)
	if score, settled := entry.Settles(alpha, beta, depth, t.ply); found && settled {
		return score
	}
	first, estimate := noSquare, t.estimate()
	if found {
		first, estimate = int(entry.Move), entry.Refine(estimate)
	}
	if alpha+1 == beta && !pressed && t.selective() && max(beta, -beta) < maxEstimate {
		if score, settled := t.shortcut(estimate, depth, beta); settled {
			return score
		}
	}
	if first == noSquare && depth >= 4*onePly && t.selective() {
		depth -= unknownCost // it was not worth a search before
	}
	move, score := t.best(first, estimate, depth, alpha, beta)
	if !t.Stopped() {
		t.table.Store(t.key, move, score, alpha, beta, depth, t.ply)
	}
	return score
}

// horizon returns the estimate, unless it is too low and the side to move wins by fours.
func (t *tree) horizon(estimate, beta int) int {
	if estimate < beta {
		if score := t.winByFours(noSquare, t.Nodes+foursNodes); score > 0 {
			return score
		}
	}
	return estimate
}

// shortcut settles a position whose moves need no search: one that stands far
// from beta for the depth that is left, or above it even after a pass.
func (t *tree) shortcut(estimate, depth, beta int) (int, bool) {
	switch surplus := estimate - beta; {
	case surplus >= scaled(aboveBase, abovePly, depth):
		return (estimate + beta) / 2, true
	case -surplus > scaled(belowBase, belowPly, depth):
		return t.horizon(estimate, beta), true
	case surplus < 0 || depth < 2*onePly || t.square == noSquare:
		return 0, false
	}
	t.pass()
	defer t.undo()
	return beta, -t.value(depth-scaled(passBase, passPly, depth), -beta, 1-beta) >= beta
}

// best searches the moves of a position, starting with first unless that is noSquare.
// If none beats alpha, it returns first again.
func (t *tree) best(first, estimate, depth, alpha, beta int) (bestMove, bestScore int) {
	bestMove, bestScore = first, -search.Win
	pressed, tried := t.pressed(), 0
	if first != noSquare {
		if bestScore, tried = t.after(first, depth-t.cost(first, pressed), alpha, beta), 1; bestScore >= beta {
			t.learn(first, nil, depth)
			return first, bestScore
		}
	}
	candidates := t.candidates()
	if first != noSquare && candidates.has(first) {
		candidates.flip(first)
	}
	moves := t.list(&candidates)
	defer t.drop(moves)
	if len(moves)+tried == 0 {
		return noSquare, t.ply + 4 - search.Win // nothing stops an open four
	}
	for i := range moves {
		ranked, floor, place := search.Pick(moves[i:]), max(alpha, bestScore), tried+i
		move, gap := ranked.Move(), moves[0].Rank()-ranked.Rank()
		if place > 0 && t.selective() && !pressed {
			losing := bestScore <= maxPly-likelyWin
			if losing && 16*place >= scaled(lostBase, lostPly, depth) {
				return bestMove, max(bestScore, t.ply-likelyWin)
			}
			if !losing && (16*place >= scaled(countBase, countPly, depth) || gap > scaled(gapBase, gapPly, depth)) {
				break
			}
			futile := floor < maxEstimate && estimate+scaled(futileBase, futilePly, depth) <= floor
			if !losing && futile && t.threat(t.turn, move) < makesThree {
				continue
			}
		}
		left, score := depth-t.cost(move, pressed), floor+1
		if place > 0 {
			score = t.scout(move, left, t.reduction(place, gap, depth, alpha+1 < beta), floor)
		}
		if place == 0 || floor < score && score < beta {
			score = t.after(move, left, floor, beta)
		}
		if bestScore = max(bestScore, score); score > floor {
			bestMove = move
		}
		if score >= beta {
			t.learn(move, moves[:i], depth)
			break
		}
	}
	return bestMove, bestScore
}

// cost returns the depth that a move uses up.
func (t *tree) cost(move int, pressed bool) int {
	switch {
	case !t.selective():
		return onePly
	case t.threat(t.turn, move) >= makesFour:
		return fourCost
	case pressed:
		return pressedCost
	}
	return onePly
}

// reduction returns how much shallower a move's first search is, for its place and its gap in appeal from the best.
func (t *tree) reduction(place, gap, depth int, principal bool) int {
	if !t.selective() {
		return 0
	}
	less := search.Log(place)*search.Log(max(0, depth/onePly))*lateCost/1024 + gap*gapCost/256
	if principal {
		less -= principalCredit
	}
	return less
}

// scout tells whether a move beats alpha, by a shallower search first.
func (t *tree) scout(move, depth, less, alpha int) int {
	if less >= onePly/2 && depth > 0 {
		if score := t.after(move, max(0, depth-less), alpha, alpha+1); score <= alpha {
			return score
		}
	}
	return t.after(move, depth, alpha, alpha+1)
}

// learn credits a refutation, at the cost of the moves that were tried before it.
func (t *tree) learn(refutation int, failures []search.Ranked, depth int) {
	history, pace := &t.history[t.turn&1], int32(min(max(depth, onePly), 8*onePly))
	t.killers[t.ply] = refutation
	history[refutation] += (historyRank<<8 - history[refutation]) * pace >> 9
	for _, failure := range failures {
		history[failure.Move()] += (-historyRank<<8 - history[failure.Move()]) * pace >> 9
	}
}

// list pushes a set's squares, ranked. The caller must drop them.
func (t *tree) list(s *set) []search.Ranked {
	squares, appeals := t.rate(t.board, s)
	moves, history, killer := t.moves, &t.history[t.turn&1], t.killers[t.ply]
	for i, square := range squares {
		rank := appeals[i] + history[square&noSquare]>>8
		if int(square) == killer {
			rank += killerRank
		}
		moves = append(moves, search.Rank(int(square), rank))
	}
	t.moves = moves
	return moves[len(moves)-len(squares):]
}

func (t *tree) drop(moves []search.Ranked) { t.moves = t.moves[:len(t.moves)-len(moves)] }
