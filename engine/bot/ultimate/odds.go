package ultimate

import (
	"math"
	"math/bits"
	"sync"
)

const states = 19683 // of a small board

// odds weighs every state of a small board, for the side to move and then for the other:
// from 0 if that side cannot win the board to 1 if it has.
type odds struct {
	usual  [states][2]float32
	forced [states][2]float32 // when the next move must be made in that board
}

// ternary gives each set a number, such that own + 2*other numbers the states of a small board.
var ternary = func() (numbers [sets]uint16) {
	for set := 1; set < sets; set++ {
		numbers[set] = 3*numbers[set>>1] + uint16(set&1)
	}
	return numbers
}()

func state(own, other uint16) uint16 { return ternary[own&all] + 2*ternary[other&all] }

// eachState visits the states of a small board, each after all that can follow it.
func eachState(visit func(own, other uint16)) {
	for own := all; own >= 0; own-- {
		for other := all; other >= 0; other-- {
			if own&other == 0 {
				visit(uint16(own), uint16(other))
			}
		}
	}
}

var smallOdds = sync.OnceValue(func() *odds {
	c, o := new(chances), new(odds)
	eachState(func(own, other uint16) { c[state(own, other)] = c.chance(own, other) })
	eachState(func(own, other uint16) {
		o.usual[state(own, other)] = [2]float32{c.weigh(own, other, 0), c.weigh(other, own, 1)}
		o.forced[state(own, other)] = [2]float32{c.weigh(own, other, 2), c.weigh(other, own, 3)}
	})
	return o
})

// chances holds how likely a small board is won from each state, if the other boards played no part.
type chances [states]float32

// chance works out one state from the fuller ones. Turns in one board need not
// alternate, so a coin decides who marks next, and another whether the best field or any.
func (c *chances) chance(own, other uint16) float32 {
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
		ours, theirs := c[state(own|1<<field, other)], c[state(own, other|1<<field)]
		sum, best, worst = sum+ours+theirs, max(best, ours), min(worst, theirs)
	}
	return (sum/float32(len(fields)) + best + worst) / 4
}

// weigh rates a small board for one side by a column of boardWeights.
func (c *chances) weigh(own, other uint16, column int) float32 {
	chance := c[state(own, other)]
	if chance == 0 || chance == 1 {
		return chance
	}
	const centre = 1 << 4
	ours, theirs := completers[own]&^other, completers[other]&^own
	var sum float32
	for i, trait := range [len(boardWeights)]float32{
		1, chance, c[state(other, own)], count(own), count(other),
		present(ours), count(ours), present(theirs), present(own & centre), present(other & centre),
	} {
		sum += trait * boardWeights[i][column]
	}
	return float32(1 / (1 + math.Exp(-float64(sum))))
}

func count(set uint16) float32 { return float32(bits.OnesCount16(set)) }

func present(set uint16) float32 { return float32(some(set)) }
