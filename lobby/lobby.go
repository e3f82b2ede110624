// Package lobby is the live state of the server: who is here, the rooms, the queue, chat,
// timers and the computer's turns. Every interface drives a Visitor and shows its Updates.
//
// Ordering: a change is committed to the store before any visitor is told of it, and each
// visitor's updates arrive in the order of the changes.
//
// Blocking: telling a visitor never blocks, and nothing here touches the network under a lock.
// Locks nest in one order: Visitor.steps, Lobby.profiles, room.mu, Lobby.mu, Visitor.mu.
// No database call is made under the last two. Only the queue holds two rooms' locks: see pair.
package lobby

import (
	"container/list"
	"context"
	"maps"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"tictacssh/engine/bot"
	"tictacssh/lobby/store"
)

// Lobby is one server's live state.
type Lobby struct {
	store    *store.Store
	limits   limits
	computer *bot.Pool
	open     context.Context // ends at Close
	close    context.CancelFunc
	thinkers sync.WaitGroup
	serial   atomic.Uint64 // numbers visitors and boards
	moves    atomic.Uint64
	finished atomic.Uint64
	faults   atomic.Uint64
	profiles sync.Mutex // keeps players and sanctions still while one is changed, or a visitor arrives or takes a seat

	mu        sync.Mutex
	rooms     map[string]*room // by code
	named     map[string]*room // by folded name
	visitors  map[*Visitor]struct{}
	regulars  map[store.Owner]*regular
	queue     map[wish][]*seek
	links     map[string]link
	sanctions []Sanction
	hall      hall
}

// regular is the connections and rooms of one player or guest.
type regular struct {
	visitors []*Visitor
	rooms    []*room
	online   *list.Element
}

// New opens a lobby on a store, with the rooms that the store holds.
func New(db *store.Store, limits Limits) (*Lobby, error) {
	l := &Lobby{
		store: db, limits: newLimits(limits), computer: bot.NewPool(runtime.GOMAXPROCS(0)),
		rooms: map[string]*room{}, named: map[string]*room{}, visitors: map[*Visitor]struct{}{},
		regulars: map[store.Owner]*regular{}, queue: map[wish][]*seek{}, links: map[string]link{},
	}
	l.hall.browsers = map[*Visitor]struct{}{}
	now := time.Now()
	saved, err := db.ReopenRooms(now)
	if err != nil {
		return nil, err
	}
	if l.sanctions, err = db.Sanctions(now); err != nil {
		return nil, err
	}
	l.open, l.close = context.WithCancel(context.Background())
	for _, record := range saved {
		l.reopen(record, now)
	}
	return l, nil
}

// Close stops every game where it stands, so that the visitors' leaving decides nothing.
// They must still depart before the store is closed.
func (l *Lobby) Close() {
	l.mu.Lock()
	l.close()
	rooms := slices.Collect(maps.Values(l.rooms))
	l.mu.Unlock()
	for _, r := range rooms {
		r.mu.Lock()
		r.stop()
		r.mu.Unlock()
	}
	l.thinkers.Wait()
}

// regular returns an owner's entry, making it if need be. The caller holds l.mu.
func (l *Lobby) regular(owner store.Owner) *regular {
	if l.regulars[owner] == nil {
		l.regulars[owner] = &regular{}
	}
	return l.regulars[owner]
}

// prune drops what an owner no longer needs. The caller holds l.mu.
func (l *Lobby) prune(owner store.Owner) {
	reg := l.regular(owner)
	if len(reg.visitors) > 0 {
		return
	}
	if reg.online != nil {
		l.hall.online.Remove(reg.online)
		reg.online = nil
		l.hallChanged()
	}
	if len(reg.rooms) == 0 {
		delete(l.regulars, owner)
	}
}

// holdings returns a copy of an owner's entry.
func (l *Lobby) holdings(owner store.Owner) regular {
	l.mu.Lock()
	defer l.mu.Unlock()
	reg := l.regulars[owner]
	if reg == nil {
		return regular{}
	}
	return regular{visitors: slices.Clone(reg.visitors), rooms: slices.Clone(reg.rooms)}
}

func without[T comparable](items []T, unwanted T) []T {
	return slices.DeleteFunc(items, func(item T) bool { return item == unwanted })
}

// Stats is the lobby in numbers. The last three count from the start of the process.
type Stats struct {
	Visitors, Rooms, Searches   int
	Unsynced                    bool // commits are not reaching the disk
	Moves, Games, StorageFaults uint64
}

// Stats returns the present numbers.
func (l *Lobby) Stats() Stats {
	storage := l.store.Health()
	l.mu.Lock()
	defer l.mu.Unlock()
	return Stats{
		Visitors: len(l.visitors), Rooms: len(l.rooms), Searches: l.computer.Searches(),
		Moves: l.moves.Load(), Games: l.finished.Load(), StorageFaults: l.faults.Load() + storage.Faults, Unsynced: storage.Unsynced,
	}
}
