package room

import (
	"time"

	"tictacssh/lobby/match"
	"tictacssh/lobby/refusal"
)

// ErrStopping refuses every change once the server has begun to stop.
var ErrStopping = refusal.Disconnected.Refuse("The server is stopping.")

// advance commits another match, under a new stamp if the board has changed.
func (r *Room) advance(m *match.Match, events ...Event) error {
	next := r.state
	next.Match = *m
	if len(m.Moves) != len(r.Match.Moves) {
		next.stamp = r.newStamp()
	}
	next.Aided = next.Aided || len(m.Moves) < len(r.Match.Moves)
	if m.SideOf(match.Opener) != r.Match.SideOf(match.Opener) {
		next.assignMarks()
	}
	return r.commit(&next, events...)
}

// commit stores the next state, and only then shows it. If it cannot be stored the room stays
// as it was, with its clocks stopped until writes work again.
//
// States go by pointer, since a few copies would double the stack of every player's goroutine.
func (r *Room) commit(next *state, events ...Event) error {
	db, now := r.services.Store, time.Now()
	if r.stopping() {
		return ErrStopping
	}
	next.Match = next.Match.Thaw(now)
	finished := next.Match.Over() && !r.Match.Over()
	var err error
	if finished {
		err = r.finish(next)
	} else if !next.seeking() {
		err = db.SaveRoom(&next.Room)
	}
	if err != nil {
		r.stall(now)
		return db.Refusal(err)
	}
	if !r.retryAt.IsZero() {
		r.retryAt = time.Time{}
		events = append([]Event{{Kind: Resumed}}, events...)
	}
	if !next.Match.Over() { // nobody could act during the write, so it is on nobody's clock
		next.Match.Since = next.Match.Since.Add(time.Since(now))
	}
	r.state = *next
	r.publish(events...)
	if finished {
		r.ending = r.Scene()
		r.revealChat()
	}
	return nil
}

// finish stores a state whose game has just ended, and gives it the changes of rating.
func (r *Room) finish(next *state) (err error) {
	next.tally()
	next.Beaten = next.levelBeaten()
	next.Room, err = r.services.Store.FinishGame(next.Room)
	return err
}

// publish shows the present state to everyone in the room, and sets off whatever follows from it.
func (r *Room) publish(events ...Event) {
	scene := r.compose()
	before := r.scene.Swap(scene)
	for i := range events {
		events[i].Room = r.Code
	}
	for v := range r.players {
		v.show(r, scene.SeenBy(v), events...)
	}
	r.tellSpectators(Update{View: View{Scene: scene}, Events: events})
	r.setTimer()
	r.think(before)
}

// force shows a change that no fault may refuse, such as a player's leaving, and stores it if it can.
func (r *Room) force(next *state, events ...Event) {
	r.state = *next
	if r.commit(next, events...) != nil {
		r.publish(events...)
	}
}

// stall stops the clocks as of the moment when a failed write began.
func (r *Room) stall(began time.Time) {
	first := r.retryAt.IsZero()
	r.retryAt = time.Now().Add(RetryEvery)
	playing := !r.waiting() && !r.Match.Over()
	if playing {
		r.Match = r.Match.Freeze(began)
	}
	if playing && first {
		r.publish(Event{Kind: Paused})
	} else {
		r.setTimer()
	}
}

// tally adds a finished game to the room's score. Whoever missed the ending is brought back to see it.
func (s *state) tally() {
	if winner, won := s.Match.Result.Winner(); won {
		s.Seats[winner].Wins++
	} else if !s.Match.Aborted() {
		s.Draws++
	}
	for seat := range s.Seats {
		s.Seats[seat].Parked = false
	}
}
