// Package puzzle proves and serves puzzles of the kind "win in N". All proving is done when they are mined:
// a puzzle carries the answer to every move that its solver can make, so playing one takes no search.
package puzzle

import (
	"fmt"
	"math"
	"slices"

	"tictacssh/engine"
)

// Longest is the most moves that a solver has to make.
const Longest = 8

const noMove engine.Move = -1

// ID names a puzzle by its position, however that is turned or mirrored. It is stored, and survives new mining.
type ID uint32

func (id ID) String() string { return fmt.Sprintf("%08x", uint32(id)) }

// Entry is what it takes to choose a puzzle.
type Entry struct {
	ID     ID
	Rating int
	WinIn  int // the solver's moves
}

// Puzzle is a position in which the side to move can force a win. It is immutable.
type Puzzle struct {
	Entry
	Game   engine.Game
	Moves  []engine.Move // lead to the position
	Lesson *Lesson       // nil unless it is a position of a lesson, which has no entry
	first  *step
}

// step holds the answer to each move that the solver can make at one turn.
type step struct {
	right   []branch
	usual   engine.Move // refutes every move that is not listed
	unusual []branch
}

type branch struct {
	move, reply engine.Move // there is no reply to a move that ends the game
	next        *step       // nil after a wrong move, and once the game is over
}

func (s *step) answer(move engine.Move) (b branch, right bool) {
	is := func(b branch) bool { return b.move == move }
	if i := slices.IndexFunc(s.right, is); i >= 0 {
		return s.right[i], true
	}
	if i := slices.IndexFunc(s.unusual, is); i >= 0 {
		return s.unusual[i], false
	}
	return branch{move: move, reply: s.usual}, false
}

func (b branch) moves() []engine.Move {
	if b.reply == noMove {
		return []engine.Move{b.move}
	}
	return []engine.Move{b.move, b.reply}
}

// Start returns the position to solve.
func (z Puzzle) Start() engine.Position { return replay(z.Game, z.Moves) }

// Solver returns the side that is to move at the start.
func (z Puzzle) Solver() engine.Side { return engine.Side(len(z.Moves) % 2) }

func replay(game engine.Game, moves []engine.Move) engine.Position {
	position := game.Variant().Start()
	for _, move := range moves {
		position = after(position, move)
	}
	return position
}

// stepAt returns the turn that follows some right moves and their replies.
func (z Puzzle) stepAt(line []engine.Move) *step {
	s := z.first
	for i := 0; i < len(line); i += 2 {
		b, _ := s.answer(line[i])
		s = b.next
	}
	return s
}

// Solution returns one way to win against the longest defence, going on from a line of right moves and their replies.
func (z Puzzle) Solution(line ...engine.Move) (rest []engine.Move) {
	for s := z.stepAt(line); s != nil; s = s.right[0].next {
		rest = append(rest, s.right[0].moves()...)
	}
	return rest
}

// Identify returns the same ID for positions that are alike: turned, mirrored, with the colours exchanged or,
// in gomoku, shifted.
func Identify(p engine.Position) ID {
	v, least := p.Variant(), uint64(math.MaxUint64)
	for symmetry := range engine.Symmetries {
		type mark struct{ column, row, kind int }
		var marks []mark
		left, top := v.Width, v.Height
		for square := range engine.Move(v.Squares()) {
			column, row := v.Place(square)
			column, row = v.Turned(column, row, symmetry)
			if kind := kindOf(p, square); kind != 0 {
				marks, left, top = append(marks, mark{column, row, kind}), min(left, column), min(top, row)
			}
		}
		if v.Game != engine.Gomoku {
			left, top = 0, 0
		}
		hash := uint64(slices.Index(Games(), v.Game))
		for _, m := range marks {
			hash += mix(uint64(m.kind<<16 | (m.column-left)<<8 | (m.row - top)))
		}
		least = min(least, mix(hash))
	}
	return ID(least)
}

// kindOf numbers all that tells a square from an empty one that is of no special use.
func kindOf(p engine.Position, square engine.Move) int {
	side, marked := p.At(square).Owner()
	if !marked {
		if ultimate, ok := p.(*engine.UltimatePosition); ok {
			if board, _ := engine.UltimatePlace(square); ultimate.Playable(board) {
				return 1
			}
		}
		return 0
	}
	kind := 2 + int(side^p.Turn())
	if vanish, ok := p.(*engine.VanishPosition); ok {
		kind += 2 * slices.Index(vanish.Marks(side), square)
	}
	return kind
}
