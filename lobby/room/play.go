package room

import (
	"cmp"
	"time"

	"tictacssh/engine"
	"tictacssh/lobby/match"
	"tictacssh/lobby/refusal"
)

// Play makes a move on the board that the stamp names. It returns once the move is stored.
func (v *Viewer) Play(stamp Stamp, move engine.Move) error {
	return v.act(match.Move, func(r *Room, view View, now time.Time) error {
		if stamp != view.Stamp {
			return refusal.Stale.Refuse("The board changed before your move arrived. Look again.")
		}
		if r.Match.Clock.Timed() {
			r.Match.Lag[view.You] = v.lag()
		}
		return r.play(view.You, move, now)
	})
}

// Do takes any action but a move or a hint.
func (v *Viewer) Do(action match.Action) error {
	return v.act(action, func(r *Room, view View, now time.Time) error {
		switch {
		case action == Cancel:
			return r.withdraw(Event{Detail: Withdrawn})
		case action == Rematch && r.proposal != Format{} && now.Sub(r.proposed) < readProposal:
			return refusal.Stale.Refuse("Your opponent has just proposed other terms. Look at them first.")
		case action == Rematch:
			return r.offerRematch(v, view, cmp.Or(r.proposal, view.Format()))
		case view.Over():
			r.rematch, r.proposal = [2]bool{}, Format{}
			r.publish(Event{Kind: OfferDeclined, Detail: Detail(Rematch), Name: view.Self().Name})
			return nil
		}
		return r.do(view, action, now)
	})
}

func (r *Room) do(view View, action match.Action, now time.Time) error {
	after, err := r.Match.Do(view.actor(action), action, now)
	if err != nil {
		return err
	}
	return r.advance(&after, eventsOf(view, action, &after)...)
}

// eventsOf returns what an action did, unless the ending says it.
func eventsOf(before View, action match.Action, after *match.Match) []Event {
	event := Event{Kind: OfferAccepted, Detail: Detail(action), Name: before.Self().Name}
	switch {
	case after.Over():
		return nil
	case action == match.Decline:
		event.Kind, event.Detail = OfferDeclined, Detail(before.Offer)
	case after.Offer == action:
		event.Kind = Offered
	case before.Rated && !after.Rated:
		event.Detail = Unrated
	}
	return []Event{event}
}

// act runs an action if it is open to the viewer, once the clocks have had their say.
func (v *Viewer) act(action match.Action, do func(*Room, View, time.Time) error) error {
	return v.inRoom(func(r *Room) error {
		if r.stopping() {
			return ErrStopping
		}
		now := time.Now()
		if err := r.expire(now); err != nil {
			return err
		}
		view := r.Scene().SeenBy(v)
		if err := view.check(action, now); err != nil {
			return err
		}
		return do(r, view, now)
	})
}

func (r *Room) play(seat match.Seat, move engine.Move, now time.Time) error {
	after, err := r.Match.Play(seat, move, now)
	if err != nil {
		return err
	}
	if err := r.advance(&after); err != nil {
		return err
	}
	r.services.Moves.Add(1)
	return nil
}

// AllowGame counts a new game against the viewer's address.
func (s *Services) AllowGame(v *Viewer) error {
	if !s.NewGames.Allow(v.Address) {
		return refusal.Limit.Refuse("Your address is starting games too fast. Try again in a moment.")
	}
	return nil
}
