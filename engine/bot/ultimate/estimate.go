package ultimate

import (
	"math/bits"
	"sync"

	"tictacssh/engine"
)

// The weights of the estimate were tuned by self-play.
const (
	initiative = 1.15 // what being to move multiplies one's chances by
	freedom    = 1.5  // and a free move on top of that
	tempo      = 0.25 // how much of a board is one's own already when one can win it now
	hope       = 0.1  // the least weight of a board that can still be won
	drawish    = 0.2  // set against both sides' chances, so that two faint ones make an even game
)

// odds holds a weight for every state of a small board: from 0 if one side cannot win it to 1 if it has.
type odds [19683]float32

// ternary gives each set a number, such that own + 2*other numbers the states of a small board.
var ternary = func() (numbers [sets]uint16) {
	for set := 1; set < sets; set++ {
		numbers[set] = 3*numbers[set>>1] + uint16(set&1)
	}
	return numbers
}()

func state(own, other uint16) uint16 { return ternary[own&all] + 2*ternary[other&all] }

var smallOdds = sync.OnceValue(func() *odds {
	var o odds
	for own := all; own >= 0; own-- {
		for other := all; other >= 0; other-- {
			if own&other == 0 {
				o[state(uint16(own), uint16(other))] = o.chance(uint16(own), uint16(other))
			}
		}
	}
	for i, chance := range o {
		if chance > 0 {
			o[i] = hope + (1-hope)*chance*chance
		}
	}
	return &o
})

// chance works out how likely a small board is won, from the fuller states. Turns in one board need
// not alternate, so a coin decides who marks next, and another whether the best field or any.
func (o *odds) chance(own, other uint16) float32 {
	free := all &^ (own | other)
	switch {
	case hasLine[own]:
		return 1
	case hasLine[other] || free == 0:
		return 0
	}
	var sum, best, worst float32 = 0, 0, 1
	fields := members[free][:bits.OnesCount16(free)]
	for _, field := range fields {
		ours, theirs := o[state(own|1<<field, other)], o[state(own, other|1<<field)]
		sum, best, worst = sum+ours+theirs, max(best, ours), min(worst, theirs)
	}
	return (sum/float32(len(fields)) + best + worst) / 4
}

// estimate scores a position for the side to move, between -1000 and 1000, by each side's chances of a line of boards.
func (o *odds) estimate(b *Board) int {
	var own, other [engine.Boards]float32
	ours, theirs := &b.marks[b.turn&1], &b.marks[b.turn&1^1]
	for board := range own {
		own[board], other[board] = o[state(ours[board], theirs[board])], o[state(theirs[board], ours[board])]
	}
	if board := bits.TrailingZeros16(b.playable); b.playable == 1<<board && completers[ours[board]]&b.free[board] != 0 {
		own[board] += tempo * (1 - own[board])
		other[board] -= tempo * other[board]
	}
	good, bad := initiative*lineChances(&own), lineChances(&other)
	if b.playable == b.open {
		good *= freedom
	}
	return int(1000 * (good - bad) / (good + bad + drawish))
}

func lineChances(p *[engine.Boards]float32) float32 {
	return p[4]*(p[0]*p[8]+p[1]*p[7]+p[2]*p[6]+p[3]*p[5]) + p[0]*(p[1]*p[2]+p[3]*p[6]) + p[8]*(p[2]*p[5]+p[6]*p[7])
}
