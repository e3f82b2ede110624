package match

import (
	"time"

	"tictacssh/engine"
)

// How long a game waits.
const (
	ClaimAfter  = 60 * time.Second   // for a player who left a brisk game
	NoShowAfter = 30 * time.Second   // for each first move, where the policy does not wait
	FrozenFor   = 10 * time.Minute   // for a brisk game to get going again after a fault
	MoveWithin  = 7 * 24 * time.Hour // for any move
)

// Leave records that a seat's player has gone. A solo game pauses, since nobody is kept waiting.
// An earlier absence since their last move goes on, less the time for which they were back.
func (m Match) Leave(seat Seat, now time.Time) Match {
	earlier := m.absence[seat]
	m.Away[seat] = now.Add(-max(0, earlier.length-now.Sub(earlier.ended)))
	if m.Solo && m.Brisk() && !m.Over() {
		return m.charged(now).Restarted(now)
	}
	return m
}

// Return records that a seat's player is back.
func (m Match) Return(seat Seat, now time.Time) Match {
	if left := m.Away[seat]; !left.IsZero() && m.Frozen.IsZero() {
		m.absence[seat].length, m.absence[seat].ended = min(now.Sub(left), ClaimAfter), now
	}
	m.Away[seat] = time.Time{}
	return m
}

// Freeze keeps a fault of the server from deciding the game: a brisk one stops its clocks and
// claims until Thaw, and any other begins its wait for a move anew. The interrupted turn costs
// no time, or a refused move could lose on time; but a flag that had already fallen stays down.
func (m Match) Freeze(now time.Time) Match {
	if m.Over() || !m.Frozen.IsZero() {
		return m
	}
	if flag, _ := m.Deadline(); !m.Brisk() || m.Running() && !now.Before(flag) {
		m = m.charged(now)
	}
	return m.Restarted(now)
}

// Restarted is Freeze for a game read back from storage, whose Since tells nothing about its clocks.
func (m Match) Restarted(now time.Time) Match {
	if m.Brisk() && !m.Over() {
		m.Frozen = now
	}
	return m
}

// Thaw ends a freeze, if both players are here.
func (m Match) Thaw(now time.Time) Match {
	if !m.Frozen.IsZero() && m.Away[0].IsZero() && m.Away[1].IsZero() {
		m.Frozen, m.Since = time.Time{}, now
	}
	return m
}

// ClaimAt returns when a seat may claim the game from its absent opponent, if it may at all.
func (m *Match) ClaimAt(seat Seat) (time.Time, bool) {
	left := m.Away[seat.Other()]
	return left.Add(ClaimAfter), m.Brisk() && !m.Solo && !m.Over() && m.Frozen.IsZero() && !left.IsZero()
}

// Deadline returns when the game ends if nothing else happens, and for what reason.
func (m *Match) Deadline() (time.Time, engine.Reason) {
	switch {
	case !m.Frozen.IsZero() && !m.Solo:
		return m.Frozen.Add(FrozenFor), Interrupted
	case m.Clock.Days > 0:
		return m.Since.Add(m.Clock.perMove()), OutOfTime
	case m.NoShow != NoShowWaits && !m.Begun():
		return m.Since.Add(NoShowAfter), NoFirstMove
	case m.Running():
		return m.Since.Add(m.Banked[m.ToAct()] + m.grace()), OutOfTime
	}
	return m.Since.Add(MoveWithin), Abandoned
}

// Expire ends the game if its deadline has passed.
func (m Match) Expire(now time.Time) Match {
	deadline, reason := m.Deadline()
	switch {
	case m.Over() || now.Before(deadline):
		return m
	case reason == Interrupted || reason == NoFirstMove && m.NoShow == NoShowAborts:
		return m.ended(Undecided, reason, now)
	case m.Solo && !m.Running() && m.Away[m.ToAct()].IsZero() && !m.Away[m.ToAct().Other()].IsZero():
		return m.forfeited(m.ToAct().Other(), reason, now) // the computer moves only while its opponent is here
	}
	return m.forfeited(m.ToAct(), reason, now)
}
