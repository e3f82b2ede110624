package lobby

import (
	"container/list"
	"context"
	"net/netip"
	"sync"
	"sync/atomic"
	"time"

	"tictacssh/lobby/match"
	"tictacssh/lobby/store"
)

// room owns one board. Its methods need mu held, unless they take it themselves.
type room struct {
	lobby  *Lobby
	code   string
	scene  atomic.Pointer[Scene] // the newest; readable without mu
	origin netip.Addr            // the address whose quota the room counts against, if any
	seek   *seek                 // set in a room opened by quick

	listed  *list.Element // guarded by Lobby.mu, as is listing
	listing *list.List

	mu sync.Mutex
	state
	spectators   map[*Visitor]struct{}
	recent, held []Entry // chat for newcomers, and spectators' chat that the players may not see yet
	alarm        *time.Timer
	recount      *time.Timer
	thinking     context.CancelFunc
	retryAt      time.Time // set while writes fail
	claimTold    bool
	closed       bool
}

// state is the part of a room that a change replaces whole, or not at all.
type state struct {
	store.Room
	holders [2]*Visitor
	rematch [2]bool
	stamp   Stamp
	lonely  bool
}

func (s *state) waiting() bool { return s.GameID == "" }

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
	if next.waiting() && next.Match.Quick {
		return nil // a place in the queue lasts only as long as its connection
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

// stall stops the clocks after a failed write.
func (r *room) stall(now time.Time) {
	first := r.retryAt.IsZero()
	r.retryAt = now.Add(retryEvery)
	if r.waiting() || r.Match.Over() || !first {
		r.arm()
		return
	}
	r.Match = r.Match.Freeze(now)
	r.publish(event("The server cannot save games just now. Play is paused, and no clock runs."))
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

// publish shows the present state to everyone in the room, and sets off whatever follows from it.
func (r *room) publish(news ...Entry) {
	scene := r.compose()
	before := r.scene.Swap(scene)
	for v := range r.viewers {
		v.show(r, scene.seenBy(v), news...)
	}
	if before == nil || before.GameID != scene.GameID || before.Over() != scene.Over() {
		r.lobby.index(r)
	}
	if before != nil && before.Stamp != scene.Stamp {
		r.callAbsent(before.Waiting())
	}
	r.arm()
	r.think(before)
}

func (r *room) compose() *Scene {
	scene := &Scene{
		Match: r.Match, Code: r.code, Name: r.Name, GameID: r.GameID, Stamp: r.stamp, Public: r.Public,
		Draws: r.Draws, Spectators: len(r.spectators), Lonely: r.lonely && r.waiting(),
	}
	for side, seat := range r.Seats {
		scene.Players[side] = Player{
			Name: seat.Name, Mark: seat.Mark, Connected: r.holders[side] != nil || seat.Level != "", Computer: seat.Level != "",
			Wins: seat.Wins, Rating: seat.Rating, Provisional: seat.Provisional, Change: seat.Change, WantsRematch: r.rematch[side],
			owner: seat.Owner, holder: r.holders[side], parked: seat.Parked, chosen: seat.Name, wish: seat.Wish,
		}
	}
	scene.Players[0].Name, scene.Players[1].Name = r.names()
	return scene
}

// names returns the names by side. The host keeps a name that both have.
func (s *state) names() (first, second string) {
	if s.Seats[0].Host {
		return distinct(s.Seats[0].Name, s.Seats[1].Name)
	}
	second, first = distinct(s.Seats[1].Name, s.Seats[0].Name)
	return first, second
}

// callAbsent refreshes the menus of seat owners who are connected but elsewhere.
func (r *room) callAbsent(started bool) {
	for side, seat := range r.Seats {
		if r.holders[side] != nil || seat.Owner == nobody {
			continue
		}
		for _, v := range r.lobby.holdings(seat.Owner).visitors {
			if started && v != r.holders[1-side] {
				v.tell(notice(r.Seats[1-side].Name + " has taken up your invite. The game is waiting in your menu."))
			}
			v.nudge()
		}
	}
}

// stop ends the room's timers and its search.
func (r *room) stop() {
	for _, timer := range []*time.Timer{r.alarm, r.recount} {
		if timer != nil {
			timer.Stop()
		}
	}
	r.stopThinking()
}

// shut closes the room for good, and sends anyone in it back to the menu.
func (r *room) shut(why string) {
	if r.lobby.open.Err() != nil {
		return
	}
	r.closed = true
	r.stop()
	// If this fails the room returns after a restart, and closes again when its time is up.
	_ = r.lobby.fault(r.lobby.store.DeleteRoom(r.code))
	r.lobby.unregister(r)
	for v := range r.viewers {
		v.show(nil, View{}, notice(why))
	}
}

// shutIfDone closes a room that is empty, and whose ending both sides have seen.
func (r *room) shutIfDone() {
	for side, seat := range r.Seats {
		if r.holders[side] != nil || !seat.Parked && seat.Level == "" {
			return
		}
	}
	if r.Match.Over() && len(r.spectators) == 0 {
		r.shut("")
	}
}

// viewers yields everyone in the room once, the players first.
func (r *room) viewers(yield func(*Visitor) bool) {
	for side, holder := range r.holders {
		if holder != nil && (side == 0 || holder != r.holders[0]) && !yield(holder) {
			return
		}
	}
	for spectator := range r.spectators {
		if !yield(spectator) {
			return
		}
	}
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

func (l *Lobby) stamp() Stamp { return Stamp(l.serial.Add(1)) }

// played returns the state with another match, under a new stamp if the board has changed.
func (r *room) played(m match.Match) state {
	next := r.state
	next.Match = m
	if len(m.Moves) != len(r.Match.Moves) {
		next.stamp = r.lobby.stamp()
	}
	return next
}
