package line

import "tictacssh/engine/bot/search"

const (
	anyPlies = squares            // the depth of a table entry that no number of plies would change
	huntKey  = 0x3c6ef372fe94f82b // keeps a hunt's entries apart from those of alpha-beta
)

// hunt is a search for a win by fours and threes alone. It prunes nothing, so a win is certain.
type hunt struct {
	*tree
	patience float64 // the share of the search's time at which it gives up
	cutOff   bool    // it met a limit, so more plies or time might find a win
}

// quickestForcing returns the move of the quickest win by threats for the side to move,
// if there is one of at most some plies. It sees a win within three plies even with no time.
func (t *tree) quickestForcing(most int, patience float64) (move int, won bool) {
	for plies := 3; plies <= min(most, maxPly); plies += 2 {
		h := hunt{tree: t, patience: patience}
		if move, won = h.forces(plies); won || !h.cutOff || h.exhausted() {
			break
		}
	}
	return move, won
}

func (h *hunt) exhausted() bool { return h.Spent >= h.patience }

// forces returns a move with which the side to move is certain to win within some plies.
func (h *hunt) forces(plies int) (move int, won bool) {
	if moves, needed := h.quickWin(); needed > 0 {
		h.cutOff = h.cutOff || needed > plies
		return moves.first(), needed <= plies
	}
	if _, over := h.decided(); over {
		return 0, false
	}
	options, shortest := h.opponent()[wins], 3
	if !options.any() {
		options, shortest = h.threatening(), 5
	}
	if !options.any() {
		return 0, false
	}
	if plies < shortest || h.exhausted() {
		h.cutOff = true
		return 0, false
	}
	key := h.key ^ huntKey
	if entry, found := h.table.Find(key); found {
		if score, settled := entry.Settles(0, 1, plies, 0); settled && search.Win-score <= plies {
			return int(entry.Move), true
		} else if settled && score <= 0 {
			h.cutOff = h.cutOff || entry.Depth < anyPlies
			return 0, false
		}
	}
	earlier := h.cutOff
	h.cutOff = false
	move, won = h.find(&options, func() bool { return !h.Stopped() && h.helpless(plies-1) })
	switch {
	case won:
		h.table.Store(key, move, search.Win-plies, 0, 1, 0, 0)
	case h.exhausted():
		h.cutOff = true
	case h.cutOff:
		h.table.Store(key, 0, 0, 0, 1, plies, 0)
	default:
		h.table.Store(key, 0, 0, 0, 1, anyPlies, 0)
	}
	h.cutOff = h.cutOff || earlier
	return move, won
}

// helpless reports whether the side to move is under threat, and loses to more threats whatever it does.
func (h *hunt) helpless(plies int) bool {
	if score, over := h.decided(); over {
		return score < 0
	}
	if !h.pressed() {
		return false
	}
	if plies < 4 && !h.opponent()[wins].any() { // an open three needs so many, even if nothing blocks it
		h.cutOff = true
		return false
	}
	defences := h.candidates()
	_, saved := h.find(&defences, func() bool {
		_, lost := h.forces(plies - 1)
		return !lost
	})
	return !saved
}

// find plays the moves of a set, the most promising first, until one passes a test.
func (t *tree) find(s *set, test func() bool) (move int, found bool) {
	moves := t.list(s)
	for i := 0; i < len(moves) && !found; i++ {
		move = search.Pick(moves[i:]).Move()
		t.play(move)
		t.Count()
		found = test()
		t.undo()
	}
	t.drop(moves)
	return move, found
}

// winByFours returns the score of a win by fours alone for the side to move, or 0 if a quick look finds none.
// It tries only fours that build something, each in line with the one before, until the count of nodes reaches limit.
func (t *tree) winByFours(previous, limit int) int {
	options := t.mover().from(makesFourAndMore)
	if forced := &t.opponent()[wins]; forced.any() {
		options, previous = t.mover().from(makesFour), noSquare
		options.keep(forced)
	}
	for square := range options.all {
		if t.Nodes >= limit || t.ply+2 > maxPly {
			break
		}
		if previous != noSquare && !t.places[square].inLine(t.places[previous], t.length-1) {
			continue
		}
		t.Count()
		t.play(square)
		t.play(t.opponent()[wins].first())
		score, over := t.decided()
		if !over {
			score = t.winByFours(square, limit)
		}
		t.undo()
		t.undo()
		if score > 0 {
			return score
		}
	}
	return 0
}
