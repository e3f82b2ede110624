package line

import "tictacssh/engine"

// Sample is a position as the network sees it, for training.
type Sample struct {
	Squares []Square // those that may add to the pool or be played
	Mood    int
}

// Square is an empty square of a Sample.
type Square struct {
	Move      engine.Move
	Kinds     [4][2]Kind    // by direction: the mover's, and the other's
	Nearness  [Recent]uint8 // to the last move, and to the one before
	Candidate bool          // the search would consider it
}

// NewSample describes a position and the moves that led to it, the last first.
// It reports false if the search would not ask the network.
func NewSample(p Position, recent [Recent]engine.Move) (Sample, bool) {
	b := newBoard(nil, p, 0)
	if _, over := b.decided(); over || b.opponent()[wins].any() {
		return Sample{}, false
	}
	candidates, squares := b.candidates(), make([]Square, 0, b.empties)
	for square := range b.empty.all {
		s, place := Square{Move: engine.Move(square), Candidate: candidates.has(square)}, b.places[square]
		matters := s.Candidate
		for direction := range s.Kinds {
			kinds := kindsOf(b.cells[square].Row(direction))
			s.Kinds[direction] = [2]Kind{kinds[b.turn], kinds[b.turn.Other()]}
			matters = matters || max(kinds[0], kinds[1]) > Blank
		}
		for earlier, move := range recent {
			s.Nearness[earlier] = uint8(nearness(distance(place.column, b.places[move].column), distance(place.row, b.places[move].row)))
		}
		if matters {
			squares = append(squares, s)
		}
	}
	return Sample{Squares: append([]Square(nil), squares...), Mood: b.mood()}, true
}
