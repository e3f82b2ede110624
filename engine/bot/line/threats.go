package line

import "tictacssh/engine/bot/search"

// anyPlies is the depth of a table entry that no number of plies would change.
const anyPlies = squares

// hunt is a search for a win by threats alone.
type hunt struct {
	least     threat  // makesFour for fours alone, makesThree for threes too
	allowance int     // the count of nodes at which it gives up
	patience  float64 // and the share of time
	cutOff    bool    // it met a limit, so more plies or effort might find a win
}

func (t *tree) exhausted() bool { return t.Nodes > t.allowance || t.Spent >= t.patience }

// quickestForcing returns the move and the plies of the quickest win by fours and threes
// for the side to move, or 0 plies. It sees a win within three plies even with no time.
func (t *tree) quickestForcing(allowance int, patience float64) (move, plies int) {
	for plies = 3; ; plies += 2 {
		t.hunt = hunt{least: makesThree, allowance: allowance, patience: patience}
		if move, won := t.forces(plies); won {
			return move, plies
		}
		if !t.cutOff || t.exhausted() {
			return 0, 0
		}
	}
}

// forces returns a move with which the side to move is certain to win within some plies.
func (t *tree) forces(plies int) (move int, won bool) {
	if score, over := t.decided(0); over {
		if score <= 0 {
			return 0, false
		}
		t.cutOff = t.cutOff || search.Win-score > plies
		return t.finisher(), search.Win-score <= plies
	}
	options, shortest := t.threatening(t.least), 5
	if t.opponent().count[wins] > 0 {
		options, shortest = t.opponent().having[wins], 3
	}
	if options == (set{}) {
		return 0, false
	}
	if plies < shortest || t.exhausted() {
		t.cutOff = true
		return 0, false
	}
	key := t.key ^ search.Mix(uint64(t.least)<<32)
	if entry, found := t.table.Find(key); found {
		if score, settled := entry.Settles(0, 1, plies, 0); settled && search.Win-score <= plies {
			return int(entry.Move), true
		} else if settled && score <= 0 {
			t.cutOff = t.cutOff || entry.Depth < anyPlies
			return 0, false
		}
	}
	earlier := t.cutOff
	t.cutOff = false
	moves, ranks := t.list(&options, -1)
	for i := 0; i < len(moves) && !won; i++ {
		move = search.Pick(moves[i:], ranks[i:])
		t.play(move)
		won = !t.Count() && t.helpless(plies-1)
		t.undo(move)
	}
	t.drop(moves)
	switch {
	case won:
		t.table.Store(key, move, search.Win-plies, 0, 1, 0, 0)
	case t.exhausted():
		t.cutOff = true
	case t.cutOff:
		t.table.Store(key, 0, 0, 0, 1, plies, 0)
	default:
		t.table.Store(key, 0, 0, 0, 1, anyPlies, 0)
	}
	t.cutOff = t.cutOff || earlier
	return move, won
}

// helpless reports whether the side to move is under threat, and loses to more threats whatever it does.
func (t *tree) helpless(plies int) bool {
	if score, over := t.decided(0); over {
		return score < 0
	}
	if t.opponent().count[wins] == 0 && (t.least == makesFour || !t.pressed()) {
		return false
	}
	defences := t.candidates()
	moves, ranks := t.list(&defences, -1)
	lost := true
	for i := 0; i < len(moves) && lost; i++ {
		move := search.Pick(moves[i:], ranks[i:])
		t.play(move)
		t.Count()
		_, lost = t.forces(plies - 1)
		t.undo(move)
	}
	t.drop(moves)
	return lost
}

// finisher returns the winning move of a position that is decided for the side to move.
func (b *board) finisher() int {
	if b.mover().count[wins] > 0 {
		return b.mover().having[wins].first()
	}
	return b.mover().having[unstoppable].first()
}
