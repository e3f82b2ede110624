package engine

import "slices"

// The limits of Vanish.
const (
	VanishMarks     = 3   // marks that each player keeps
	VanishMoveLimit = 200 // the move that draws
	vanishRepeats   = 3   // the occurrence of a position that draws
)

// VanishPosition is a position of Vanish.
type VanishPosition struct {
	grid
	// recent holds the marks on the board, newest first. Sides alternate, so it gives their ages too.
	recent   [2 * VanishMarks]Move
	played   int
	previous *VanishPosition
}

func startVanish(v Variant) Position { return &VanishPosition{grid: emptyGrid(v)} }

// Marks returns a side's marks, oldest first.
func (p *VanishPosition) Marks(s Side) []Move {
	age := 0
	if s == p.turn {
		age = 1
	}
	var marks []Move
	for ; age < min(p.played, len(p.recent)); age += 2 {
		marks = append(marks, p.recent[age])
	}
	slices.Reverse(marks)
	return marks
}

// Fading returns the mark that a side loses with its next move, if it loses one.
func (p *VanishPosition) Fading(s Side) (Move, bool) {
	if marks := p.Marks(s); len(marks) == VanishMarks {
		return marks[0], true
	}
	return 0, false
}

// Played returns the number of moves so far.
func (p *VanishPosition) Played() int { return p.played }

// Play implements Position.
func (p *VanishPosition) Play(m Move) (Position, error) {
	if err := vacant(p, m); err != nil {
		return nil, err
	}
	next := &VanishPosition{grid: p.marked(m), played: p.played + 1, previous: p}
	next.recent[0] = m
	copy(next.recent[1:], p.recent[:])
	if p.played >= len(p.recent) {
		next.cells[p.recent[len(p.recent)-1]] = Empty
	}
	switch line := linesThrough(p.variant, next.cells, m); {
	case line != nil:
		next.outcome = Outcome{Status: p.turn.Win(), Reason: LineMade, Line: line}
	case next.occurrences() >= vanishRepeats:
		next.outcome = Outcome{Status: Tie, Reason: Repetition}
	case next.played >= VanishMoveLimit:
		next.outcome = Outcome{Status: Tie, Reason: MoveLimit}
	}
	return next, nil
}

// occurrences counts this position in its game. One with marks still to place cannot recur.
func (p *VanishPosition) occurrences() int {
	count := 1
	for earlier := p.previous; earlier.played >= len(p.recent); earlier = earlier.previous {
		if earlier.recent == p.recent && earlier.turn == p.turn {
			count++
		}
	}
	return count
}
