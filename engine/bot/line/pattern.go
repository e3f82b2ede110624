package line

import (
	"sync"

	"tictacssh/engine"
	"tictacssh/engine/bot/network"
)

// threat is what a mark on a square would force.
type threat uint8

const (
	useless threat = iota // it can be part of no line
	faint                 // only of lines that have hardly begun
	quiet
	makesThree // an open one
	makesTwoThrees
	makesFour
	makesFourAndMore // and builds on another direction
	makesFourThree
	unstoppable // an open four, or two fours
	wins
	threats
)

// patterns tells a square's threats from its four pairs.
type patterns struct {
	shapes  [1 << 13]uint32 // by pair: the first side's shape, and 16 bits up the second's
	threats [1 << 16]threat // by a side's four shapes, 4 bits each
}

var patternTable = sync.OnceValue(func() *patterns {
	t := new(patterns)
	for p := range pair(Kinds * Kinds) {
		t.shapes[p] = uint32(kindsOf(p)[0].shape()) | uint32(kindsOf(p)[1].shape())<<16
	}
	for i := range t.threats {
		t.threats[i] = threatOf(uint16(i))
	}
	return t
})

// both is the threat of each side, a byte each.
type both uint16

func (b both) of(side engine.Side) threat { return threat(b >> (8 * (side & 1))) }

func (t *patterns) threatsOf(c network.Cell) both {
	const last = network.Cell(len(t.shapes) - 1)
	shapes := t.shapes[c&last] | t.shapes[c>>16&last]<<4 | t.shapes[c>>32&last]<<8 | t.shapes[c>>48&last]<<12
	return both(t.threats[uint16(shapes)]) | both(t.threats[shapes>>16])<<8
}

func threatOf(shapes uint16) threat {
	var count [16]int
	for direction := range 4 {
		count[shapes>>(4*direction)&15]++
	}
	switch promising := count[openTwo] + count[three]; {
	case count[five] > 0:
		return wins
	case count[openFour] > 0 || count[four] > 1:
		return unstoppable
	case count[four] > 0 && count[openThree] > 0:
		return makesFourThree
	case count[four] > 0 && promising > 0:
		return makesFourAndMore
	case count[four] > 0:
		return makesFour
	case count[openThree] > 1:
		return makesTwoThrees
	case count[openThree] > 0:
		return makesThree
	case promising > 0 || count[two] > 1:
		return quiet
	case count[dead] < 4:
		return faint
	}
	return useless
}
