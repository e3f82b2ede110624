// Package match is one game between two sides as a pure state machine: moves, clocks,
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

// The endings that do not come from the board. The last three leave the game without a result.
const (
	Resigned    engine.Reason = "resignation"
	Agreed      engine.Reason = "agreement"
	OutOfTime   engine.Reason = "time"
	Abandoned   engine.Reason = "abandoned"
	CalledOff   engine.Reason = "aborted"
	NoShow      engine.Reason = "no_show"
	Interrupted engine.Reason = "interrupted"
)

// Terms is what a game is played under.
type Terms struct {
	Variant engine.Variant
	Clock   Clock
	Quick   bool // between strangers from the queue
	Solo    bool // one person decides for both sides: against the computer, or at one keyboard
}

// Brisk reports whether people expect the game to be played in one sitting.
func (t Terms) Brisk() bool { return t.Clock.Timed() || t.Quick }

// Match is a game at one moment.
type Match struct {
	Terms
	Rated    bool
	Position engine.Position
	Moves    []engine.Move
	Status   engine.Status // stays Ongoing in an aborted game
	Reason   engine.Reason // empty until the game is over

	Banked [2]time.Duration // each side's time as of Since
	Since  time.Time        // when the present turn began, or the game ended
	Away   [2]time.Time     // when each side left; zero while it is here
	Frozen time.Time        // when clocks and claims stopped; zero while they run

	Offer   Action // Draw or Undo while one awaits an answer
	OfferBy engine.Side
	offered [2]struct{ draw, undo bool } // since the last move
}

// New starts a game with both sides present.
func New(terms Terms, rated bool, now time.Time) Match {
	return Match{
		Terms: terms, Rated: rated, Position: terms.Variant.Start(), Status: engine.Ongoing,
		Banked: [2]time.Duration{terms.Clock.Initial, terms.Clock.Initial}, Since: now,
	}
}

// Over reports whether the game has ended.
func (m *Match) Over() bool { return m.Reason != "" }

// Aborted reports whether the game ended without a result.
func (m *Match) Aborted() bool { return m.Over() && m.Status == engine.Ongoing }

// Begun reports whether both sides have moved. Until then no clock runs and nobody can lose.
func (m *Match) Begun() bool { return len(m.Moves) >= 2 }

// Turn returns the side to move.
func (m *Match) Turn() engine.Side { return m.Position.Turn() }

// Play makes a move for a side.
func (m Match) Play(side engine.Side, move engine.Move, now time.Time) (Match, error) {
	if err := m.Check(side, Move, now); err != nil {
		return m, err
	}
	position, err := m.Position.Play(move)
	if err != nil {
		return m, err
	}
	running := m.Running()
	m = m.charged(now)
	if running {
		m.Banked[side] += m.Clock.Increment
	}
	// A draw offer is commonly made together with a move, so the offerer's own move leaves it standing.
	if m.Offer != Draw || m.OfferBy != side {
		m.Offer = ""
	}
	clear(m.offered[:])
	m.Position, m.Moves = position, append(slices.Clip(m.Moves), move)
	if outcome := position.Outcome(); outcome.Over() {
		return m.ended(outcome.Status, outcome.Reason, now), nil
	}
	return m, nil
}

func (m Match) ended(status engine.Status, reason engine.Reason, now time.Time) Match {
	m = m.charged(now)
	m.Status, m.Reason, m.Offer, m.Frozen = status, reason, "", time.Time{}
	m.Rated = m.Rated && !m.Aborted()
	return m
}

// forfeited ends the game against a side, or aborts it if it had not begun.
func (m Match) forfeited(loser engine.Side, reason engine.Reason, now time.Time) Match {
	if !m.Begun() {
		return m.ended(engine.Ongoing, CalledOff, now)
	}
	return m.ended(loser.Other().Win(), reason, now)
}
