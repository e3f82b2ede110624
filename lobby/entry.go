package lobby

import (
	"context"
	"errors"
	"slices"
	"sync"
	"time"

	"tictacssh/engine"
	"tictacssh/lobby/match"
)

// pingWithin is how long a connection has to show that it is not a ghost.
const pingWithin = 2 * time.Second

// errGone tells a look-up that the room it found has closed since.
var errGone = UnknownCode.Refuse("That room has just closed.")

// Enter leaves the visitor's room, if any, for another. The room arrives as an Update.
// It may block for some seconds, to tell a ghost from a live connection or to slow guesses.
func (v *Visitor) Enter(ctx context.Context, request Request) error {
	return v.step(func() error {
		v.leave(true)
		if err := v.prepare(); err != nil {
			return err
		}
		switch request.Way {
		case Return:
			return v.comeBack(ctx)
		case Resume:
			return v.resume(ctx, readSecret(request.Target))
		case Join, Watch:
			return v.byCode(ctx, request)
		case Meet:
			return v.byName(ctx, request)
		case Quick:
			return v.quick(ctx, request)
		}
		_, err := v.open(request, nil)
		return err
	})
}

// prepare brings the visitor's identity up to date.
func (v *Visitor) prepare() error {
	v.lobby.profiles.Lock()
	defer v.lobby.profiles.Unlock()
	if err := v.catchUp(); err != nil {
		return err
	}
	if profile := v.Profile(); profile.Name == "" {
		profile.Name = v.inventName()
		v.become(profile)
	}
	v.appear()
	return nil
}

// Leave goes back to the menu. A seat stays its owner's, but a new connection is not brought to it unasked.
func (v *Visitor) Leave() {
	v.steps.Lock()
	defer v.steps.Unlock()
	v.leave(true)
}

func (v *Visitor) leave(byChoice bool) {
	_ = v.inRoom(func(r *room) error { // being in no room is as good
		r.remove(v, byChoice)
		return nil
	})
}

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
					holder.hangUp("This connection went silent, so its seat moved to your new one.")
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
		if dropped(seat) && seat.room.reclaim(v) == nil {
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
		return seats[at].room.reclaim(v)
	}
	switch {
	case len(seats) > 0:
		return seats[0].room.reclaim(v)
	case v.Profile().Guest():
		return UnknownCode.Refuse("A guest returns with the resume command that was shown before the game: %s", v.caller.Door.Command("resume-TOKEN"))
	case code != "":
		return UnknownCode.Refuse("You have no seat in a room with the code %.20s. Run resume with no code for your latest game.", code)
	}
	return UnknownCode.Refuse("You have no unfinished game. Start one with new, quick or bot.")
}

func (v *Visitor) byCode(ctx context.Context, request Request) error {
	code := readSecret(request.Target)
	own := v.ownSeats(ctx, func(seat seatRef) bool { return seat.room.code == code && request.Way == Join })
	if len(own) == 0 {
		if err := v.beforeGuess(ctx); err != nil {
			return err
		}
	}
	r := v.lobby.find(v.lobby.rooms, code)
	if r == nil {
		return v.missed("No room has the code %.20q. Check it, or ask for a new invite.", code)
	}
	return r.admit(v, request.Way)
}

func (v *Visitor) byName(ctx context.Context, request Request) (err error) {
	if request.Target, err = CleanName(request.Target); err != nil {
		return err
	}
	name := fold(request.Target)
	v.ownSeats(ctx, func(seat seatRef) bool { return fold(seat.scene.Name) == name })
	// Whoever loses a race to open or to close the room looks again.
	for err = errGone; errors.Is(err, errGone) || errors.Is(err, errNameInUse); {
		if r := v.lobby.find(v.lobby.named, name); r != nil {
			err = r.admit(v, Meet)
		} else {
			_, err = v.open(request, nil)
		}
	}
	return err
}

// admit gives a visitor who has named the room their place in it.
func (r *room) admit(v *Visitor, way Way) error {
	// Registering takes a lock that ranks above the room's, so it goes by the scene.
	var unable error
	if scene := r.scene.Load(); way != Watch && (scene == nil || scene.Waiting()) {
		unable = v.readyToSit()
	}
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
	case r.waiting() && unable != nil:
		return unable
	case r.waiting():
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
func (v *Visitor) readyToSit() error {
	l := v.lobby
	l.profiles.Lock()
	defer l.profiles.Unlock()
	if err := v.catchUp(); err != nil {
		return err
	}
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

// open makes a room with the visitor in it.
func (v *Visitor) open(request Request, place *seek) (*room, error) {
	if err := v.readyToSit(); err != nil {
		return nil, err
	}
	l := v.lobby
	terms := match.Terms{
		Variant: request.Variant, Clock: request.Clock,
		Quick: request.Way == Quick, Solo: request.Way == Computer || request.Way == Local,
	}
	r := &room{lobby: l, seek: place}
	r.mu.Lock()
	defer r.mu.Unlock()
	r.Match, r.stamp = match.New(terms, false, time.Now()), l.stamp()
	r.Public, r.Casual, r.First = request.Public || terms.Quick, request.Casual || request.First != Toss, string(request.First)
	if request.Way == Meet {
		r.Name = request.Target
	}
	if err := l.register(r, v); err != nil {
		return nil, err
	}
	if err := r.furnish(v, request); err != nil {
		r.shut("")
		return nil, err
	}
	return r, nil
}
