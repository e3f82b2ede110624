package lobby

import (
	"log/slog"
	"runtime/debug"
	"time"
)

const (
	// EmptyRoomLasts is how long an invite outlives its host's link, and an unseen ending waits.
	EmptyRoomLasts = 24 * time.Hour
	retryEvery     = 2 * time.Second // a write, while writes fail
)

// arm sets the room's one timer for the next thing that can happen by itself.
func (r *room) arm() {
	at := r.nextAlarm()
	switch {
	case at.IsZero() || r.lobby.open.Err() != nil:
		if r.alarm != nil {
			r.alarm.Stop()
		}
	case r.alarm == nil:
		r.alarm = time.AfterFunc(time.Until(at), r.guarded(r.ring))
	default:
		r.alarm.Reset(time.Until(at))
	}
}

func (r *room) nextAlarm() time.Time {
	switch {
	case !r.retryAt.IsZero():
		return r.retryAt
	case r.waiting() || r.Match.Over():
		if r.holders != [2]*Visitor{} {
			return time.Time{}
		}
		return r.Match.Since.Add(EmptyRoomLasts)
	}
	at, _ := r.Match.Deadline()
	if claim, _ := r.pendingClaim(); !claim.IsZero() && claim.Before(at) {
		return claim
	}
	return at
}

// pendingClaim returns when a player who is here may claim the game, unless they have been told so.
func (r *room) pendingClaim() (time.Time, *Visitor) {
	for _, side := range sides {
		if at, open := r.Match.ClaimAt(side); open && r.holders[side] != nil && !r.claimTold {
			return at, r.holders[side]
		}
	}
	return time.Time{}, nil
}

// ring looks at the present state, not at what the timer was set for, so a stale alarm does nothing.
func (r *room) ring() {
	now := time.Now()
	defer func() {
		if !r.closed {
			r.arm()
		}
	}()
	if at := r.nextAlarm(); at.IsZero() || now.Before(at) || r.expire(now) != nil {
		return
	}
	switch claim, claimant := r.pendingClaim(); {
	case !r.retryAt.IsZero():
		_ = r.commit(r.state) // a failure sets the next retry
	case claimant != nil && !now.Before(claim):
		r.claimTold = true
		r.publish()
		claimant.tell(notice("Your opponent has not come back. You may claim the game, or keep waiting."))
	case (r.waiting() || r.Match.Over()) && r.holders == [2]*Visitor{} && now.Sub(r.Match.Since) >= EmptyRoomLasts:
		r.shut("The room has closed.")
	}
}

// expire ends the game if its time is up.
func (r *room) expire(now time.Time) error {
	if after := r.Match.Expire(now); !r.waiting() && after.Over() && !r.Match.Over() {
		return r.commit(r.played(after))
	}
	return nil
}

// guarded wraps work that no session is waiting for. It runs under the lock unless the room or
// the lobby has closed, and a panic in it costs at most this room.
func (r *room) guarded(work func()) func() {
	return func() {
		defer survive()
		r.mu.Lock()
		defer r.mu.Unlock()
		if !r.closed && r.lobby.open.Err() == nil {
			work()
		}
	}
}

func survive() {
	if cause := recover(); cause != nil {
		slog.Error("panic in a room", "panic", cause, "stack", string(debug.Stack()))
	}
}
