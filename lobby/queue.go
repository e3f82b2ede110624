package lobby

import (
	"context"
	"errors"
	"slices"
	"time"

	"tictacssh/engine"
	"tictacssh/lobby/match"
	"tictacssh/lobby/room"
)

// How the queue widens. Seekers within reach of each other pair at once, so one wish seldom has more than a dozen.
const (
	firstReach  = 200 // rating points
	reachGrowth = 100 // more for each second of waiting
	widenEvery  = 2 * time.Second
	maxSeekers  = 10               // that one seeker is shown, or told of
	LonelyAfter = 10 * time.Second // from then on any opponent will do, and so will the computer
)

// wish is what two seekers must agree on.
type wish struct {
	variant engine.Variant
	clock   match.Clock
	casual  bool
	bot     bool // programs wait apart from people
}

// seek is a place in the queue. Its visitor waits in a room of their own.
type seek struct {
	wish
	visitor *Visitor
	request Request
	rating  int
	since   time.Time
	room    *room.Room
	told    int // of how many other seekers; guarded by Lobby.mu
}

func (s *seek) reaches(gap int, now time.Time) bool {
	waited := now.Sub(s.since)
	return waited >= LonelyAfter || gap <= firstReach+int(waited.Seconds()*reachGrowth)
}

func (v *Visitor) quick(ctx context.Context, request Request) error {
	if v.takeBack(ctx, func(seat ownSeat) bool { return seat.Source == room.Queue && !seat.Over() }) {
		return nil
	}
	db := v.Lobby.services.Store
	standing, err := db.Standing(v.Profile().ID.Player, request.Variant.Game)
	if err != nil {
		return db.Refusal(err)
	}
	s := seek{wish: wish{request.Variant, request.Clock, request.Casual, v.Profile().Bot}, visitor: v, request: request, rating: standing.Rating, since: time.Now()}
	return v.Hold(func() error {
		if err := v.readyToSit(); err != nil {
			return err
		}
		v.Leave(room.ByChoice)
		defer v.remember(request)
		return v.Lobby.place(s, v.Lobby.takePartner(&s, false))
	})
}

// place seats a seeker with a partner, or the next if that one has gone, or else in a room of their own to wait. It needs Hold.
func (l *Lobby) place(s seek, partner *seek) (err error) {
	for ; partner != nil; partner = l.takePartner(&s, false) {
		if !partner.visitor.answers(l.services.Running) {
			continue
		}
		if err := partner.room.Sit(s.visitor.Viewer); !errors.Is(err, room.ErrClosed) {
			return err
		}
	}
	if s.room, err = l.open(&listing{seek: &s}, s.request.spec(s.visitor), s.visitor.Viewer); err != nil {
		return err
	}
	l.widenLater(&s)
	defer l.introduce(&s)
	return l.pair(&s)
}

// pair moves a waiting seeker to a partner's room, or else queues them. It needs Hold.
func (l *Lobby) pair(s *seek) error {
	partner := l.takePartner(s, true)
	switch {
	case partner == nil:
		return nil
	case !s.visitor.answers(l.services.Running) || !s.room.Vacate():
		time.AfterFunc(0, func() { l.lookAgain(partner) })
		return nil
	}
	err := l.place(seek{wish: s.wish, visitor: s.visitor, request: s.request, rating: s.rating, since: s.since}, partner)
	if err != nil {
		s.visitor.Eject(err)
	}
	return err
}

// lookAgain is pair for a seeker who is out of the queue, from a timer.
func (l *Lobby) lookAgain(s *seek) {
	_ = s.visitor.Hold(func() error { return l.pair(s) }) // the visitor has been told, or has gone
}

// takePartner takes the closest seeker within reach out of the queue. If there is none it may queue the seek instead.
func (l *Lobby) takePartner(s *seek, orWait bool) *seek {
	l.mu.Lock()
	defer l.mu.Unlock()
	if orWait && (s.room.Scene().Closed || !s.room.Scene().Waiting()) {
		return nil
	}
	gap := func(other *seek) int { return max(other.rating-s.rating, s.rating-other.rating) }
	var closest *seek
	now := time.Now()
	for _, other := range l.queue[s.wish] {
		if (s.reaches(gap(other), now) || other.reaches(gap(other), now)) && s.visitor.suits(other.visitor) && (closest == nil || gap(other) < gap(closest)) {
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
	unlist(l.queue, s.wish, s)
	return true
}

// widenLater looks for a partner again as the seek's reach grows, and in the end suggests the computer.
func (l *Lobby) widenLater(s *seek) {
	time.AfterFunc(widenEvery, func() {
		l.mu.Lock()
		queued := l.services.Running.Err() == nil && l.dequeue(s)
		l.mu.Unlock()
		if queued {
			l.lookAgain(s)
		}
		switch scene := s.room.Scene(); {
		case scene.Closed || !scene.Waiting() || l.services.Running.Err() != nil:
		case time.Since(s.since) < LonelyAfter:
			l.widenLater(s)
		case len(s.visitor.Seekers()) > 0:
			s.room.MarkLonely(room.OthersWait)
		default:
			s.room.MarkLonely("")
		}
	})
}

// suits reports whether the queue may pair two visitors. Either may have been marked as a program while waiting.
func (v *Visitor) suits(other *Visitor) bool {
	return v.Profile().Bot == other.Profile().Bot && v.tolerates(other)
}

// tolerates reports whether neither of two visitors blocks the other.
func (v *Visitor) tolerates(other *Visitor) bool {
	return !v.Profile().Blocks(other.Handles()...) && !other.Profile().Blocks(v.Handles()...)
}

// seeksFor returns some of the places in the queue that a visitor could take. The caller holds l.mu.
func (l *Lobby) seeksFor(v *Visitor) (seeks []*seek) {
	// The noticeboard has them newest first, among the public invites.
	for card, looked := l.board.waiting.Front(), 0; card != nil && len(seeks) < maxSeekers && looked < 10*maxSeekers; card, looked = card.Next(), looked+1 {
		s := card.Value.(*listing).seek
		if s != nil && slices.Contains(l.queue[s.wish], s) && s.visitor != v && v.tolerates(s.visitor) && (s.bot || !v.Profile().Bot) {
			seeks = append(seeks, s)
		}
	}
	return seeks
}

// Seekers returns what others are waiting for in the queue. Joining one of these rooms takes the game.
func (v *Visitor) Seekers() (scenes []*room.Scene) {
	v.Lobby.mu.Lock()
	defer v.Lobby.mu.Unlock()
	for _, s := range v.Lobby.seeksFor(v) {
		scenes = append(scenes, s.room.Scene())
	}
	return scenes
}

// introduce tells a new seeker and those who were waiting of each other.
func (l *Lobby) introduce(s *seek) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if !slices.Contains(l.queue[s.wish], s) {
		return
	}
	tell := func(to, of *seek) {
		if scene := of.room.Scene(); to.told < maxSeekers && (of.bot || !to.bot) {
			to.told++
			to.visitor.Tell(room.Event{Kind: room.Seeker, Room: scene.Code, Name: scene.Players[0].Name, Bot: scene.Players[0].Bot, Format: scene.Format()})
		}
	}
	for _, other := range l.seeksFor(s.visitor) {
		tell(s, other)
		tell(other, s)
	}
}
