package ultimate

import (
	"math"
	"math/bits"
	"sync"

	"tictacssh/engine"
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

// A small board is a corner, an edge or the centre. Sites are numbered so, and
// homes holds the board that stands for each: the others are turned to its place.
var (
	sites = [engine.Boards]int{0, 1, 0, 1, 2, 1, 0, 1, 0}
	homes = [...]int{0, 1, 4}
)

// turned holds ternary for each board, of the set as it lies once the board is turned to its home.
var turned = func() (numbers [engine.Boards][sets]uint16) {
	quarter := func(place int) int { return 3*(place%3) + 2 - place/3 }
	for board := range numbers {
		for set := 1; set < sets; set++ {
			member := bits.TrailingZeros(uint(set))
			for place := board; place != homes[sites[board]]; place = quarter(place) {
				member = quarter(member)
			}
			numbers[board][set] = numbers[board][set&(set-1)] + ternary[1<<member]
		}
	}
	return numbers
}()

func stateAt(board int, own, other uint16) uint16 {
	return turned[board][own&all] + 2*turned[board][other&all]
}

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

// Traits describe a small board to one side.
type Traits [26]float32

var chanceTable = sync.OnceValue(func() *chances {
	c := new(chances)
	eachState(func(own, other uint16) { c[state(own, other)] = c.chance(own, other) })
	return c
})

// traits describes a board at each site.
func (c *chances) traits(own, other uint16) (traits [len(homes)]Traits) {
	const centre, corners = 0o020, 0o505
	chance, free := c[state(own, other)], all&^(own|other)
	if hasLine[own] || hasLine[other] || free == 0 { // how it was filled no longer matters
		closed := Traits{1, chance}
		return [...]Traits{closed, closed, closed}
	}
	ours, theirs := completers[own]&free, completers[other]&free
	builders, forks := growth(own, free)
	anywhere := [...]float32{
		0, 0, chance, float32(math.Log(float64(chance)+0.01)) / 2, 1 - float32(lined[own|free]), count(own) / 2, count(free) / 8, 1 / count(free),
		present(ours), count(ours), present(ours & theirs), present(ours &^ centre), present(ours & corners),
		present(own & centre), count(own&corners) / 2, count(forks) / 2, present(forks), count(builders) / 4, present(builders & theirs),
	}
	for site, home := range homes {
		same, opposite := uint16(1)<<home, uint16(1)<<(engine.Boards-1-home)
		copy(traits[site][copy(traits[site][:], anywhere[:]):], []float32{
			present(own & same), present(ours & same), present(own & opposite), present(ours &^ same),
			present(builders & same), present(forks &^ same &^ centre), present(builders &^ same &^ centre),
		})
	}
	return traits
}

// growth returns the free fields that would give some marks a new way to win, and those that would give two.
func growth(marks, free uint16) (builders, forks uint16) {
	for rest := free; rest != 0; rest &= rest - 1 {
		field := rest & -rest
		ways := completers[marks|field] & free &^ field &^ completers[marks]
		builders, forks = builders|field*some(ways), forks|field*some(ways&(ways-1))
	}
	return builders, forks
}

func count(set uint16) float32 { return float32(bits.OnesCount16(set)) }

func present(set uint16) float32 { return float32(some(set)) }
