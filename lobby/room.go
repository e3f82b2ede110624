package lobby

import (
	"container/list"
	"context"
	"maps"
	"net/netip"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"tictacssh/lobby/store"
)

// room owns one board. Its methods need mu held, unless they take it themselves.
type room struct {
	lobby  *Lobby
	code   string
	scene  atomic.Pointer[Scene] // the newest; readable without mu
	origin *netip.Addr           // the address whose quota the room counts against, if any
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
	rousing      bool      // the spectators are about to be woken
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

// seeking reports whether the room is a place in the queue, which lasts only as long as its connection and is not stored.
func (s *state) seeking() bool { return s.waiting() && s.Match.Quick }

func (s *state) companion(seat *store.Seat) bool { return s.Match.Solo && !seat.Host }

// stop ends the room's timers and its search.
func (r *room) stop() {
	for _, timer := range []*time.Timer{r.alarm, r.recount} {
		if timer != nil {
			timer.Stop()
		}
	}
	r.stopThinking()
}

// shut closes a room that has run its course. If it cannot be deleted it returns after a restart,
// and closes again when its time is up.
func (r *room) shut(why string) {
	if r.lobby.open.Err() == nil {
		_ = r.erase()
		r.dissolve(why)
	}
}

// withdraw closes a room at its host's wish, unless a restart would bring the invite back.
func (r *room) withdraw(why string) error {
	err := r.erase()
	if err == nil {
		r.dissolve(why)
	}
	return err
}

func (r *room) erase() error {
	if r.seeking() {
		return nil
	}
	return r.lobby.fault(r.lobby.store.DeleteRoom(r.code))
}

// dissolve takes the room out of the lobby, and sends anyone in it back to the menu.
func (r *room) dissolve(why string) {
	r.closed = true
	r.stop()
	r.lobby.unregister(r)
	for _, v := range slices.AppendSeq(slices.Collect(r.players), maps.Keys(r.spectators)) {
		v.show(nil, View{}, notice(why))
	}
}

func (l *Lobby) stamp() Stamp { return Stamp(l.serial.Add(1)) }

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
