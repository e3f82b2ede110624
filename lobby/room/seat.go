package room

import (
	"cmp"
	"net/netip"
	"slices"
	"time"

	"tictacssh/lobby/account"
	"tictacssh/lobby/match"
	"tictacssh/lobby/refusal"
	"tictacssh/lobby/store"
)

// Join gives a viewer who has the room's code their own seat, or else the free one, or else a view.
func (r *Room) Join(v *Viewer) error {
	return r.locked(func() error {
		if seated, err := r.seat(v); seated {
			return err
		}
		return r.watch(v)
	})
}

// Meet is Join for a viewer who has only the room's name, which gives no right to watch. A room that
// only keeps an ending for an absent player gives its name up, and returns ErrClosed.
func (r *Room) Meet(v *Viewer) error {
	return r.locked(func() error {
		owned := r.seatsOf(v.Profile().ID)
		if r.Scene().Finished() && r.holders == [2]*Viewer{} && (len(owned) == 0 || r.Seats[owned[0]].Parked) {
			next := r.state
			next.Name = ""
			r.force(&next)
			return ErrClosed
		}
		if seated, err := r.seat(v); seated {
			return err
		} else if len(owned) > 0 {
			return r.watch(v)
		}
		return refusal.RoomFull.Refuse("The room %s already has two players. Choose another name, or if you are one of them use your resume command.", r.Name)
	})
}

// seat reports whether the room has a seat for the viewer, and if so puts them in it.
func (r *Room) seat(v *Viewer) (bool, error) {
	owned := r.seatsOf(v.Profile().ID)
	switch vacant := slices.IndexFunc(owned, func(seat match.Seat) bool { return r.holders[seat] == nil }); {
	case vacant >= 0:
		r.reseat(v, owned[vacant])
	case r.waiting():
		return true, r.sit(v)
	case len(owned) == 1 || len(owned) == 2 && r.Match.Solo:
		r.reseat(v, owned[0])
	default:
		return false, nil
	}
	return true, nil
}

// Sit gives a viewer the free seat of a room from the queue, and returns ErrClosed if it has none. If the game cannot start, the room closes.
func (r *Room) Sit(v *Viewer) error {
	return r.locked(func() error {
		if !r.waiting() {
			return ErrClosed
		}
		err := r.sit(v)
		if err != nil {
			r.shut(Event{Detail: Failed, Text: err.Error()})
		}
		return err
	})
}

func (r *Room) sit(v *Viewer) error {
	hint, next := r.guestSeat(v), r.state
	next.Seats[1], next.holders[1] = SeatFor(v.Profile()), v
	next.Seats[1].Route = v.Route
	if err := r.startFirstGame(next, Event{Kind: Joined, Name: next.Seats[1].Name, Bot: next.Seats[1].Bot}); err != nil {
		return err
	}
	r.greet(v, hint...)
	return nil
}

// guestSeat tells a guest who finds another guest's seat vacant that it may be theirs.
func (r *Room) guestSeat(v *Viewer) []Event {
	for i, seat := range r.Seats {
		if v.Profile().Guest() && seat.Guest != "" && r.holders[i] == nil && !r.Match.Over() {
			return []Event{{Kind: GuestSeat, Room: r.Code, Name: seat.Name}}
		}
	}
	return nil
}

// Resume puts a viewer in their own seat, even if another of their connections has it: a vacant one if they have two.
func (r *Room) Resume(v *Viewer) error {
	return r.locked(func() error {
		owned := r.seatsOf(v.Profile().ID)
		switch {
		case len(owned) == 0:
			return ErrClosed
		case r.holders[owned[0]] == nil:
			r.reseat(v, owned[0])
		default:
			r.reseat(v, owned[len(owned)-1])
		}
		return nil
	})
}

// reseat puts an owner back in a seat, or at one keyboard in both, in place of their other connection.
func (r *Room) reseat(v *Viewer, seat match.Seat) {
	var events []Event
	if former := r.holders[seat]; former != nil {
		former.show(nil, View{}, Event{Kind: Closed, Detail: SeatMoved, Room: r.Code})
	} else if Source(r.Source) == Tournament && !r.Match.Begun() {
		events = append(events, Event{Kind: Joined, Name: r.Scene().Players[seat].Name})
	} else if !r.waiting() && !r.Match.Solo {
		events = append(events, Event{Kind: Back, Name: r.Scene().Players[seat].Name})
	}
	next := r.state
	for _, owned := range r.seatsOf(v.Profile().ID) {
		if owned == seat || r.Match.Solo {
			next.holders[owned], next.Seats[owned].Parked, next.Match = v, false, next.Match.Return(owned, time.Now())
			if !r.companion(&next.Seats[owned]) {
				next.Seats[owned].Name = v.Profile().Name
			}
		}
	}
	r.force(&next, events...)
	r.greet(v)
}

// Exit is how a viewer comes to leave a room.
type Exit int8

// The exits.
const (
	ByChoice Exit = iota // a new connection is not brought back to the seat unasked
	ByDrop
	AsGhost // a drop that went unnoticed, so that they may have missed the ending
)

// Leave takes the viewer out of their room, if any. A seat stays its owner's, except in the queue.
func (v *Viewer) Leave(how Exit) {
	_ = v.inRoom(func(r *Room) error { // being in no room is as good
		r.remove(v, how)
		return nil
	})
}

func (r *Room) remove(v *Viewer, how Exit) {
	defer v.show(nil, View{}) // last, so that whoever finds the viewer gone also finds the seat free
	view := r.Scene().SeenBy(v)
	if !view.Seated {
		delete(r.spectators, v)
		r.recountSoon()
		r.shutIfDone()
		return
	}
	next, now := r.state, time.Now()
	parked := how == ByChoice || how == ByDrop && view.Finished()
	for _, seat := range match.Seats() {
		if r.holders[seat] == v {
			next.holders[seat], next.Seats[seat].Parked, next.Match = nil, parked, next.Match.Leave(seat, now)
		}
	}
	next.rematch, next.proposal, r.claimTold = [2]bool{}, Format{}, false
	switch name := view.Self().Name; {
	case r.seeking():
		r.state = next
		r.shut(Event{Detail: Unqueued, Name: name})
	case r.waiting():
		next.Match.Since, next.Match.Frozen = now, time.Time{}
		r.force(&next)
	case r.Match.Over() && Source(r.Source) == Tournament: // where everyone moves on
		r.force(&next)
		r.shutIfDone()
	case r.Match.Over():
		r.force(&next, Event{Kind: Left, Detail: AfterGame, Name: name})
		r.shutIfDone()
	default:
		r.force(&next, Event{Kind: Left, Name: name})
	}
}

// Vacate closes a place in the queue without telling its host, for whom the caller has found another
// room. It reports false if the room no longer waits.
func (r *Room) Vacate() bool {
	return r.locked(func() error {
		if !r.seeking() {
			return ErrClosed
		}
		r.holders[0] = nil
		r.shut(Event{Detail: Paired})
		return nil
	}) == nil
}

// Eject sends a viewer whose place was vacated back to the menu, because of a refusal.
func (v *Viewer) Eject(cause error) {
	v.show(nil, View{}, Event{Kind: Closed, Detail: Failed, Text: cause.Error()})
}

// MarkLonely suggests the computer to whoever still waits in the room.
func (r *Room) MarkLonely(detail Detail) {
	r.background(func() {
		if r.waiting() {
			r.lonely = true
			r.publish(Event{Kind: Lonely, Detail: detail})
		}
	})
}

// Rename shows an account under its present name and label.
func (r *Room) Rename(p account.Profile) {
	r.background(func() {
		next, owner := r.state, p.ID
		for _, seat := range r.seatsOf(owner) {
			if !r.companion(&next.Seats[seat]) {
				next.Seats[seat].Name, next.Seats[seat].Bot = p.Name, p.Bot
			}
		}
		if next.For.Owner == owner {
			next.For.Name, next.For.Bot = p.Name, p.Bot
		}
		if next.Seats != r.Seats || next.For != r.For {
			r.force(&next)
		}
	})
}

// Decline closes a challenge for the player whom it is for, unless it has been taken up. Why is Gone, or else empty.
func (r *Room) Decline(why Detail) error {
	return r.locked(func() error {
		if !r.waiting() {
			return errStarted
		}
		return r.withdraw(Event{Detail: cmp.Or(why, Refused)}, Event{Kind: Declined, Detail: why, Room: r.Code, Name: r.For.Name})
	})
}

// Forfeit resigns for a seat whose player has left a tournament, unless the game is over.
func (r *Room) Forfeit(seat match.Seat, rated bool) error {
	return r.locked(func() error {
		if r.Match.Over() {
			return nil
		}
		after, _ := r.Match.Do(seat, match.Resign, time.Now()) // a running game can always be resigned
		after.Reason, after.Rated = match.Abandoned, after.Rated && rated
		return r.advance(&after)
	})
}

// Forget resigns an owner's game, and leaves no trace of them in the room.
func (r *Room) Forget(owner account.ID) error {
	return r.locked(func() error {
		if r.waiting() {
			return r.withdraw(Event{Detail: HostGone})
		}
		next, owned := r.state, r.seatsOf(owner)
		if len(owned) > 0 && !next.Match.Over() {
			next.Match, _ = next.Match.Do(owned[0], match.Resign, time.Now()) // a running game can always be resigned
		}
		if err := r.commit(&next); err != nil {
			return err
		}
		next, r.recent, r.held = r.state, nil, nil
		next.Origin = netip.Prefix{}
		for _, seat := range owned {
			erased := &next.Seats[seat]
			erased.Owner, erased.Name, erased.Parked = store.Owner{}, account.FormerPlayer, true
		}
		r.force(&next)
		r.shutIfDone()
		return nil
	})
}
