package line

import (
	"cmp"
	"math/rand/v2"
	"slices"

	"tictacssh/engine"
	"tictacssh/engine/bot/search"
)

// Scatter returns some different squares, at most nine, that lie close together anywhere on a board.
func Scatter(v engine.Variant, count int, random *rand.Rand) (moves []engine.Move) {
	// Two draws each make the middle likelier than the edge.
	around := func(size int) int { return (random.IntN(size) + random.IntN(size+1)) / 2 }
	column, row, spread := around(v.Width), around(v.Height), 2+random.IntN(3)
	for len(moves) < count {
		c, r := column-spread+around(2*spread+1), row-spread+around(2*spread+1)
		if v.Contains(c, r) && !slices.Contains(moves, v.Square(c, r)) {
			moves = append(moves, v.Square(c, r))
		}
	}
	return moves
}

const (
	strayReach     = 2  // how far from a mark Stray plays
	balanceReach   = 4  // and Balance
	balanceChoices = 48 // squares that Balance starts with
	balanceEffort  = 13 // how many times the positions of its first round all its rounds take
)

// Stray returns a random empty square near a mark, or away from the edges if there is none.
func Stray(p Position, random *rand.Rand) engine.Move {
	near := newBoard(nil, p, 0).nearMarks(strayReach)
	if squares := slices.Collect(near.all); squares != nil {
		return engine.Move(squares[random.IntN(len(squares))])
	}
	v := p.Variant()
	inner := func(size int) int { return size/4 + random.IntN(size-size/4*2) }
	return v.Square(inner(v.Width), inner(v.Height))
}

// Balance returns the move that leaves a position nearest to level, and the mover's chances after it. It halves its
// choices again and again, and searches those that are left longer. It needs a mark on the board and a limit of positions.
func Balance(p engine.Position, means search.Means) search.Verdict {
	var choices []search.Verdict
	for _, move := range balancers(p, means.Random) {
		choices = append(choices, search.Verdict{Move: engine.Move(move.Move()), Chances: 1})
	}
	each, best := means, choices[0]
	for each.Nodes = 1 + means.Nodes/(balanceEffort*balanceChoices); len(choices) > 1; each.Nodes *= 3 {
		for i, choice := range choices {
			if next := search.After(p, choice.Move); !next.Outcome().Over() {
				choices[i].Chances = 1 - Search(next, each).Chances
			}
			if means.Clock != nil && means.Clock() >= 1 {
				return best
			}
		}
		slices.SortStableFunc(choices, func(a, b search.Verdict) int { return cmp.Compare(a.Tilt(), b.Tilt()) })
		best, choices = choices[0], choices[:len(choices)/2]
	}
	return best
}

// balancers returns the best-looking moves, which a side that is behind needs, and a random few of the rest.
func balancers(p Position, random *rand.Rand) []search.Ranked {
	b := newBoard(trained(), p, 0)
	near := b.nearMarks(balanceReach)
	moves := b.ranked(&near)
	slices.Sort(moves)
	slices.Reverse(moves)
	search.Shuffle(moves[min(len(moves), balanceChoices/4):], random)
	return moves[:min(len(moves), balanceChoices)]
}

// nearMarks returns the empty squares within some steps of a mark.
func (b *board) nearMarks(steps int) (near set) {
	for square := range b.empty.all {
		for other, place := range b.places[:b.variant.Squares()] {
			if !b.empty.has(other) && place.steps(b.places[square]) <= steps {
				near.put(square)
			}
		}
	}
	return near
}
