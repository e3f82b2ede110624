package line

import (
	"math/bits"

	"tictacssh/engine/bot/search"
)

// from returns the empty squares that make at least the given threat.
func (v *view) from(least threat) (s set) {
	for t := least; t < threats; t++ {
		if v.count[t] > 0 {
			s.add(&v.having[t])
		}
	}
	return s
}

// decided returns the score of a position whose threats leave no doubt, ply moves from the root.
func (b *board) decided(ply int) (int, bool) {
	own, other := &b.mover().count, &b.opponent().count
	switch {
	case own[wins] > 0:
		return search.Win - ply - 1, true
	case other[wins] > 1:
		return ply + 2 - search.Win, true
	case other[wins] == 0 && own[unstoppable] > 0:
		return search.Win - ply - 3, true
	}
	return 0, int(min(own[useless], other[useless])) == b.empties
}

// pressed reports whether the side to move faces a four or an open three.
func (b *board) pressed() bool {
	return b.opponent().count[wins]+b.opponent().count[unstoppable] > 0
}

// candidates returns every move that can matter. Against a four that is the block, and against an open three
// the blocks and one's own fours. Otherwise it is any square that either side can use, for a mark never hurts,
// though on a large board only those near the play.
func (b *board) candidates() set {
	own, other := b.mover(), b.opponent()
	if other.count[wins] > 0 {
		return other.having[wins]
	}
	if other.count[unstoppable] == 0 {
		least := faint
		if b.selective() && own.count[quiet]+other.count[quiet] > 8 {
			least = quiet
		}
		s, theirs := own.from(least), other.from(least)
		s.add(&theirs)
		return s
	}
	s, danger := own.from(makesFour), other.having[unstoppable].first()
	s.put(danger)
	b.addPartners(&s, other, danger, four)
	return s
}

// threatening returns the moves that make a four or, if least allows, threaten to make an unstoppable one.
func (b *board) threatening(least threat) set {
	own := b.mover()
	s := own.from(least)
	if least == makesFour {
		return s
	}
	// A closed three is such a threat where its four would cross another.
	var buffer [32]int
	fours := own.from(makesFour)
	for _, square := range fours.appendTo(buffer[:0]) {
		b.addPartners(&s, own, square, three)
	}
	if b.pressed() {
		for row, defences := range b.candidates() {
			s[row] &= defences
		}
	}
	return s
}

// addPartners adds the empty squares that are in line with one, in a direction where both make at least some shape.
func (b *board) addPartners(s *set, v *view, square int, least shape) {
	for direction, step := range &steps {
		if v.patterns[square].along(direction) < least {
			continue
		}
		track, at := locate(square, direction)
		for near := b.reach(v.blocked[direction][track], at) &^ v.own[direction][track]; near != 0; near &= near - 1 {
			if partner := square + (bits.TrailingZeros64(near)-at)*step; v.patterns[partner].along(direction) >= least {
				s.put(partner)
			}
		}
	}
}

// appeal is how good a move looks, for what it builds and what it spoils.
func (b *board) appeal(square int) int32 {
	return 3*int32(b.rating(b.mover(), square).worth) + 2*int32(b.rating(b.opponent(), square).worth)
}

// estimate scores a position for the side to move, whose shapes count for more because it can use them first.
func (b *board) estimate() int {
	return max(-search.Decided, min(search.Decided, turnWorth+b.mover().worth*23/20-b.opponent().worth))
}
