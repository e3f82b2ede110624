package line

import (
	"math/bits"
	"sync"

	"tictacssh/engine"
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

// Kind is a shape, and in how many ways it could become a line.
type Kind uint8

const (
	ways = 3 // counts of windows are told apart up to here

	// Kinds is how many there are.
	Kinds = int(five+1) * ways * ways
	// Blank is the kind of a direction with room to spare and no mark. The kinds below it have less room.
	Blank = Kind(openOne) * ways * ways
)

func (k Kind) shape() shape { return shape(k / (ways * ways)) }

// pair is the kinds of both sides along one direction, as a number below Kinds².
type pair = uint16

func pairOf(first, second Kind) pair { return pair(first)*pair(Kinds) + pair(second) }

func kindsOf(p pair) [2]Kind { return [2]Kind{Kind(p / pair(Kinds)), Kind(p % pair(Kinds))} }

// rules say what makes a line.
type rules struct {
	length int
	exact  bool // a longer line is none
}

func rulesOf(v engine.Variant) rules { return rules{v.Line, v.Game == engine.Swap2} }

// gaps returns the low bits of the empty squares in the window that starts at a square of a track,
// or false if the window can be no line for the side that sees the track so.
func (r rules) gaps(own, blocked uint64, start int) (uint64, bool) {
	window := evens & (uint64(1)<<(2*r.length) - 1) << (2 * start)
	flanks := (window<<2 | window>>2) &^ window
	return window &^ own, blocked&window == 0 && (!r.exact || own&flanks == 0)
}

// read returns what a side would make with a mark on a track, and the squares that would then complete a line.
func (r rules) read(t track, at int, side engine.Side) (kind Kind, completers uint64) {
	own, blocked := t.split(side)
	own |= 1 << (2 * at)
	var windows [MaxSide + 2]uint8 // by how many marks they lack
	fewest, open, previous := r.length, false, r.length
	for start := max(0, at-r.length+1); start <= at; start++ {
		lacks := r.length
		if gaps, live := r.gaps(own, blocked, start); live {
			lacks = bits.OnesCount64(gaps)
			if windows[lacks]++; lacks == 1 {
				completers |= gaps
			}
		}
		if lacks < fewest {
			fewest, open = lacks, false
		}
		// Two neighbouring windows that hold the same marks leave both ends free.
		if max(lacks, previous) == fewest && own>>(2*(start+r.length-1))&1 == 0 {
			open = true
		}
		previous = lacks
	}
	switch fewest {
	case r.length:
		return Kind(dead), 0
	case 0:
		return Kind(five) * ways * ways, 0
	case 1:
		open = bits.OnesCount64(completers) > 1
	}
	s, spare := five-shape(2*min(4, fewest)), windows[fewest]-1
	if open {
		s, spare = s+1, spare-1
	}
	if kind = Kind(s) * ways * ways; s > openOne {
		kind += Kind(min(ways-1, spare)*ways + min(ways-1, windows[fewest+1]))
	}
	return kind, completers
}

func (r rules) pairAt(t track, at int) pair {
	first, _ := r.read(t, at, engine.First)
	second, _ := r.read(t, at, engine.Second)
	return pairOf(first, second)
}

// reach returns how far along a track a mark can change a square's shapes.
func (r rules) reach() int {
	if r.exact {
		return r.length
	}
	return r.length - 1
}

// tabledReach is the greatest reach whose pairs are looked up, in up to 2 MB, and not worked out.
const tabledReach = 5

var pairTables sync.Map // of func() []pair, by rules

// pairTable returns the pair for each state of the squares within reach, without the middle one, or else nil.
func (r rules) pairTable() []pair {
	if r.reach() > tabledReach {
		return nil
	}
	build, _ := pairTables.LoadOrStore(r, sync.OnceValue(func() []pair {
		half := 2 * r.reach()
		table := make([]pair, 1<<(2*half))
		for i := range track(len(table)) {
			// Most states cannot occur, as the squares on the board lie together.
			t := i>>half<<(half+2) | i&(1<<half-1)
			if inside := 3 * (^(t & (t >> 1)) & evens & (1<<(2*half+2) - 1)); (inside+inside&-inside)&inside == 0 {
				table[i] = r.pairAt(t, r.reach())
			}
		}
		return table
	}))
	return build.(func() []pair)()
}
