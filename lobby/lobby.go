// Package lobby is who is here and how they meet: the directory of rooms and of people, the queue, and running tournaments.
// Every interface drives a Visitor and shows its updates.
//
// Blocking: Lobby.mu guards tables in memory, and is never held across a write or while a room is locked.
// A visitor comes and goes under their own account's lock, which is taken before any other.
package lobby

import (
	"context"
	"maps"
	"net/netip"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"tictacssh/engine/bot"
	"tictacssh/lobby/account"
	"tictacssh/lobby/archive"
	"tictacssh/lobby/quota"
	"tictacssh/lobby/room"
	"tictacssh/lobby/store"
)

// The limits that do not depend on the machine. docs/limits.md lists them all.
const (
	MaxSeats                        = 50 // unfinished games and open invites of one player
	roomsPerAddress                 = 500
	filedPerAddress, filedPerPlayer = 10_000, 2000        // games that enter histories in a day
	returnBurst, returnEvery        = 30, 2 * time.Second // to one's own seats
	day                             = 24 * time.Hour
	guessDelay                      = 3 * time.Second
)

// Limits are the limits that the operator sets.
type Limits struct {
	Rooms      int
	PerAddress bool
}

// Lobby is one server's live state.
type Lobby struct {
	Archive  archive.Archive
	accounts *account.Registry
	services room.Services
	stop     context.CancelFunc
	finished atomic.Uint64

	maxRooms    int
	perAddress  bool
	returns     *quota.Keyed[account.ID]
	challengers *quota.Keyed[account.ID]
	approaches  *quota.Keyed[approach]
	misses      *quota.Rate
	rows        *quota.Rate
	studies     studies

	mu          sync.Mutex
	rooms       map[string]*listing // by code
	named       map[string]*listing // by folded name
	owned       map[account.ID][]*listing
	challenged  map[account.ID][]*listing
	seated      map[string][]*listing // by the folded name on an empty seat
	origins     map[netip.Prefix][]*listing
	present     map[*account.Account]*presence
	queue       map[wish][]*seek
	board       noticeboard
	tournaments tournaments
}

// New opens a lobby on a store, with the rooms that the store holds.
func New(db *store.Store, limits Limits) (l *Lobby, err error) {
	computer := bot.NewPool(runtime.GOMAXPROCS(0))
	l = &Lobby{
		Archive: archive.Archive{Store: db, Computer: computer}, services: room.Services{Store: db, Computer: computer},
		maxRooms: limits.Rooms, perAddress: limits.PerAddress, returns: quota.NewKeyed[account.ID](returnBurst, returnEvery),
		challengers: quota.NewKeyed[account.ID](20, 30*time.Second), approaches: quota.NewKeyed[approach](fromOneNetwork, time.Minute),
		rooms: map[string]*listing{}, named: map[string]*listing{}, owned: map[account.ID][]*listing{},
		challenged: map[account.ID][]*listing{}, seated: map[string][]*listing{},
		origins: map[netip.Prefix][]*listing{}, present: map[*account.Account]*presence{}, queue: map[wish][]*seek{},
	}
	l.board.readers, l.board.names = map[*room.Viewer]struct{}{}, map[string][]*presence{}
	l.studies = newStudies(limits.PerAddress, computer.Cores())
	var newPlayers *quota.Rate
	if limits.PerAddress {
		l.misses, l.rows = quota.NewRate(30, 10*time.Second), quota.NewRate(rowBurst, time.Second/rowsPerSecond)
		l.services.Filed, l.services.FiledLight = quota.NewRate(filedPerAddress, day/filedPerAddress), quota.NewRate(filedPerAddress, day/filedPerAddress)
		l.services.FiledByPlayer = quota.NewKeyed[store.PlayerID](filedPerPlayer, day/filedPerPlayer)
		newPlayers, l.services.NewGames = quota.NewRate(100, time.Minute), quota.NewRate(1000, time.Second/5)
	}
	now := time.Now()
	saved, err := db.ReopenRooms(now)
	if err != nil {
		return nil, err
	}
	if l.accounts, err = account.Open(db, newPlayers, l.renamed); err != nil {
		return nil, err
	}
	l.services.Running, l.stop = context.WithCancel(context.Background())
	l.tournaments.init(limits)
	directors, err := l.loadTournaments()
	if err != nil {
		return nil, err
	}
	for _, record := range saved {
		e := &listing{lobby: l, code: record.Code, origin: record.Origin, name: account.Fold(record.Name), opened: make(chan struct{})}
		l.mu.Lock()
		if e.director = l.tournaments.byCode[record.Fixture.Tournament]; l.named[e.name] != nil {
			e.name = exactName(record.Name)
		}
		l.enrol(e)
		l.mu.Unlock()
		room.Reopen(&l.services, e, record, now)
		if close(e.opened); e.director != nil {
			e.director.adopt(e.room)
		}
	}
	for _, d := range directors {
		l.tournaments.running.Go(d.run)
	}
	return l, nil
}

// Close stops every game where it stands, so that the visitors' leaving decides nothing.
// They must still depart before the store is closed.
func (l *Lobby) Close() {
	l.mu.Lock()
	l.stop()
	listings := slices.Collect(maps.Values(l.rooms))
	l.mu.Unlock()
	for _, listed := range listings {
		if r := listed.wait(); r != nil {
			r.Stop()
		}
	}
	l.tournaments.running.Wait()
	l.services.Searches.Wait()
}

// Stats is the lobby in numbers. The last three count from the start of the process.
type Stats struct {
	Visitors, Rooms, Searches   int
	Unsynced                    bool // commits are not reaching the disk
	Moves, Games, StorageFaults uint64
}

// Stats returns the present numbers.
func (l *Lobby) Stats() Stats {
	s, storage := &l.services, l.services.Store.Health()
	stats := Stats{Searches: s.Computer.Searches(), Moves: s.Moves.Load(), Games: l.finished.Load(), StorageFaults: storage.Faults, Unsynced: storage.Unsynced}
	l.mu.Lock()
	defer l.mu.Unlock()
	stats.Rooms = len(l.rooms)
	for _, p := range l.present {
		stats.Visitors += len(p.visitors)
	}
	return stats
}

func without[T comparable](items []T, unwanted T) []T {
	return slices.DeleteFunc(items, func(item T) bool { return item == unwanted })
}

// unlist takes an item out of a table of lists, and leaves no empty list behind.
func unlist[K, T comparable](table map[K][]T, key K, item T) {
	if table[key] = without(table[key], item); len(table[key]) == 0 {
		delete(table, key)
	}
}
