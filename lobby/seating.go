package lobby

import (
	"slices"

	"tictacssh/engine"
	"tictacssh/lobby/store"
)

func (v *Visitor) seat() store.Seat {
	profile := v.Profile()
	return store.Seat{Owner: profile.owner, Name: profile.Name, Wish: profile.Mark}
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

func (r *room) seatsOwnedBy(v *Visitor) []engine.Side {
	owner := v.Profile().owner
	return slices.DeleteFunc([]engine.Side{engine.First, engine.Second}, func(side engine.Side) bool {
		return owner == nobody || r.Seats[side].Owner != owner
	})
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

// reseat changes an owner's seats.
func (r *room) reseat(owner store.Owner, change func(*store.Seat)) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if !r.closed {
		r.changeSeats(owner, func(seat *store.Seat) {
			if !r.companion(seat) {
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
