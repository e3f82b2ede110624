package lobby

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"net/netip"
	"slices"
	"sync"
	"time"
	"unicode/utf8"

	"tictacssh/engine"
	"tictacssh/lobby/account"
	"tictacssh/lobby/archive"
	"tictacssh/lobby/quota"
	"tictacssh/lobby/refusal"
	"tictacssh/lobby/room"
	"tictacssh/lobby/secret"
	"tictacssh/lobby/store"
	"tictacssh/lobby/tournament"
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

	opened, paired *quota.Rate
	visits         *quota.Keyed[account.ID]
	reads          *quota.Keyed[netip.Prefix] // in rows
	running        sync.WaitGroup
}

func (ts *tournaments) init(limits Limits) {
	ts.byCode, ts.byOwner, ts.rooms = map[string]*director{}, map[account.ID][]*director{}, map[netip.Prefix]int{}
	ts.visits, ts.reads = quota.NewKeyed[account.ID](returnBurst, returnEvery), quota.NewKeyed[netip.Prefix](10*GamesPerPage, time.Second/GamesPerPage)
	if limits.PerAddress {
		ts.opened, ts.paired = quota.NewRate(30, 10*time.Minute), quota.NewRate(pairedPerAddress, day/pairedPerAddress)
	}
}

// TournamentOptions is what a tournament has besides the options of its games.
type TournamentOptions struct {
	Format           tournament.Format
	Title            string
	Length, StartsIn time.Duration
	NoPlay           bool // the organiser does not enter
}

// tournamentRow checks a request to Organise, and returns the row of its tournament.
func (r Request) tournamentRow() (store.Tournament, error) {
	o := r.Tournament
	rows, err := tournament.Open(tournament.Settings{Format: o.Format, Variant: r.Variant, Clock: r.Clock, Length: o.Length, StartsIn: o.StartsIn}, time.Now())
	if err != nil {
		return store.Tournament{}, err
	}
	row := store.Tournament{Header: *rows.Header, Title: account.CleanText(o.Title), Public: r.Public, Casual: r.Casual}
	if utf8.RuneCountInString(row.Title) > MaxTitle {
		return row, engine.BadOption.Refuse("A title can have at most %d characters.", MaxTitle)
	}
	return row, nil
}

// organise opens a tournament, and takes the visitor to its page. It needs Hold.
func (v *Visitor) organise(request Request) error {
	row, err := request.tournamentRow()
	if err == nil && row.Title != "" {
		err = v.Sanctioned(account.Mute)
	}
	if err = cmp.Or(err, v.needWayBack()); err != nil {
		return err
	}
	if err := v.Register(); err != nil {
		return err
	}
	row.Organiser, row.Origin = v.entrySeat(), quota.Origin(v.Address)
	d := v.Lobby.newDirector(row, nil, nil)
	d.mu.Lock()
	defer d.mu.Unlock()
	rows := tournament.Rows{Header: &row.Header}
	if !request.Tournament.NoPlay {
		if rows, err = d.admit(v); err != nil {
			return err
		}
		rows.Header = &row.Header
	}
	if err := v.Lobby.reserveTournament(d); err != nil {
		return err
	}
	if err := d.save(rows); err != nil {
		d.unlist()
		return err
	}
	d.greet(v, !request.Tournament.NoPlay)
	return nil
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

// lookUpTournament returns the tournament with a code, from the store if it has finished, or nil.
func (v *Visitor) lookUpTournament(ctx context.Context, code string) (*director, error) {
	l := v.Lobby
	if d := l.directorOf(code); d != nil {
		return d, nil
	}
	if err := v.payForRows(ctx, 0); err != nil {
		return nil, err
	}
	row, entrants, pairings, err := l.services.Store.Tournament(code)
	if errors.Is(err, store.ErrNotFound) {
		return nil, nil
	} else if err != nil {
		return nil, l.services.Store.Refusal(err)
	}
	d := l.newDirector(row, entrants, pairings)
	l.mu.Lock()
	if l.tournaments.byCode[code] == nil && l.services.Running.Err() == nil {
		d.list()
		l.tournaments.running.Go(d.run)
	}
	d = cmp.Or(l.tournaments.byCode[code], d)
	l.mu.Unlock()
	return d, v.payForRows(ctx, len(entrants)+len(pairings))
}

// payForRows makes an address that has asked for many rows wait.
func (v *Visitor) payForRows(ctx context.Context, rows int) error {
	bucket := v.Lobby.tournaments.reads.Bucket(quota.Origin(v.Address))
	if bucket.WaitN(ctx, min(rows, bucket.Burst())) != nil {
		return context.Cause(ctx)
	}
	return nil
}

// Tournament returns the page of the tournament with a code.
func (v *Visitor) Tournament(ctx context.Context, typed string) (view tournament.View, err error) {
	var d *director
	code := secret.Read(typed)
	err = v.guess(ctx, func() (err error) {
		if d, err = v.lookUpTournament(ctx, code); d == nil && err == nil {
			return refusal.UnknownCode.Refuse("No tournament has the code %.20q. Check it, or ask for a new invite.", code)
		}
		return err
	})
	if err != nil {
		return view, err
	}
	d.mu.Lock()
	view = d.viewOf(v)
	d.mu.Unlock()
	return view, v.payForRows(ctx, len(view.Standings)+len(view.CrossTable))
}

// TournamentGames returns a page of a tournament's games, oldest first, and the tournament itself.
func (v *Visitor) TournamentGames(ctx context.Context, code string, number int) (view tournament.View, page archive.Page[archive.PairedGame], err error) {
	if number < 1 || number > archive.MaxPage {
		return view, page, engine.BadOption.Refuse("Pages run from 1 to %d.", archive.MaxPage)
	}
	if view, err = v.Tournament(ctx, code); err != nil {
		return view, page, err
	}
	db := v.Lobby.services.Store
	games, err := db.TournamentGames(view.Code, (number-1)*GamesPerPage, GamesPerPage+1)
	if err != nil {
		return view, page, db.Refusal(err)
	}
	page = archive.Page[archive.PairedGame]{Items: games[:min(len(games), GamesPerPage)], Number: number, More: len(games) > GamesPerPage}
	view, err = v.Tournament(ctx, code) // again, so that it names everyone in those games
	return view, page, cmp.Or(err, v.payForRows(ctx, len(games)))
}

// Tournaments returns the unfinished ones that the visitor has opened or entered. It waits for none of them.
func (v *Visitor) Tournaments() (views []tournament.View) {
	for _, d := range v.Lobby.tournamentsOf(v.Profile().ID) {
		if view := d.latest.Load().seenBy(v); view.Status != tournament.Over {
			views = append(views, view)
		}
	}
	return views
}

// publicTournaments returns some of the unfinished public ones: those that can be entered first, and then the largest. The caller holds l.mu.
func (l *Lobby) publicTournaments() (pages []*tournament.Page) {
	for _, d := range l.tournaments.public {
		pages = append(pages, d.latest.Load().Page)
	}
	appeal := func(p *tournament.Page) int {
		if p.TakesEntries() {
			return len(p.Standings) + tournament.Arena.Limit()
		}
		return len(p.Standings)
	}
	slices.SortStableFunc(pages, func(a, b *tournament.Page) int { return appeal(b) - appeal(a) })
	return pages[:min(len(pages), overviewGames)]
}

// Glance returns the scene of the room with a code, or nil. It is for a page that has been given that code.
func (l *Lobby) Glance(code string) *room.Scene {
	if _, r := l.find(l.rooms, code); r != nil {
		return r.Scene()
	}
	return nil
}

// cancelTournaments cancels those that a code, an organiser's name or an address means, and returns how many.
func (l *Lobby) cancelTournaments(target string) (count int, err error) {
	code, name, network := secret.Read(target), account.Fold(target), account.Network(target)
	for _, d := range l.allTournaments() {
		d.mu.Lock()
		if d.row.Status != tournament.Over && (d.code == code || d.origin.Overlaps(network) || account.Fold(d.row.Organiser.Name) == name) {
			count, err = count+1, cmp.Or(err, d.decide(d.rules.Cancel()))
		}
		d.mu.Unlock()
	}
	return count, err
}
