package lobby

import (
	"time"

	"tictacssh/lobby/match"
	"tictacssh/lobby/store"
)

func (v *Visitor) host(request Request) error {
	if err := v.readyToSit(); err != nil {
		return err
	}
	_, err := v.open(request, nil)
	return err
}

// open makes a room for a visitor who is ready to sit.
func (v *Visitor) open(request Request, place *seek) (*room, error) {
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

// reopen brings back a stored room, with nobody in it yet.
func (l *Lobby) reopen(saved store.Room, now time.Time) {
	r := &room{lobby: l, code: saved.Code, state: state{Room: saved, stamp: l.stamp()}}
	r.mu.Lock()
	defer r.mu.Unlock()
	if !r.waiting() {
		r.Match = r.Match.Restarted(now)
	}
	for _, side := range sides {
		if r.Seats[side].Owner != nobody {
			r.Match.Away[side] = now
		}
	}
	l.mu.Lock()
	l.enrol(r)
	l.mu.Unlock()
	r.publish()
}
