package lobby

import (
	"cmp"
	"slices"
	"time"

	"tictacssh/engine"
	"tictacssh/lobby/match"
	"tictacssh/lobby/store"
)

// recountAfter gathers spectators' comings and goings, so that a crowd does not repaint once for each of its members.
const recountAfter = 500 * time.Millisecond

func (v *Visitor) seat() store.Seat {
	profile := v.Profile()
	return store.Seat{Owner: profile.owner, Name: profile.Name, Wish: profile.Mark}
}

// furnish seats the host of a new room, and starts the game if it needs nobody else.
func (r *room) furnish(host *Visitor, request Request) error {
	next := r.state
	next.Seats[0], next.holders[0] = host.seat(), host
	next.Seats[0].Host = true
	switch request.Way {
	case Computer:
		next.Seats[1] = store.Seat{Level: string(request.Level), Name: "Computer (" + string(request.Level) + ")"}
	case Local:
		next.Seats[1], next.holders[1] = store.Seat{Owner: next.Seats[0].Owner, Name: "Friend"}, host
	default:
		return r.commit(next)
	}
	return r.startFirstGame(next)
}

// sit gives a visitor the free seat.
func (r *room) sit(v *Visitor) error {
	hint := r.guestHint(v, "")
	next := r.state
	next.Seats[1], next.holders[1] = v.seat(), v
	if err := r.startFirstGame(next); err != nil {
		return err
	}
	r.greet(v, hint)
	return nil
}

func (r *room) startFirstGame(next state) error {
	switch Starter(r.First) {
	case Me:
		return r.start(next, "%s starts, as %s.")
	case Them:
		return r.start(next.swapped(), "%s starts, as %s.")
	}
	if random(2) == 1 {
		next = next.swapped()
	}
	return r.start(next, "The coin toss goes to %s, who starts as %s.")
}

func (s state) swapped() state {
	slices.Reverse(s.Seats[:])
	slices.Reverse(s.holders[:])
	return s
}

// start begins a game between the seats as they are ordered. The headline takes the first mover's name and mark.
func (r *room) start(next state, headline string) error {
	now := time.Now()
	rated, err := r.rate(&next, now)
	if err != nil {
		return r.lobby.fault(err)
	}
	next.GameID, next.stamp, next.rematch = newSecret(idLength), r.lobby.stamp(), [2]bool{}
	next.Match = match.New(r.Match.Terms, rated, now)
	for _, side := range sides {
		if next.holders[side] == nil && next.Seats[side].Level == "" {
			next.Match = next.Match.Leave(side, now)
		}
	}
	assignMarks(&next.Seats)
	first, _ := next.names()
	news := event(headline, first, next.Seats[0].Mark)
	if !next.Match.Solo {
		news.Kind = Arrival
	}
	return r.commit(next, news)
}

// rate decides whether the next game is rated, and if so looks up both ratings.
func (r *room) rate(next *state, now time.Time) (bool, error) {
	game, seats := r.Match.Variant.Game, &next.Seats
	for side := range seats {
		seats[side].Rating, seats[side].Provisional, seats[side].Change = 0, false, 0
	}
	if r.Casual || !game.Preset() || seats[0].Player == 0 || seats[1].Player == 0 || seats[0].Player == seats[1].Player {
		return false, nil
	}
	if allowed, err := r.lobby.store.MayRate(seats[0].Player, seats[1].Player, now); !allowed {
		return false, err
	}
	for side := range seats {
		standing, err := r.lobby.store.Standing(seats[side].Player, game)
		if err != nil {
			return false, err
		}
		seats[side].Rating, seats[side].Provisional = standing.Rating, standing.Provisional
	}
	return true, nil
}

// assignMarks gives each side the letter that it chose, the host first, and the others X or O.
func assignMarks(seats *[2]store.Seat) {
	defaults := [2]string{"X", "O"}
	marks := [2]string{seats[0].Wish, seats[1].Wish}
	if marks[0] == marks[1] {
		marks[slices.IndexFunc(seats[:], func(seat store.Seat) bool { return !seat.Host })] = ""
	}
	for side := range marks {
		fallback := defaults[side]
		if fallback == marks[1-side] {
			fallback = defaults[1-side]
		}
		marks[side] = cmp.Or(marks[side], fallback)
		seats[side].Mark = marks[side]
	}
}

func (r *room) seatsOwnedBy(v *Visitor) []engine.Side {
	owner := v.Profile().owner
	return slices.DeleteFunc([]engine.Side{engine.First, engine.Second}, func(side engine.Side) bool {
		return owner == nobody || r.Seats[side].Owner != owner
	})
}

// reclaim puts a visitor in their own seat: a vacant one if they have two.
func (r *room) reclaim(v *Visitor) error {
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
}

// reseatHolder puts an owner back in a seat, or at one keyboard in both, in place of their other connection.
func (r *room) reseatHolder(v *Visitor, side engine.Side) {
	var news []Entry
	if former := r.holders[side]; former != nil {
		former.show(nil, View{}, notice("Your seat has moved to your other connection."))
	} else if !r.waiting() && !r.Match.Solo {
		news = append(news, event("%s is back.", r.scene.Load().Players[side].Name))
	}
	next := r.state
	for _, owned := range r.seatsOwnedBy(v) {
		if owned == side || r.Match.Solo {
			next.holders[owned], next.Seats[owned].Parked, next.Match = v, false, next.Match.Return(owned)
		}
	}
	r.force(next, news...)
	r.greet(v, "")
}

func (r *room) watch(v *Visitor) error {
	if len(r.spectators) >= MaxSpectators {
		return Limit.Refuse("This game has %d spectators, which is the limit.", MaxSpectators)
	}
	if r.spectators == nil {
		r.spectators = map[*Visitor]struct{}{}
	}
	r.spectators[v] = struct{}{}
	v.show(r, View{Scene: r.scene.Load()})
	r.greet(v, r.guestHint(v, ""))
	r.recountSoon()
	return nil
}

func (r *room) recountSoon() {
	if r.recount != nil {
		return
	}
	r.recount = time.AfterFunc(recountAfter, r.guarded(func() {
		r.recount = nil
		if r.scene.Load().Spectators != len(r.spectators) {
			r.publish()
		}
	}))
}

// remove takes a visitor out of the room. A seat stays its owner's, except in the queue.
func (r *room) remove(v *Visitor, byChoice bool) {
	v.show(nil, View{})
	view := r.scene.Load().seenBy(v)
	if !view.Seated {
		delete(r.spectators, v)
		r.recountSoon()
		r.shutIfDone()
		return
	}
	next, now := r.state, time.Now()
	for _, side := range sides {
		if r.holders[side] == v {
			next.holders[side], next.Seats[side].Parked, next.Match = nil, byChoice || r.Match.Over(), next.Match.Leave(side, now)
		}
	}
	next.rematch, r.claimTold = [2]bool{}, false
	name := view.Players[view.You].Name
	switch {
	case r.waiting() && r.Match.Quick:
		r.state = next
		r.shut(name + " has stopped waiting.")
	case r.waiting():
		next.Match.Since, next.Match.Frozen = now, time.Time{}
		r.force(next)
	case r.Match.Over():
		r.force(next, event("%s has left.", name))
		r.shutIfDone()
	default:
		r.force(next, event("%s is away. The seat is kept for them.", name))
	}
}

// reseat changes an owner's seats.
func (r *room) reseat(owner store.Owner, change func(*store.Seat)) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if !r.closed {
		r.changeSeats(owner, func(seat *store.Seat) {
			// The second side at one keyboard is somebody else.
			if seat.Host || !r.Match.Solo {
				change(seat)
			}
		})
	}
}

func (r *room) changeSeats(owner store.Owner, change func(*store.Seat)) {
	next := r.state
	for side := range next.Seats {
		if next.Seats[side].Owner == owner {
			change(&next.Seats[side])
		}
	}
	r.force(next)
}
