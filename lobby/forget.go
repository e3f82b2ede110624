package lobby

import (
	"time"

	"tictacssh/lobby/match"
	"tictacssh/lobby/store"
)

// Forget erases the player: name, keys, ratings and history. It resigns their unfinished games.
func (v *Visitor) Forget() error {
	return v.changeProfile(func() error {
		profile, err := v.stored()
		if err != nil {
			return err
		}
		v.leave(byChoice)
		v.dismiss(profile.owner, "This player was erased from another connection.")
		for _, r := range v.lobby.holdings(profile.owner).rooms {
			if err := r.giveUp(profile.owner); err != nil {
				return err
			}
		}
		if err := v.lobby.store.Forget(profile.owner.Player); err != nil {
			return v.lobby.fault(err)
		}
		v.become(Profile{Key: profile.Key})
		return nil
	})
}

// dismiss hangs up on the other connections of an owner who is about to vanish.
func (v *Visitor) dismiss(owner store.Owner, why string) {
	for _, other := range v.lobby.holdings(owner).visitors {
		if other != v {
			other.hangUp(byDrop, Disconnected.Refuse("%s", why))
			other.become(Profile{Key: other.caller.Key})
		}
	}
}

// giveUp ends an owner's game in a room and leaves no trace of them there.
func (r *room) giveUp(owner store.Owner) error {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.closed {
		return nil
	}
	if r.waiting() {
		return r.withdraw("The host has withdrawn the invite.")
	}
	next := r.state
	for _, side := range sides {
		if next.Seats[side].Owner == owner && !next.Match.Over() {
			next.Match, _ = next.Match.Do(side, match.Resign, time.Now()) // a running game can always be resigned
		}
	}
	if err := r.commit(next); err != nil {
		return err
	}
	r.recent, r.held = nil, nil
	r.changeSeats(owner, func(seat *store.Seat) { seat.Owner, seat.Name, seat.Parked = nobody, formerPlayer, true })
	r.lobby.release(r, owner)
	r.shutIfDone()
	return nil
}
