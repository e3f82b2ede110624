package lobby

import (
	"context"
	"slices"
	"sync"
	"time"
)

// pingWithin is how long a connection has to show that it is not a ghost.
const pingWithin = 2 * time.Second

// ownSeats returns the visitor's seats that pass a test, after freeing those held by connections that have gone silent.
func (v *Visitor) ownSeats(ctx context.Context, wanted func(seatRef) bool) []seatRef {
	list := func() []seatRef {
		return slices.DeleteFunc(v.lobby.seatsOf(v.Profile().owner), func(seat seatRef) bool { return !wanted(seat) })
	}
	deadline, cancel := context.WithTimeout(ctx, pingWithin)
	defer cancel()
	var pings sync.WaitGroup
	for _, seat := range list() {
		if holder := seat.player().holder; holder != nil {
			pings.Go(func() {
				if !holder.caller.Link.Answers(deadline) && ctx.Err() == nil {
					holder.hangUp(asGhost, Disconnected.Refuse("This connection went silent, so its seat moved to your new one."))
				}
			})
		}
	}
	pings.Wait()
	return list()
}

func dropped(seat seatRef) bool { return !seat.player().Connected && !seat.player().parked }

func (v *Visitor) comeBack(ctx context.Context) error {
	for _, seat := range v.ownSeats(ctx, func(seat seatRef) bool { return !seat.player().parked }) {
		if dropped(seat) && v.reclaim(seat.room) == nil {
			break
		}
	}
	return nil
}

func (v *Visitor) resume(ctx context.Context, code string) error {
	seats := v.ownSeats(ctx, func(seat seatRef) bool {
		return seat.room.code == code || code == "" && (!seat.scene.Over() || !seat.player().parked)
	})
	if at := slices.IndexFunc(seats, dropped); at >= 0 {
		return v.reclaim(seats[at].room)
	}
	switch {
	case len(seats) > 0:
		return v.reclaim(seats[0].room)
	case v.Profile().Guest():
		return UnknownCode.Refuse("A guest returns with the resume command that was shown before the game: %s", v.caller.Door.Command("resume-TOKEN"))
	case code != "":
		return UnknownCode.Refuse("You have no seat in a room with the code %.20s. Run resume with no code for your latest game.", code)
	}
	return UnknownCode.Refuse("You have no unfinished game. Start one with new, quick or bot.")
}

// reclaim puts a visitor in their own seat: a vacant one if they have two.
func (v *Visitor) reclaim(r *room) error {
	return v.withProfile(func() error {
		r.mu.Lock()
		defer r.mu.Unlock()
		owned := r.seatsOwnedBy(v)
		if r.closed || len(owned) == 0 {
			return errGone
		}
		side := owned[0]
		if r.holders[side] != nil {
			side = owned[len(owned)-1]
		}
		r.reseatHolder(v, side)
		return nil
	})
}
