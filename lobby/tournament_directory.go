package lobby

import (
	"maps"
	"net/netip"
	"slices"
	"sync"
	"time"

	"tictacssh/lobby/account"
	"tictacssh/lobby/quota"
	"tictacssh/lobby/refusal"
	"tictacssh/lobby/room"
	"tictacssh/lobby/secret"
)

// The limits on tournaments. Those that are counted are the unfinished ones.
const (
	MaxTitle              = 40 // characters
	MaxOrganised          = 3  // by one player
	MaxEntered            = 10
	tournamentsPerAddress = 10
	roomsPerTournament    = 10     // the server's limit on rooms, divided by this, is its limit on tournaments
	pairedPerAddress      = 50_000 // games a day, in the tournaments that were opened from there
	GamesPerPage          = 5000   // of a tournament's list, which so holds any league or knockout whole
)

// tournaments is the directory of tournaments. Lobby.mu guards its tables.
type tournaments struct {
	byCode  map[string]*director // the unfinished ones, and finished ones that are being looked at
	byOwner map[account.ID][]*director
	public  []*director
	rooms   map[netip.Prefix]int // by the organiser's network
	inRooms int                  // all of those
	seating []account.ID         // the players whose timed rooms are being opened

	opened, paired *quota.Rate
	visits         *quota.Keyed[account.ID]
	running        sync.WaitGroup
}

func (ts *tournaments) init(limits Limits) {
	ts.byCode, ts.byOwner, ts.rooms = map[string]*director{}, map[account.ID][]*director{}, map[netip.Prefix]int{}
	ts.visits = quota.NewKeyed[account.ID](returnBurst, returnEvery)
	if limits.PerAddress {
		ts.opened, ts.paired = quota.NewRate(30, 10*time.Minute), quota.NewRate(pairedPerAddress, day/pairedPerAddress)
	}
}

// reserveTournament lists a new tournament if the limits allow it, and gives it its code.
func (l *Lobby) reserveTournament(d *director) error {
	l.mu.Lock()
	defer l.mu.Unlock()
	ts := &l.tournaments
	var all, ofOwner, ofOrigin int
	for _, other := range ts.byCode {
		if !other.unfinished() {
			continue
		}
		if all++; other.organiser == d.organiser {
			ofOwner++
		}
		if l.perAddress && other.origin == d.origin {
			ofOrigin++
		}
	}
	switch {
	case l.services.Running.Err() != nil:
		return room.ErrStopping
	case ofOwner >= MaxOrganised:
		return refusal.Limit.Refuse("You have opened %d unfinished tournaments, which is the limit. Finish or cancel one first.", ofOwner)
	case ofOrigin >= tournamentsPerAddress:
		return refusal.Limit.Refuse("Your address has %d unfinished tournaments, which is the limit. Finish or cancel one first.", ofOrigin)
	case ofOrigin >= l.maxRooms/roomsPerTournament-all: // as with rooms, no network holds more than are still free
		return refusal.Limit.Refuse("The server holds as many tournaments as it can. You can still enter one, or try again later.")
	case !ts.opened.Allow(d.origin.Addr()):
		return refusal.Limit.Refuse("Your address is opening tournaments too fast. Try again in ten minutes.")
	}
	d.row.Code = l.freeCode()
	d.code = d.row.Code
	d.compose()
	d.list()
	ts.running.Go(d.run)
	return nil
}

// freeCode returns a code that no room or tournament has. The caller holds l.mu.
func (l *Lobby) freeCode() string {
	for {
		if code := secret.New(secret.RoomCode); l.rooms[code] == nil && l.tournaments.byCode[code] == nil {
			return code
		}
	}
}

// list makes a tournament findable. The caller holds l.mu.
func (d *director) list() {
	ts := &d.lobby.tournaments
	if ts.byCode[d.code] = d; !d.unfinished() {
		return
	}
	d.claim(d.organiser)
	for owner := range d.ids {
		d.claim(owner)
	}
	if d.row.Public {
		ts.public = append(ts.public, d)
		d.lobby.boardChanged()
	}
}

// claim files the tournament under one of its people. The caller holds l.mu.
func (d *director) claim(owner account.ID) {
	if table := d.lobby.tournaments.byOwner; owner != (account.ID{}) && !slices.Contains(table[owner], d) {
		table[owner] = append(table[owner], d)
	}
}

// retire takes a tournament that is over off every list but that of codes.
func (d *director) retire() {
	l := d.lobby
	l.mu.Lock()
	defer l.mu.Unlock()
	unlist(l.tournaments.byOwner, d.organiser, d)
	for owner := range d.ids {
		unlist(l.tournaments.byOwner, owner, d)
	}
	l.tournaments.public = without(l.tournaments.public, d)
	l.boardChanged()
}

// unlist forgets a tournament, and ends its goroutine.
func (d *director) unlist() {
	d.retire()
	d.gone = true
	d.poke()
	d.lobby.mu.Lock()
	defer d.lobby.mu.Unlock()
	delete(d.lobby.tournaments.byCode, d.code)
}

// loadTournaments lists the stored tournaments that go on. Each must be run once the rooms are open.
func (l *Lobby) loadTournaments() (loaded []*director, err error) {
	codes, err := l.services.Store.UnsettledTournaments()
	for i := 0; i < len(codes) && err == nil; i++ {
		row, entrants, pairings, failure := l.services.Store.Tournament(codes[i])
		if err = failure; err == nil {
			loaded = append(loaded, l.newDirector(row, entrants, pairings))
			loaded[i].list()
		}
	}
	return loaded, err
}

func (l *Lobby) directorOf(code string) *director {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.tournaments.byCode[code]
}

func (l *Lobby) allTournaments() []*director {
	l.mu.Lock()
	defer l.mu.Unlock()
	return slices.Collect(maps.Values(l.tournaments.byCode))
}

func (l *Lobby) tournamentsOf(owner account.ID) []*director {
	l.mu.Lock()
	defer l.mu.Unlock()
	return slices.Clone(l.tournaments.byOwner[owner])
}
