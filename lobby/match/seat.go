package match

import "tictacssh/engine"

// Seat is one of a game's two players. It is not a colour, which some games settle by play. It can index an array of two.
type Seat int8

// The seats.
const (
	Opener Seat = iota // makes the first move
	Responder
)

// Seats returns both seats, in order.
func Seats() [2]Seat { return [2]Seat{Opener, Responder} }

// Other returns the seat across the board.
func (s Seat) Other() Seat { return 1 - s }

// Win returns the result of a game that s has won.
func (s Seat) Win() Result { return Result(s + 1) }

// Result is how a game turned out. The values are stored.
type Result int8

// The results.
const (
	Drawn Result = iota
	OpenerWins
	ResponderWins
	Undecided // while the game goes on, and if it was aborted
)

// Winner returns the seat that won, if one did.
func (r Result) Winner() (Seat, bool) {
	if r == ResponderWins {
		return Responder, true
	}
	return Opener, r == OpenerWins
}

func (m *Match) opener() (side engine.Side, acts bool) {
	if opening, ok := m.Position.(engine.Opening); ok {
		return opening.Opener()
	}
	return engine.First, m.Position.Turn() == engine.First
}

// ToAct returns the seat that makes the next move.
func (m *Match) ToAct() Seat {
	if _, acts := m.opener(); acts {
		return Opener
	}
	return Responder
}

// SeatOf returns the seat that plays a colour.
func (m *Match) SeatOf(side engine.Side) Seat {
	if opener, _ := m.opener(); opener == side {
		return Opener
	}
	return Responder
}

// SideOf returns the colour that a seat plays.
func (m *Match) SideOf(seat Seat) engine.Side {
	if m.SeatOf(engine.First) == seat {
		return engine.First
	}
	return engine.Second
}
