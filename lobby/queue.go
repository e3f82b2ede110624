package lobby

import (
	"context"
	"errors"
	"slices"
	"time"

	"tictacssh/lobby/match"
)

// How the queue widens. Seekers within reach of each other pair at once, so a queue never holds more than a dozen.
const (
	firstReach  = 200 // rating points
	reachGrowth = 100 // more for each second of waiting
	widenEvery  = 2 * time.Second
	LonelyAfter = 10 * time.Second // from then on any opponent will do, and so will the computer
)

// wish is what two seekers must agree on.
type wish struct {
	terms  match.Terms
	casual bool
}

// seek is a place in the queue. Its visitor waits in a room of their own.
type seek struct {
	wish
	room   *room
	rating int
	since  time.Time
}

func (s *seek) reaches(gap int, now time.Time) bool {
	waited := now.Sub(s.since)
	return waited >= LonelyAfter || gap <= firstReach+int(waited.Seconds()*reachGrowth)
}

func (v *Visitor) quick(ctx context.Context, request Request) error {
	for _, seat := range v.ownSeats(ctx, func(seat seatRef) bool { return seat.scene.Quick && !seat.scene.Over() }) {
		if dropped(seat) && v.reclaim(seat.room) == nil {
			return nil
		}
	}
	return v.withProfile(func() error { return v.seek(request) })
}

// seek seats the visitor with a partner from the queue, or else in a room of their own to wait for one.
func (v *Visitor) seek(request Request) error {
	l := v.lobby
	standing, err := l.store.Standing(v.Profile().owner.Player, request.Variant.Game)
	if err != nil {
		return l.fault(err)
	}
	request.First = Toss
	place := &seek{
		wish:   wish{terms: match.Terms{Variant: request.Variant, Clock: request.Clock}, casual: request.Casual},
		rating: standing.Rating, since: time.Now(),
	}
	if err := v.readyToSit(); err != nil {
		return err
	}
	for partner := l.takePartner(place, false); partner != nil; partner = l.takePartner(place, false) {
		if err := partner.room.accept(v); !errors.Is(err, errGone) {
			return err
		}
	}
	if place.room, err = v.open(request, place); err != nil {
		return err
	}
	l.pair(place)
	l.widenLater(place)
	return nil
}

// takePartner takes the closest seeker within reach out of the queue. If there is none it may queue the seek instead.
func (l *Lobby) takePartner(s *seek, orWait bool) *seek {
	l.mu.Lock()
	defer l.mu.Unlock()
	gap := func(other *seek) int { return max(other.rating-s.rating, s.rating-other.rating) }
	var closest *seek
	now := time.Now()
	for _, other := range l.queue[s.wish] {
		if (s.reaches(gap(other), now) || other.reaches(gap(other), now)) && (closest == nil || gap(other) < gap(closest)) {
			closest = other
		}
	}
	l.dequeue(closest)
	if closest == nil && orWait {
		l.queue[s.wish] = append(l.queue[s.wish], s)
	}
	return closest
}

// dequeue reports whether the seek, which may be nil, was in the queue. The caller holds l.mu.
func (l *Lobby) dequeue(s *seek) bool {
	if s == nil || !slices.Contains(l.queue[s.wish], s) {
		return false
	}
	if l.queue[s.wish] = without(l.queue[s.wish], s); len(l.queue[s.wish]) == 0 {
		delete(l.queue, s.wish)
	}
	return true
}

// accept seats a seeker in a room just taken from the queue.
func (r *room) accept(v *Visitor) error {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.closed || !r.waiting() {
		return errGone
	}
	err := r.sit(v)
	if err != nil {
		r.shut(err.Error())
	}
	return err
}

// pair moves a waiting seeker to a partner's room, or else queues them. The seek must be out of the
// queue, as its partner will be: so nobody else holds either room's lock while wanting the other's.
func (l *Lobby) pair(s *seek) {
	r := s.room
	r.guarded(func() {
		for r.waiting() {
			partner := l.takePartner(s, true)
			if partner == nil {
				return
			}
			if err := partner.room.accept(r.holders[0]); err == nil {
				r.holders[0] = nil
				r.shut("That player has found a game.")
				return
			} else if !errors.Is(err, errGone) {
				r.shut(err.Error())
				return
			}
		}
	})()
}

// widenLater looks for a partner again as the seek's reach grows, and in the end suggests the computer.
func (l *Lobby) widenLater(s *seek) {
	time.AfterFunc(widenEvery, func() {
		l.mu.Lock()
		queued := l.dequeue(s)
		l.mu.Unlock()
		if queued {
			l.pair(s)
		}
		r := s.room
		r.guarded(func() {
			switch {
			case !r.waiting():
			case time.Since(s.since) < LonelyAfter:
				l.widenLater(s)
			default:
				r.lonely = true
				r.publish(event("Nobody else is looking just now. You can keep waiting, or play the computer."))
			}
		})()
	})
}
