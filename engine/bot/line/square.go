package line

import (
	"math/bits"

	"tictacssh/engine"
)

// MaxSide is the longest side of a board here: one more than the rules allow, for Gomocup plays on 20x20.
const MaxSide = 20

// A square is an engine.Move. Arrays by square are larger than any board, so that a mask spares the bounds check.
const (
	squares  = 512
	noSquare = squares - 1
)

// set is a set of squares.
type set [7]uint64

func (s *set) add(other *set) {
	// Written out, as the compiler unrolls no loop.
	s[0], s[1], s[2], s[3] = s[0]|other[0], s[1]|other[1], s[2]|other[2], s[3]|other[3]
	s[4], s[5], s[6] = s[4]|other[4], s[5]|other[5], s[6]|other[6]
}

func (s *set) keep(other *set) {
	for i := range s {
		s[i] &= other[i]
	}
}

func (s *set) flip(square int) { s[square>>6] ^= 1 << (square & 63) }

func (s *set) put(square int) { s[square>>6] |= 1 << (square & 63) }

func (s *set) has(square int) bool { return s[square>>6]>>(square&63)&1 != 0 }

func (s *set) any() bool { return s[0]|s[1]|s[2]|s[3]|s[4]|s[5]|s[6] != 0 }

func (s *set) count() (count int) {
	for _, word := range s {
		count += bits.OnesCount64(word)
	}
	return count
}

// all visits the members in order.
func (s *set) all(visit func(square int) bool) {
	for i, word := range s {
		for ; word != 0; word &= word - 1 {
			if !visit(i<<6 | bits.TrailingZeros64(word)) {
				return
			}
		}
	}
}

// first returns the least member, or noSquare.
func (s *set) first() int {
	for square := range s.all {
		return square
	}
	return noSquare
}

// track is a row, a column or a diagonal, with two bits for each square: one for the mark of each side.
// Off the board both are set.
type track uint64

const (
	margin = 6                  // squares before the first of a track
	evens  = 0x5555555555555555 // the low bit of every square
	tracks = 64                 // more than any direction has
)

// split returns, in each square's low bit, the marks of a side and the squares that are closed to it.
func (t track) split(side engine.Side) (own, blocked uint64) {
	blocked = uint64(t) >> (side&1 ^ 1) & evens
	return uint64(t) >> (side & 1) & evens &^ blocked, blocked
}

// around returns the low bit of each empty square within some steps of one, which it leaves out.
func (t track) around(at, steps int) uint64 {
	upTo, below := uint64(4)<<(2*min(31, at+steps)&63)-1, uint64(1)<<(2*max(0, at-steps)&63)-1
	return ^uint64(t|t>>1) & evens & upTo &^ below &^ (1 << (2 * at & 63))
}

// place is a square's column and row.
type place struct{ column, row uint8 }

// on returns which track a place lies on in a direction, and where along it.
func (p place) on(direction int) (number, at int) {
	column, row := int(p.column), int(p.row)
	switch direction {
	case 0:
		return row, column + margin
	case 1:
		return column, row + margin
	case 2:
		return column - row + MaxSide, row + margin
	}
	return column + row, row + margin
}

// offsetWidth is the width of a table by the offset of one place from another.
const offsetWidth = 2*MaxSide - 1

// spread numbers places so that the difference of two tells their offset.
func (p place) spread() int { return int(p.row)*offsetWidth + int(p.column) }

// inLine reports whether two places share a track, within some steps.
func (p place) inLine(other place, steps int) bool {
	across, down := distance(p.column, other.column), distance(p.row, other.row)
	return p.steps(other) <= steps && (across == 0 || down == 0 || across == down)
}

func distance(a, b uint8) int { return int(max(a, b) - min(a, b)) }

// steps returns how many steps apart two places are, where a step may be diagonal.
func (p place) steps(other place) int {
	return max(distance(p.column, other.column), distance(p.row, other.row))
}
