package line

import (
	"math/bits"

	"tictacssh/engine"
)

// A square is row*stride + column, whatever the size of the board, so that each row is one word of a set.
const (
	stride  = 32
	squares = engine.MaxSide * stride
	margin  = engine.MaxSide // blocked bits before the first square of a track
)

// steps lead to the next square across, down and along the two diagonals.
var steps = [4]int{1, stride, stride + 1, stride - 1}

// locate returns which track, meaning row, column or diagonal, a square lies on, and its bit there.
func locate(square, direction int) (track, bit int) {
	column, row := square%stride, square/stride
	switch direction {
	case 0:
		return row, column + margin
	case 1:
		return column, row + margin
	case 2:
		return column - row + engine.MaxSide, row + margin
	}
	return column + row, row + margin
}

// set is a set of squares, a word for each row.
type set [engine.MaxSide]uint32

func (s *set) add(other *set) {
	for row := range s {
		s[row] |= other[row]
	}
}

func (s *set) put(square int) { s[square/stride] |= 1 << (square % stride) }

func (s *set) appendTo(list []int) []int {
	for row, columns := range s {
		for ; columns != 0; columns &= columns - 1 {
			list = append(list, row*stride+bits.TrailingZeros32(columns))
		}
	}
	return list
}

// first returns a member of a set that has one.
func (s *set) first() int {
	row := 0
	for s[row] == 0 {
		row++
	}
	return row*stride + bits.TrailingZeros32(s[row])
}
