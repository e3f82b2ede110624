package ultimate

import (
	"math"
	"math/bits"
	"sync"

	"tictacssh/engine/bot/network"
)

const states = 19683 // of a small board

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

// Traits describe a small board to one side. The first is 1, and the second that side's chance of it.
type Traits [16]float32

var chanceTable = sync.OnceValue(func() *chances {
	c := new(chances)
	eachState(func(own, other uint16) { c[state(own, other)] = c.chance(own, other) })
	return c
})

func (c *chances) traits(own, other uint16) Traits {
	const centre, corners = 0o020, 0o505
	chance, free := c[state(own, other)], all&^(own|other)
	ours, theirs := completers[own]&free, completers[other]&free
	return Traits{
		1, chance, c[state(other, own)], float32(math.Log(float64(chance)+0.01)) / 2, count(own) / 2, count(other) / 2,
		present(ours), count(ours), present(theirs), count(theirs), present(ours & theirs), present(ours &^ centre),
		present(own & centre), present(other & centre), count(own&corners) / 2, count(other&corners) / 2,
	}
}

// Weigh returns what a small board is worth to a line: from 0 if the side cannot win it to 1 if it has.
func (t *Traits) Weigh(weights []float32) float32 {
	if chance := t[1]; chance == 0 || chance == 1 {
		return chance
	}
	return float32(1 / (1 + math.Exp(-float64(network.Dot(t[:], weights)))))
}

func count(set uint16) float32 { return float32(bits.OnesCount16(set)) }

func present(set uint16) float32 { return float32(some(set)) }
