package line

import (
	"math"

	"tictacssh/engine"
	"tictacssh/engine/bot/search"
)

// Prove looks only for a certain result: a win by threats, or a loss to them whatever the side to move does.
// The move is the quickest win or the longest defence. Without a proof it returns the zero verdict.
func Prove(p Position, means search.Means) search.Verdict {
	const stride, winShare = 16, 0.6
	t := &tree{board: newBoard(trained(), p, maxPly), Meter: search.NewMeter(means, stride), table: means.Table}
	if square, won := t.quickestForcing(math.MaxInt, winShare); won {
		return search.Proof(engine.Move(square), 1, t.turn)
	}
	replies, longest := t.empty, t.rootMoves(means.Random)[0]
	if t.pressed() {
		replies = t.candidates()
	}
	for plies := 1; plies < maxPly-1; plies += 2 {
		h := hunt{tree: t, patience: 1}
		move, saved := h.find(&replies, func() bool {
			_, lost := h.forces(plies)
			return !lost
		})
		if !saved {
			return search.Proof(engine.Move(longest), -1, t.turn)
		}
		if longest = move; !h.cutOff || h.exhausted() {
			break
		}
	}
	return search.Verdict{}
}

// Shapes counts the directions in which a mark would make each threat, under the names of five in a row.
type Shapes struct{ OpenFours, Fours, OpenThrees int }

// ShapesAt returns what the side to move would make on an empty square.
func ShapesAt(p Position, square engine.Move) (s Shapes) {
	b := newBoard(nil, p, 0)
	for direction := range b.steps {
		switch makes := func(least shape) bool { return b.makes(b.turn, int(square), direction, least) }; {
		case makes(openFour):
			s.OpenFours++
		case makes(four):
			s.Fours++
		case makes(openThree):
			s.OpenThrees++
		}
	}
	return s
}
