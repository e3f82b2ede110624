package room

import (
	"time"

	"tictacssh/lobby/match"
)

const (
	// EmptyRoomLasts is how long an invite outlives its host's connection, and an unseen ending waits.
	EmptyRoomLasts = 24 * time.Hour
	// pairedRoomLasts takes its place in a tournament, whose page has the result.
	pairedRoomLasts = time.Minute
	// RetryEvery is how often a write is tried while writes fail.
	RetryEvery = 2 * time.Second
)

// setTimer sets the room's one timer for the next thing that can happen by itself.
func (r *Room) setTimer() {
	at := r.nextDue()
	switch {
	case at.IsZero() || r.stopping():
		if r.timer != nil {
			r.timer.Stop()
		}
	case r.timer == nil:
		r.timer = time.AfterFunc(time.Until(at), func() { r.background(r.onTimer) })
	default:
		r.timer.Reset(time.Until(at))
	}
}

func (r *Room) nextDue() time.Time {
	switch {
	case !r.retryAt.IsZero():
		return r.retryAt
	case r.nextGameDue():
		return r.Match.Since.Add(BetweenGames)
	case r.waiting() || r.Match.Over():
		if r.holders != [2]*Viewer{} {
			return time.Time{}
		}
		return r.Match.Since.Add(r.emptyLasts())
	}
	at, _ := r.Match.Deadline()
	if claim, _ := r.pendingClaim(); !claim.IsZero() && claim.Before(at) {
		return claim
	}
	if claim, _, open := r.forcedClaim(); open && claim.Before(at) {
		return claim
	}
	return at
}

// forcedClaim returns when a tournament's game is claimed, and for which seat. Others wait for its result, so nobody is asked.
func (r *Room) forcedClaim() (at time.Time, seat match.Seat, open bool) {
	for _, claimant := range match.Seats() {
		if claim, may := r.Match.ClaimAt(claimant); may && Source(r.Source) == Tournament && (!open || claim.Before(at)) {
			at, seat, open = claim, claimant, true
		}
	}
	return at, seat, open
}

func (r *Room) emptyLasts() time.Duration {
	if Source(r.Source) == Tournament {
		return pairedRoomLasts
	}
	return EmptyRoomLasts
}

// pendingClaim returns when a player who is here may claim the game, unless they have been told so.
func (r *Room) pendingClaim() (time.Time, *Viewer) {
	for _, seat := range match.Seats() {
		if at, open := r.Match.ClaimAt(seat); open && Source(r.Source) != Tournament && r.holders[seat] != nil && !r.claimTold {
			return at, r.holders[seat]
		}
	}
	return time.Time{}, nil
}

// onTimer looks at the present state, not at what the timer was set for, so a stale timer does nothing.
func (r *Room) onTimer() {
	now := time.Now()
	defer func() {
		if !r.closed {
			r.setTimer()
		}
	}()
	if at := r.nextDue(); at.IsZero() || now.Before(at) || r.expire(now) != nil {
		return
	}
	switch claim, claimant := r.pendingClaim(); {
	case !r.retryAt.IsZero():
		_ = r.advance(&r.Match) // a failure sets the next retry
	case r.nextGameDue() && now.Sub(r.Match.Since) >= BetweenGames:
		if r.startNext(r.Scene().Format()) != nil && r.retryAt.IsZero() {
			r.retryAt = now.Add(RetryEvery)
		}
	case claimant != nil && !now.Before(claim):
		r.claimTold = true
		r.publish()
		claimant.Tell(Event{Kind: Claimable, Room: r.Code})
	case (r.waiting() || r.Match.Over()) && r.holders == [2]*Viewer{} && now.Sub(r.Match.Since) >= r.emptyLasts():
		r.shut(Event{Detail: Expired})
	}
}

// expire ends the game if its time is up.
func (r *Room) expire(now time.Time) error {
	if after := r.Match.Expire(now); !r.waiting() && after.Over() && !r.Match.Over() {
		return r.advance(&after)
	}
	if at, seat, open := r.forcedClaim(); open && !now.Before(at) {
		after, _ := r.Match.Do(seat, match.Claim, now) // it is open
		return r.advance(&after)
	}
	return nil
}
