package lobby

import (
	"time"

	"tictacssh/lobby/match"
)

// played returns the state with another match, under a new stamp if the board has changed.
func (r *room) played(m match.Match) state {
	next := r.state
	next.Match = m
	if len(m.Moves) != len(r.Match.Moves) {
		next.stamp = r.lobby.stamp()
	}
	return next
}

// commit stores the next state, and only then shows it. If it cannot be stored the room stays
// as it was, with its clocks stopped until writes work again.
func (r *room) commit(next state, news ...Entry) error {
	l, now := r.lobby, time.Now()
	if l.open.Err() != nil {
		return errStopping
	}
	next.Match = next.Match.Thaw(now)
	finished := next.Match.Over() && !r.Match.Over()
	var err error
	if finished {
		next.tally()
		next.Room, err = l.store.FinishGame(next.Room)
	} else {
		err = r.save(&next)
	}
	if err != nil {
		r.stall(now)
		return l.fault(err)
	}
	if !r.retryAt.IsZero() {
		r.retryAt = time.Time{}
		news = append([]Entry{event("The server can save again.")}, news...)
	}
	r.state = next
	r.publish(news...)
	if finished {
		l.finished.Add(1)
		r.revealChat()
	}
	return nil
}

func (r *room) save(next *state) error {
	if next.seeking() {
		return nil
	}
	return r.lobby.store.SaveRoom(&next.Room)
}

// force shows a change that no fault may refuse, such as a player's leaving, and stores it if it can.
func (r *room) force(next state, news ...Entry) {
	r.state = next
	if r.commit(next, news...) != nil {
		r.publish(news...)
	}
}

// stall stops the clocks as of the moment when a failed write began.
func (r *room) stall(began time.Time) {
	first := r.retryAt.IsZero()
	r.retryAt = time.Now().Add(retryEvery)
	playing := !r.waiting() && !r.Match.Over()
	if playing {
		r.Match = r.Match.Freeze(began)
	}
	if playing && first {
		r.publish(event("The server cannot save games just now. Play is paused, and no clock runs."))
	} else {
		r.arm()
	}
}

// tally adds a finished game to the room's score. Whoever missed the ending is brought back to see it.
func (s *state) tally() {
	if winner, won := s.Match.Status.Winner(); won {
		s.Seats[winner].Wins++
	} else if !s.Match.Aborted() {
		s.Draws++
	}
	for side := range s.Seats {
		s.Seats[side].Parked = false
	}
}
