package lobby

import (
	"context"
	"slices"
	"sync"

	"tictacssh/lobby/account"
	"tictacssh/lobby/refusal"
	"tictacssh/lobby/room"
)

// This file is a player's own seats, and how they get back to one.

// ownSeat is a seat as its owner would see it.
type ownSeat struct {
	room.View
	room *room.Room
}

// seatsOf returns an owner's seats, from the most recently active room on.
func (l *Lobby) seatsOf(owner account.ID) (seats []ownSeat) {
	for _, r := range l.roomsOf(owner) {
		for _, view := range r.Scene().SeatsOf(owner) {
			seats = append(seats, ownSeat{view, r})
		}
	}
	slices.SortStableFunc(seats, func(a, b ownSeat) int { return b.Since.Compare(a.Since) })
	return seats
}

// Games returns the visitor's open invites and unfinished games, and endings that they have not
// seen, each as its seat would show it. Games in which they are to move come first.
func (v *Visitor) Games() []room.View {
	var due, others []room.View
	seen := map[*room.Room]bool{}
	for _, seat := range v.Lobby.seatsOf(v.Profile().ID) {
		if seat.Closed || seat.Seeking() || seen[seat.room] || seat.Finished() && (seat.Self().Parked || seat.Self().Connected) {
			continue
		}
		if seen[seat.room] = true; seat.YourTurn() {
			due = append(due, seat.View)
		} else {
			others = append(others, seat.View)
		}
	}
	return append(due, others...)
}

// liveSeats returns an owner's seats that pass a test, after freeing those held by connections that have gone silent.
func (l *Lobby) liveSeats(ctx context.Context, owner account.ID, wanted func(ownSeat) bool) []ownSeat {
	list := func() []ownSeat {
		return slices.DeleteFunc(l.seatsOf(owner), func(seat ownSeat) bool { return !wanted(seat) })
	}
	var pings sync.WaitGroup
	seats := list()
	for _, holder := range l.visitorsOf(owner) {
		if slices.ContainsFunc(seats, func(seat ownSeat) bool { return seat.SeenBy(holder.Viewer).Seated }) {
			pings.Go(func() { holder.answers(ctx) })
		}
	}
	pings.Wait()
	return list()
}

// ownSeats is liveSeats for a visitor who means to take one. Each return is a write, and news to the
// opponent, so an account that comes and goes very often is made to wait.
func (v *Visitor) ownSeats(ctx context.Context, wanted func(ownSeat) bool) []ownSeat {
	id := v.Profile().ID
	returning := slices.ContainsFunc(v.Lobby.seatsOf(id), func(seat ownSeat) bool { return wanted(seat) && !seat.Seeking() })
	if returning && v.Lobby.returns.Bucket(id).Wait(ctx) != nil {
		v.End() // the session has ended while it waited
	}
	return v.Lobby.liveSeats(ctx, id, wanted)
}

func (s ownSeat) dropped() bool { return !s.Self().Connected && !s.Self().Parked }

// takeBack returns the visitor to a seat that passes a test and that they lost by a drop, and reports whether there was one.
func (v *Visitor) takeBack(ctx context.Context, wanted func(ownSeat) bool) bool {
	return slices.ContainsFunc(v.ownSeats(ctx, wanted), func(seat ownSeat) bool { return seat.dropped() && v.move(seat.room.Resume) == nil })
}

func (v *Visitor) resume(ctx context.Context, code string) error {
	seats := v.ownSeats(ctx, func(seat ownSeat) bool {
		return !seat.Seeking() && (seat.Code == code || code == "" && (!seat.Finished() || !seat.Self().Parked))
	})
	switch d := v.ownTournament(code); {
	case len(seats) == 1 && seats[0].SeenBy(v.Viewer).Seated:
		return nil
	case len(seats) > 0:
		return v.move(seats[max(0, slices.IndexFunc(seats, ownSeat.dropped))].room.Resume)
	case d != nil:
		return v.visit(ctx, d, Resume)
	case v.Profile().Guest():
		return refusal.UnknownCode.Refuse("A guest returns with the resume command that was shown before the game.")
	case code != "":
		return refusal.UnknownCode.Refuse("You have no seat in a room with the code %.20s. Run resume with no code for your latest game.", code)
	}
	return refusal.UnknownCode.Refuse("You have no unfinished game. Start one with new, quick or bot.")
}
