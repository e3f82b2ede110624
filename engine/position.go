// Package engine holds the rules of every game and the notation for their moves.
//
// A position is an immutable value: Play returns a new one, so positions may be
// shared between goroutines and kept as history without copying.
package engine

// Side is a colour: the owner of the first mark, or of the second. It can index an array of two.
type Side int8

// The two sides.
const (
	First Side = iota
	Second
)

// Other returns the opponent of s.
func (s Side) Other() Side { return 1 - s }

// Cell returns the content of a cell that s has marked.
func (s Side) Cell() Cell { return Cell(1 - 2*s) }

// Win returns the status of a game that s has won.
func (s Side) Win() Status { return Status(s + 1) }

// Cell is the content of one square.
type Cell int8

// The contents of a square, numbered as in the classic consoles.
const (
	Empty      Cell = 0
	FirstMark  Cell = 1
	SecondMark Cell = -1
)

// Owner returns the side that marked the cell, if any did.
func (c Cell) Owner() (Side, bool) {
	if c == SecondMark {
		return Second, true
	}
	return First, c == FirstMark
}

// Status is the result of a game.
type Status int8

// The results, numbered as in the classic consoles.
const (
	Tie Status = iota
	FirstWins
	SecondWins
	Ongoing
)

// Winner returns the side that won, if one did.
func (s Status) Winner() (Side, bool) {
	if s == SecondWins {
		return Second, true
	}
	return First, s == FirstWins
}

// Reason names why a game ended. The values are stored and appear in JSON.
type Reason string

// The endings that the rules themselves bring about.
const (
	LineMade   Reason = "line"
	BoardFull  Reason = "full"
	Repetition Reason = "repetition"
	MoveLimit  Reason = "move_limit"
)

// Outcome is where a position stands.
type Outcome struct {
	Status Status
	Reason Reason // empty while the game goes on
	Line   []Move // the cells that decided the game; callers must not change it
}

// Over reports whether the game has ended.
func (o Outcome) Over() bool { return o.Status != Ongoing }

// Move is a square, counted from 0 in reading order, or one of the choices of an Opening.
type Move int16

// The choices.
const (
	Swap Move = -2 - iota // take the first colour
	Add                   // place two more stones, and leave the choice to the opener
)

var choiceNames = map[Move]string{Swap: "swap", Add: "add"}

// IsChoice reports whether the move marks no square.
func (m Move) IsChoice() bool { return m == Swap || m == Add }

// Position is a game at one moment.
type Position interface {
	Variant() Variant
	// At returns the content of a square, which must be on the board.
	At(Move) Cell
	// Turn returns the side whose mark comes next.
	Turn() Side
	Outcome() Outcome
	// Legal returns the moves of the side to move in reading order, and none once the game is over.
	Legal() []Move
	// Play returns the position after a move, or a Refusal.
	Play(Move) (Position, error)
}

// Opening is a position of a game in which the players settle their sides by play.
// In any other game the opener is First.
type Opening interface {
	Position
	// Opener returns the side of the player who began, as things stand, and whether they are to act.
	Opener() (side Side, acts bool)
}

// vacant checks what every game asks of a move: play goes on, and the square exists and is empty.
func vacant(p Position, m Move) error {
	v := p.Variant()
	switch {
	case p.Outcome().Over():
		return GameOver.Refuse("The game is over.")
	case m.IsChoice():
		return BadMove.Refuse("You cannot %s now.", v.CellName(m))
	case m < 0 || int(m) >= v.Squares():
		return v.offBoard()
	case p.At(m) != Empty:
		return Occupied.Refuse("%s is already taken.", v.CellName(m))
	}
	return nil
}
