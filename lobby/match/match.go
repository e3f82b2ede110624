// Package match is one game between two seats as a pure state machine: moves, clocks,
// offers, absence and the ending.
//
// A Match is a value. Every method returns the next one, takes the time as an argument and
// never blocks. The owner calls Expire before acting and again at each Deadline.
package match

import (
	"slices"
	"time"

	"tictacssh/engine"
)

// The endings that do not come from the board. The last four usually leave the game without a result.
const (
	Resigned    engine.Reason = "resignation"
	Agreed      engine.Reason = "agreement"
	OutOfTime   engine.Reason = "time"
	Abandoned   engine.Reason = "abandoned"
	CalledOff   engine.Reason = "aborted"
	NoFirstMove engine.Reason = "no_show"
	Interrupted engine.Reason = "interrupted"
	Cancelled   engine.Reason = "cancelled"
)

// NoShow is what a missing first move means.
type NoShow string

// The ways to treat a no-show. The values are stored.
const (
	NoShowWaits  NoShow = ""      // as for any other move
	NoShowAborts NoShow = "abort" // after NoShowAfter, as does the next
	NoShowLoses  NoShow = "lose"
)

// Policy is what a game allows besides moves. The zero value suits two friends.
type Policy struct {
	NoShow      NoShow `json:"no_show,omitempty"`
	NoTakebacks bool   `json:"no_takebacks,omitempty"`
	NoRematches bool   `json:"no_rematches,omitempty"`
	Binding     bool   `json:"binding,omitempty"` // giving up before both have moved loses, instead of aborting
	// Solo means that one person answers for both seats: offers need no consent, and the game pauses without them.
	Solo bool `json:"solo,omitempty"`
}

// Terms is what a game is played under.
type Terms struct {
	Variant engine.Variant
	Clock   Clock
	Policy
}

// Brisk reports whether people expect the game to be played in one sitting.
func (t Terms) Brisk() bool { return t.Clock.Timed() || t.NoShow != NoShowWaits && t.Clock.Days == 0 }

// Match is a game at one moment. Its arrays are indexed by Seat.
type Match struct {
	Terms
	Rated    bool
	Position engine.Position
	Moves    []engine.Move
	Movers   []Seat // who made each move
	Given    int    // how many of the moves were on the board when the game started
	Result   Result
	Reason   engine.Reason // empty until the game is over

	Banked [2]time.Duration // each seat's time as of Since
	Times  []time.Duration  // in a timed game, what each move left on its maker's clock
	Lag    [2]time.Duration // the round trip to each player, as last measured
	Since  time.Time        // when the present turn began, or the game ended
	Away   [2]time.Time     // when each seat's player left; zero while they are here
	Frozen time.Time        // when clocks and claims stopped; zero while they run

	lagQuota [2]time.Duration
	absence  [2]struct {
		length time.Duration // since the player's last move
		ended  time.Time
	}

	Offer   Action // Draw or Undo while one awaits an answer
	OfferBy Seat
	offered [2]struct{ draw, undo bool } // since the last move
}

// New starts a game on an empty board, with both players present.
func New(terms Terms, rated bool, now time.Time) Match {
	return Match{
		Terms: terms, Rated: rated, Position: terms.Variant.Start(), Result: Undecided,
		Banked: [2]time.Duration{terms.Clock.Initial, terms.Clock.Initial}, Since: now,
		lagQuota: [2]time.Duration{firstLagGains * terms.Clock.lagGain(), firstLagGains * terms.Clock.lagGain()},
	}
}

// WithMoves returns the match with other moves on its board. Its clocks and its result stay as they are.
func (m Match) WithMoves(moves []engine.Move) (Match, error) {
	next := m
	next.Position, next.Moves, next.Movers = m.Variant.Start(), moves, make([]Seat, len(moves))
	for i, move := range moves {
		next.Movers[i] = next.ToAct()
		var err error
		if next.Position, err = next.Position.Play(move); err != nil {
			return m, err
		}
	}
	return next, nil
}

// Over reports whether the game has ended.
func (m *Match) Over() bool { return m.Reason != "" }

// Aborted reports whether the game ended without a result.
func (m *Match) Aborted() bool { return m.Over() && m.Result == Undecided }

// Begun reports whether both players have moved. Until then no clock runs, and as a rule nobody can lose.
func (m *Match) Begun() bool { return m.moved(Opener) && m.moved(Responder) }

func (m *Match) moved(seat Seat) bool { return slices.Contains(m.Movers[m.Given:], seat) }

// Play makes a move for a seat.
func (m Match) Play(seat Seat, move engine.Move, now time.Time) (Match, error) {
	if err := m.Check(seat, Move, now); err != nil {
		return m, err
	}
	position, err := m.Position.Play(move)
	if err != nil {
		return m, err
	}
	m = m.punched(now)
	m.absence[seat].length = 0
	// A draw offer is commonly made together with a move, so the offerer's own move leaves it standing.
	if m.Offer != Draw || m.OfferBy != seat {
		m.Offer = ""
	}
	clear(m.offered[:])
	m.Position, m.Moves, m.Movers = position, append(slices.Clip(m.Moves), move), append(slices.Clip(m.Movers), seat)
	outcome := position.Outcome()
	if winner, won := outcome.Status.Winner(); won {
		return m.ended(m.SeatOf(winner).Win(), outcome.Reason, now), nil
	} else if outcome.Over() {
		return m.ended(Drawn, outcome.Reason, now), nil
	}
	return m, nil
}

func (m Match) ended(result Result, reason engine.Reason, now time.Time) Match {
	m = m.charged(now)
	m.Result, m.Reason, m.Offer, m.Frozen = result, reason, "", time.Time{}
	m.Rated = m.Rated && !m.Aborted()
	return m
}

// forfeited ends the game against a seat, or aborts it if it had not begun.
func (m Match) forfeited(loser Seat, reason engine.Reason, now time.Time) Match {
	if !m.Begun() && m.NoShow != NoShowLoses && !m.Binding {
		return m.ended(Undecided, CalledOff, now)
	}
	return m.ended(loser.Other().Win(), reason, now)
}

// Cancel ends the game without a result, on the word of someone who is not playing it.
func (m Match) Cancel(now time.Time) Match { return m.ended(Undecided, Cancelled, now) }
