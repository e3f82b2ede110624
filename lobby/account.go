package lobby

import (
	"context"
	"maps"
	"time"

	"tictacssh/lobby/match"
	"tictacssh/lobby/store"
)

// LinkLasts is how long a link code can be used.
const LinkLasts = 10 * time.Minute

// link lets one more key become a player.
type link struct {
	key     string // of the player who asked for it
	expires time.Time
}

var errUnknownKey = NeedsKey.Refuse("This server has nothing stored for your key yet. Play a game or choose a name first.")

// stored returns the visitor's profile, if the server knows their key.
func (v *Visitor) stored() (Profile, error) {
	profile := v.Profile()
	switch {
	case profile.Guest():
		return profile, errGuest
	case !profile.Stored():
		return profile, errUnknownKey
	}
	return profile, nil
}

// OfferLink returns a one-use code that adds another key to this player. It replaces their earlier one.
func (v *Visitor) OfferLink() (string, error) {
	profile, err := v.stored()
	if err != nil {
		return "", err
	}
	l, now, code := v.lobby, time.Now(), newSecret(linkLength)
	l.mu.Lock()
	defer l.mu.Unlock()
	maps.DeleteFunc(l.links, func(_ string, old link) bool { return old.key == profile.Key || now.After(old.expires) })
	l.links[code] = link{key: profile.Key, expires: now.Add(LinkLasts)}
	return code, nil
}

// AcceptLink adds the visitor's key to the player who made the code.
func (v *Visitor) AcceptLink(ctx context.Context, typed string) error {
	if err := v.beforeGuess(ctx); err != nil {
		return err
	}
	return v.changeProfile(func() error {
		l, code, profile := v.lobby, readSecret(typed), v.Profile()
		if profile.Guest() {
			return errGuest
		}
		l.mu.Lock()
		offer := l.links[code]
		l.mu.Unlock()
		player, err := l.store.PlayerByKey(offer.key)
		if time.Now().After(offer.expires) || err != nil {
			return v.missed("That link code is wrong, used or expired. Run link on your other machine for a new one.")
		}
		if err := v.mayJoin(player); err != nil {
			return err
		}
		if err := l.store.AddKey(player.ID, profile.Key, profile.owner.Player); err != nil {
			return l.fault(err)
		}
		l.mu.Lock()
		delete(l.links, code)
		l.mu.Unlock()
		v.dismiss(profile.owner, "This key was linked to another player. Connect again.")
		v.become(profile.of(player))
		return nil
	})
}

// mayJoin checks that linking the visitor's key to a player loses nothing but a name.
func (v *Visitor) mayJoin(player store.Player) error {
	l, profile := v.lobby, v.Profile()
	if profile.owner.Player == player.ID {
		return match.NotNow.Refuse("This key is already %s's. Use the code on your other machine.", player.Name)
	}
	keys, err := l.store.Keys(player.ID)
	if err != nil {
		return l.fault(err)
	}
	if len(keys) >= MaxKeys {
		return Limit.Refuse("A player can have at most %d keys.", MaxKeys)
	}
	games, err := l.store.History(profile.owner.Player, 0, 1)
	if err != nil {
		return l.fault(err)
	}
	if len(games) > 0 || len(l.seatsOf(profile.owner)) > 0 {
		return match.NotNow.Refuse("This key has games of its own as %s, which linking would lose. Run forget first to erase them.", profile.Name)
	}
	return nil
}

// Forget erases the player: name, keys, ratings and history. It resigns their unfinished games.
func (v *Visitor) Forget() error {
	return v.changeProfile(func() error {
		profile, err := v.stored()
		if err != nil {
			return err
		}
		v.leave(true)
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
			other.hangUp(why)
			other.become(Profile{Key: other.caller.Key})
		}
	}
}

// hangUp frees the visitor's seat at once, and asks the server to end their session.
func (v *Visitor) hangUp(why string) {
	v.caller.Link.HangUp(Disconnected.Refuse("%s", why))
	v.leave(false)
}

// giveUp ends an owner's game in a room and leaves no trace of them there.
func (r *room) giveUp(owner store.Owner) error {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.closed {
		return nil
	}
	if r.waiting() {
		r.shut("The host has withdrawn the invite.")
		return nil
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
	r.changeSeats(owner, func(seat *store.Seat) { seat.Owner, seat.Name, seat.Parked = nobody, formerPlayer, true })
	r.lobby.release(r, owner)
	r.shutIfDone()
	return nil
}
