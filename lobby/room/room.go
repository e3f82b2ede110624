// Package room is one live board under one lock: its seats, viewers, chat and timer, and the computer's turn.
//
// Ordering: a change is committed to the store before any viewer is told of it, and each viewer's
// updates arrive in the order of the changes.
//
// Blocking: a room's lock is held across its own writes, and never across the network. Telling a viewer
// never blocks. The Observer is called after the lock is released, so it may take locks of its own.
package room

import (
	"golang.org/x/time/rate"

	"context"
	"log/slog"
	"runtime/debug"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"tictacssh/engine/bot"
	"tictacssh/lobby/account"
	"tictacssh/lobby/match"
	"tictacssh/lobby/quota"
	"tictacssh/lobby/refusal"
	"tictacssh/lobby/store"
)

// Services is what all rooms of a server share.
type Services struct {
	Store    *store.Store
	Computer *bot.Pool
	NewGames *quota.Rate
	// Filed is how many games an address, and a player there, may add to histories. With nil there is no limit.
	Filed, FiledLight *quota.Rate
	FiledByPlayer     *quota.Keyed[store.PlayerID]
	Running           context.Context // once it ends, no room changes
	Searches          sync.WaitGroup
	Moves             atomic.Uint64
	serial            atomic.Uint64 // numbers viewers and boards
}

// Observer follows a room from outside. Calls from different goroutines may come in any order.
type Observer interface {
	// Changed follows every change of scene. Before is nil the first time.
	Changed(r *Room, before, after *Scene)
	// Ended is called once for each game, when its ending has been stored.
	Ended(*Scene)
}

// Room owns one board. Its unexported methods need mu held.
type Room struct {
	services *Services
	observer Observer
	scene    atomic.Pointer[Scene]

	mu sync.Mutex
	state
	spectators   map[*Viewer]struct{}
	crowdChat    *rate.Limiter
	recent, held []Event // chat for newcomers, and spectators' chat that the players may not see yet
	timer        *time.Timer
	recount      *time.Timer
	thinking     context.CancelFunc
	retryAt      time.Time // set while writes fail
	waking       bool      // the spectators are about to be woken
	proposed     time.Time // when a rematch in another format was offered
	claimTold    bool
	closed       bool
	why          Detail // it closed
	reported     *Scene // the last that the observer was given
	ending       *Scene // one that it has yet to be given
}

// state is the part of a room that a change replaces whole, or not at all.
type state struct {
	store.Room
	holders  [2]*Viewer
	rematch  [2]bool
	proposal Format // of the rematch on offer, if it differs
	stamp    Stamp
	lonely   bool
}

func (s *state) waiting() bool { return s.GameID == "" }

func (s *state) seeking() bool { return s.waiting() && Source(s.Source) == Queue }

// companion reports whether a seat is the second at one keyboard, whose player is not its owner.
func (s *state) companion(seat *store.Seat) bool { return s.Match.Solo && !seat.Host }

// Scene returns the room as it is now, without waiting for its lock.
func (r *Room) Scene() *Scene { return r.scene.Load() }

// ErrClosed tells whoever found a room that it has closed since.
var ErrClosed = refusal.UnknownCode.Refuse("That room has just closed.")

// locked runs a change under the lock, unless the room has closed, and then tells the observer.
func (r *Room) locked(change func() error) error {
	r.mu.Lock()
	defer r.unlock()
	if r.closed {
		return ErrClosed
	}
	return change()
}

func (r *Room) unlock() {
	before, after, ending := r.reported, r.Scene(), r.ending
	r.reported, r.ending = after, nil
	r.mu.Unlock()
	if before != after {
		r.observer.Changed(r, before, after)
	}
	if ending != nil {
		r.observer.Ended(ending)
	}
}

// background is locked for work that no session waits for. A panic in it costs at most this room.
func (r *Room) background(work func()) {
	defer logPanic()
	_ = r.locked(func() error { // a closed room has nothing left to do
		if !r.stopping() {
			work()
		}
		return nil
	})
}

func logPanic() {
	if cause := recover(); cause != nil {
		slog.Error("panic in a room", "panic", cause, "stack", string(debug.Stack()))
	}
}

func (r *Room) stopping() bool { return r.services.Running.Err() != nil }

func (r *Room) newStamp() Stamp { return Stamp(r.services.serial.Add(1)) }

// Stop ends the room's timers and its search, once Services.Running has ended.
func (r *Room) Stop() {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.stop()
}

func (r *Room) stop() {
	for _, timer := range []*time.Timer{r.timer, r.recount} {
		if timer != nil {
			timer.Stop()
		}
	}
	r.stopThinking()
}

// shut closes a room that has run its course. If it cannot be deleted it returns after a restart,
// and closes again when its time is up.
func (r *Room) shut(why Event) {
	if !r.stopping() {
		_ = r.erase()
		r.dissolve(why)
	}
}

// withdraw closes a room at someone's wish, unless a restart would bring it back.
func (r *Room) withdraw(why Event, forPlayers ...Event) error {
	err := r.erase()
	if err == nil {
		r.dissolve(why, forPlayers...)
	}
	return err
}

func (r *Room) erase() error {
	if r.seeking() {
		return nil
	}
	return r.services.Store.Refusal(r.services.Store.DeleteRoom(r.Code))
}

// dissolve sends anyone in the room back to the menu.
func (r *Room) dissolve(why Event, forPlayers ...Event) {
	r.closed, r.why = true, why.Detail
	r.stop()
	r.scene.Store(r.compose())
	why.Kind, why.Room = Closed, r.Code
	for v := range r.players {
		v.show(nil, View{}, append(slices.Clip(forPlayers), why)...)
	}
	for v := range r.spectators {
		v.show(nil, View{}, why)
	}
}

// shutIfDone closes a room that is empty, and whose ending both players have seen.
func (r *Room) shutIfDone() {
	for seat, taken := range r.Seats {
		if r.holders[seat] != nil || !taken.Parked && taken.Level == "" {
			return
		}
	}
	if r.Scene().Finished() && len(r.spectators) == 0 {
		r.shut(Event{})
	}
}

// players yields everyone who is in a seat, once.
func (r *Room) players(yield func(*Viewer) bool) {
	for seat, holder := range r.holders {
		if holder != nil && (seat == 0 || holder != r.holders[0]) && !yield(holder) {
			return
		}
	}
}

func (r *Room) seatsOf(owner account.ID) []match.Seat {
	seats := match.Seats()
	return slices.DeleteFunc(seats[:], func(seat match.Seat) bool { return owner == account.ID{} || r.Seats[seat].Owner != owner })
}

// Close closes the room for a reason, and cancels its game if one is under way.
func (r *Room) Close(why Detail) error {
	return r.locked(func() error {
		if r.Scene().Playing() {
			if err := r.advance(new(r.Match.Cancel(time.Now()))); err != nil {
				return err
			}
		}
		return r.withdraw(Event{Detail: why})
	})
}

// GiveWay closes the room if it is still Abandoned.
func (r *Room) GiveWay() error {
	return r.locked(func() error {
		if !r.Scene().Abandoned() {
			return nil
		}
		return r.withdraw(Event{Detail: Expired})
	})
}
