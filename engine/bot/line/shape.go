package line

import (
	"math/bits"
	"sync"
)

// shape is what a mark on a square would make along one direction. The names are those of five in a
// row: whatever the length of the line, a four lacks one mark. An open shape can grow at both ends.
type shape uint8

const (
	dead shape = iota // no room for a line
	one
	openOne
	two
	openTwo
	three
	openThree
	four
	openFour // two squares complete it
	five
)

// shapeOf reads the 2*length-1 squares around a mark, as bits. Blocked squares are the opponent's or off the board.
func shapeOf(own, blocked uint64, length int) shape {
	own |= 1 << (length - 1)
	window, fewest, open := uint64(1)<<length-1, length, false
	var completers uint64
	previous := length // what the window before lacked
	for start := range length {
		lacks := length
		if blocked&(window<<start) == 0 {
			lacks -= bits.OnesCount64(own & (window << start))
		}
		if lacks < fewest {
			fewest, open = lacks, false
		}
		// Two neighbouring windows that hold the same marks leave both ends free.
		if max(lacks, previous) == fewest && own>>(start+length-1)&1 == 0 {
			open = true
		}
		if lacks == 1 {
			completers |= window << start &^ own
		}
		previous = lacks
	}
	switch {
	case fewest == length:
		return dead
	case fewest == 0:
		return five
	case fewest == 1:
		open = bits.OnesCount64(completers) > 1
	case fewest > 4:
		fewest, open = 4, fewest < length-1
	}
	if open {
		return five + 1 - shape(2*fewest)
	}
	return five - shape(2*fewest)
}

// tabled is the length of line whose shapes are looked up, by own<<9 | blocked, and not worked out.
const tabled = 5

var shapeTable = sync.OnceValue(func() *[1 << 18]shape {
	var table [1 << 18]shape
	for i := range uint64(len(table)) {
		if own, blocked := i>>9, i&511; own&blocked == 0 {
			table[i] = shapeOf(own, blocked, tabled)
		}
	}
	return &table
})
