package lobby

import (
	"slices"

	"tictacssh/engine"
)

// admit gives a visitor who has named the room their place in it. The caller holds Lobby.profiles.
func (r *room) admit(v *Visitor, way Way) error {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.closed {
		return errGone
	}
	owned := r.seatsOwnedBy(v)
	vacant := slices.IndexFunc(owned, func(side engine.Side) bool { return r.holders[side] == nil })
	switch {
	case way == Watch:
		return r.watch(v)
	case way == Meet && r.Match.Over() && r.holders == [2]*Visitor{} && (vacant < 0 || r.Seats[owned[vacant]].Parked):
		return r.giveUpName()
	case vacant >= 0:
		r.reseatHolder(v, owned[vacant])
		return nil
	case r.waiting():
		if err := v.readyToSit(); err != nil {
			return err
		}
		return r.sit(v)
	case len(owned) == 1 || len(owned) == 2 && r.Match.Solo:
		r.reseatHolder(v, owned[0])
		return nil
	case way == Meet && len(owned) == 0:
		return RoomFull.Refuse("The room %s already has two players. Choose another name.%s", r.Name, r.guestHint(v, " "))
	}
	return r.watch(v)
}

// giveUpName lets others use the name of a room that only keeps an ending for an absent player.
func (r *room) giveUpName() error {
	r.lobby.freeRoomName(r)
	next := r.state
	next.Name = ""
	r.force(next)
	return errGone
}

// guestHint tells a keyless visitor who finds a guest's seat vacant how to take it.
func (r *room) guestHint(v *Visitor, lead string) string {
	for side, seat := range r.Seats {
		if v.Profile().Guest() && seat.Guest != "" && r.holders[side] == nil && !r.Match.Over() {
			return lead + "If you are " + seat.Name + ", take your seat with the resume command that you were shown: " +
				v.caller.Door.Command("resume-TOKEN")
		}
	}
	return ""
}

// readyToSit stores a new key, now that it will have something to keep, and checks the limits on games.
// The caller holds Lobby.profiles until the visitor is seated.
func (v *Visitor) readyToSit() error {
	if err := v.register(v.Profile()); err != nil {
		return err
	}
	v.appear()
	if open := slices.DeleteFunc(v.Games(), func(game View) bool { return game.Over() }); len(open) >= MaxSeats {
		return Limit.Refuse("You have %d unfinished games, which is the limit. Finish or resign some from the menu first.", MaxSeats)
	}
	return v.mayStartGame()
}

func (v *Visitor) mayStartGame() error {
	if !v.lobby.limits.newGames.Allow(v.caller.Address) {
		return Limit.Refuse("Your address is starting games too fast. Try again in a moment.")
	}
	return nil
}
