package line

import "sync"

// pattern is a square's shapes in the four directions, four bits each.
type pattern uint16

func (p pattern) along(direction int) shape { return shape(p >> (4 * direction) & 15) }

// threat is what a mark on a square would force.
type threat uint8

const (
	useless threat = iota // it can be part of no line
	faint                 // only of lines that have hardly begun
	quiet
	makesThree // an open one
	makesTwoThrees
	makesFour
	makesFourThree
	unstoppable // an open four, or two fours
	wins
	threats
)

// rating sums up a pattern.
type rating struct {
	worth  int16
	threat threat
}

// The weights were tuned by self-play at gomoku.
var (
	shapeWorth  = [five + 1]int16{two: 2, openTwo: 3, three: 3, openThree: 40, four: 72, openFour: 72, five: 400}
	threatWorth = [threats]int16{makesTwoThrees: 25, makesFourThree: 270, unstoppable: 250}
)

const (
	crossingWorth = 8   // of two promising shapes on one square
	turnWorth     = 250 // of being the side to move
)

var ratingTable = sync.OnceValue(func() *[1 << 16]rating {
	var table [1 << 16]rating
	for i := range table {
		table[i] = rate(pattern(i))
	}
	return &table
})

func rate(p pattern) (r rating) {
	var count [five + 1]int16
	for direction := range 4 {
		count[min(p.along(direction), five)]++
	}
	switch {
	case count[five] > 0:
		r.threat = wins
	case count[openFour] > 0 || count[four] > 1:
		r.threat = unstoppable
	case count[four] > 0 && count[openThree] > 0:
		r.threat = makesFourThree
	case count[four] > 0:
		r.threat = makesFour
	case count[openThree] > 1:
		r.threat = makesTwoThrees
	case count[openThree] > 0:
		r.threat = makesThree
	case count[two]+count[openTwo]+count[three] > 0:
		r.threat = quiet
	case count[dead] < 4:
		r.threat = faint
	}
	var forcing, promising int16
	for s, n := range count {
		r.worth += n * shapeWorth[s]
		if shape(s) >= openThree {
			forcing += n
		} else if shape(s) >= openTwo {
			promising += n
		}
	}
	// Shapes that cross are worth more than their sum, since one move advances them all.
	r.worth += threatWorth[r.threat] + crossingWorth*promising*(4*forcing+promising-1)/2
	return r
}
