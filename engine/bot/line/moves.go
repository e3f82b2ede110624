package line

import (
	"math/bits"

	"tictacssh/engine"
	"tictacssh/engine/bot/search"
)

// from returns the empty squares that make at least the given threat.
func (v *view) from(least threat) (s set) {
	for t := least; t < threats; t++ {
		s.add(&v[t])
	}
	return s
}

// quickWin returns the squares that win by force whatever else is on the board, and in how many plies, or else 0.
func (b *board) quickWin() (moves *set, plies int) {
	own, other := b.mover(), b.opponent()
	switch {
	case own[wins].any():
		return &own[wins], 1
	case own[unstoppable].any() && !other[wins].any():
		return &own[unstoppable], 3
	case own[makesFourThree].any():
		moves = &own[makesFourThree]
	case own[makesTwoThrees].any():
		moves = &own[makesTwoThrees]
	default:
		return nil, 0
	}
	if fours := other.from(makesFour); fours.any() { // one of them might gain the time to defend
		return nil, 0
	}
	return moves, 5
}

// decided returns the score of a position whose threats leave no doubt.
func (b *board) decided() (int, bool) {
	if _, plies := b.quickWin(); plies > 0 {
		return search.Win - b.ply - plies, true
	}
	own, other := b.mover(), b.opponent()
	if other[wins].any() {
		return b.ply + 2 - search.Win, other[wins].count() > 1
	}
	return 0, own[useless][0] == b.empty[0] && own[useless] == b.empty && other[useless] == b.empty
}

// pressed reports whether the side to move faces a four or an open three.
func (b *board) pressed() bool { return b.opponent()[wins].any() || b.opponent()[unstoppable].any() }

// candidates returns every move that can matter. Against a four that is the block, and against an open three
// the blocks and one's own fours. Otherwise it is any square that either side can use, for a mark never hurts,
// though on a large board only those near the play.
func (b *board) candidates() set {
	own, other := b.mover(), b.opponent()
	if other[wins].any() {
		return other[wins]
	}
	if other[unstoppable].any() {
		s, blocks := own.from(makesFour), b.blocks()
		s.add(&blocks)
		return s
	}
	s, theirs := own.from(quiet), other.from(quiet)
	if s.add(&theirs); !b.selective() || s.count() <= 8 {
		s.add(&own[faint])
		s.add(&other[faint])
	}
	return s
}

// blocks returns the squares that spoil every unstoppable four of the opponent's.
func (b *board) blocks() set {
	blocks := b.empty
	for danger := range b.opponent()[unstoppable].all {
		var spoilers set
		spoilers.put(danger)
		for direction, step := range b.steps {
			if !b.makes(b.turn^1, danger, direction, four) {
				continue
			}
			t, at := b.track(danger, direction)
			for _, completers := b.read(t, at, b.turn^1); completers != 0; completers &= completers - 1 {
				spoilers.put(danger + (bits.TrailingZeros64(completers)>>1-at)*step)
			}
		}
		blocks.keep(&spoilers)
	}
	return blocks
}

// threatening returns the moves that make a four, or threaten to make an unstoppable one.
func (b *board) threatening() set {
	s, fours := b.mover().from(makesThree), b.mover().from(makesFour)
	// A closed three is such a threat where its four would cross another.
	for square := range fours.all {
		for direction, step := range b.steps {
			t, at := b.track(square, direction)
			for near := t.around(at, b.length-1); near != 0 && b.makes(b.turn, square, direction, three); near &= near - 1 {
				if partner := square + (bits.TrailingZeros64(near)>>1-at)*step; b.makes(b.turn, partner, direction, three) {
					s.put(partner)
				}
			}
		}
	}
	if b.pressed() {
		defences := b.candidates()
		s.keep(&defences)
	}
	return s
}

// makes reports whether a side would make at least some shape on an empty square.
func (b *board) makes(side engine.Side, square, direction int, least shape) bool {
	return kindsOf(b.cells[square].Row(direction))[side&1].shape() >= least
}
