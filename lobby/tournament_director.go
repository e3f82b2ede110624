package lobby

import (
	"cmp"
	"errors"
	"net/netip"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/time/rate"

	"tictacssh/lobby/account"
	"tictacssh/lobby/room"
	"tictacssh/lobby/store"
	"tictacssh/lobby/tournament"
)

// A director works in small steps with pauses between them, so that a wave of games does not hold up other people's moves.
const (
	rowsAtOnce      = 32
	stepPause       = 14 * time.Millisecond  // a step opens one room, since programs play a whole game the moment that it opens
	slowRoomsAtOnce = 8                      // with days for a move
	pairEvery       = 200 * time.Millisecond // while pairings still wait for their rooms
	lookAgainAfter  = time.Second            // for what gives no signal: a free room, or the end of an entrant's other game
	noteUptimeEvery = 10 * time.Second       // the most that a crash adds to a countdown
	keepFinished    = time.Minute            // in memory, once nobody is looking
)

// director runs one tournament: it stores what the rules decide, opens the rooms and takes in their results.
//
// A pairing is stored before its room, and the room names it. A pairing that has no room gets one, whether it is
// new or a crash came between the two. Its result is stored with its game, and reaches the director afterwards.
//
// Blocking: mu is held across the tournament's own writes. It is taken after an account's lock and before a
// room's. No move waits for it. Methods that do not say otherwise need it.
type director struct {
	lobby  *Lobby
	code   string
	origin netip.Prefix
	due    chan struct{}
	latest atomic.Pointer[edition]

	// Guarded by Lobby.mu.
	organiser account.ID // changed under mu too
	followers map[*Visitor]*follower
	entered   map[account.ID][]*Visitor // the last is the connection that is taken to games
	results   []*room.Scene
	chat      chatLog

	mu         sync.Mutex
	row        store.Tournament
	rules      *tournament.Tournament
	entrants   map[tournament.ID]*entrant
	ids        map[account.ID]tournament.ID
	lastID     tournament.ID
	games      map[int]game // in progress, by number
	unopened   []tournament.Pairing
	present    map[tournament.ID]bool
	stale      bool      // latest no longer says how things stand
	sent       time.Time // when the followers were last given a page
	paired     time.Time // when the rules were last asked what is due
	published  *edition
	strandedAt time.Time // when the games that a restart has stopped are given up
	noted      time.Time // when the uptime was last stored
	used       time.Time // when someone was last seen looking
	gone       bool
}

type entrant struct {
	store.Entrant
	origin netip.Prefix // not stored
}

func (l *Lobby) newDirector(row store.Tournament, entrants []store.Entrant, pairings []tournament.Pairing) *director {
	d := &director{
		lobby: l, code: row.Code, origin: row.Origin, organiser: row.Organiser.Owner, row: row, due: make(chan struct{}, 1), used: time.Now(),
		followers: map[*Visitor]*follower{}, entered: map[account.ID][]*Visitor{}, chat: chatLog{pace: rate.NewLimiter(rate.Every(pageChatEvery), pageChatBurst)},
		entrants: map[tournament.ID]*entrant{}, ids: map[account.ID]tournament.ID{}, games: map[int]game{},
	}
	rows := tournament.Rows{Header: &row.Header, Pairings: pairings}
	for _, e := range entrants {
		rows.Entrants, d.entrants[e.ID], d.lastID = append(rows.Entrants, e.Entrant), &entrant{Entrant: e}, e.ID
		if e.Seat.Owner != (account.ID{}) {
			d.ids[e.Seat.Owner] = e.ID
		}
	}
	d.rules = tournament.New(rows, time.Now())
	d.expect(pairings)
	d.compose()
	return d
}

// unfinished needs no lock.
func (d *director) unfinished() bool { return d.latest.Load().Status != tournament.Over }

// poke has the director look at its tournament soon. It needs no lock.
func (d *director) poke() {
	select {
	case d.due <- struct{}{}:
	default:
	}
}

// run is the director's goroutine. It ends with the lobby, or once the tournament is over and nobody looks at it.
func (d *director) run() {
	stopped := d.lobby.services.Running.Done()
	for {
		d.mu.Lock()
		wake, gone := d.step(), d.gone
		d.mu.Unlock()
		if gone {
			return
		}
		var timeout <-chan time.Time
		if !wake.IsZero() {
			timeout = time.After(time.Until(wake))
		}
		select {
		case <-stopped:
			return
		case <-time.After(stepPause):
		}
		select {
		case <-stopped:
			return
		case <-d.due:
		case <-timeout:
		}
	}
}

// earliest returns the first of some times that is not zero.
func earliest(times ...time.Time) (first time.Time) {
	for _, t := range times {
		if first.IsZero() || !t.IsZero() && t.Before(first) {
			first = t
		}
	}
	return first
}

// step does some of what is due, and returns when to do more, or zero if that takes a poke.
func (d *director) step() time.Time {
	if d.gone || d.lobby.services.Running.Err() != nil {
		return time.Time{}
	}
	now := time.Now()
	if len(d.unopened) > 1 && d.row.Status != tournament.Over && now.Sub(d.paired) < pairEvery && d.openRooms() == nil {
		return now
	}
	d.paired = now
	d.takeResults()
	wake, err := d.pair(now)
	if err == nil && d.row.Status == tournament.Over && !d.row.Settled {
		err = d.settle(now)
	}
	if d.published == nil || d.published.Status != d.row.Status {
		d.publish(now) // a start is told before its games
	}
	if d.row.Status != tournament.Over {
		err = cmp.Or(err, d.openRooms())
	}
	if wake = earliest(wake, d.publish(now), d.noteUptime(now)); err != nil {
		return earliest(wake, now.Add(room.RetryEvery))
	} else if len(d.unopened) > 0 {
		return now
	}
	return earliest(wake, d.expire(now))
}

// pair stores what the rules say is due, and ends the games of those who have left.
func (d *director) pair(now time.Time) (wake time.Time, err error) {
	if d.lookForEntrants() {
		wake = now.Add(lookAgainAfter)
	}
	rooms := d.roomsFree()
	step := d.rules.Due(now, d.present, rooms)
	if rooms <= 0 && d.row.Status == tournament.Running {
		wake = now.Add(lookAgainAfter)
	}
	if !step.Empty() {
		err = d.save(tournament.Rows{Header: step.Header, Entrants: step.Entrants})
	}
	for some := range slices.Chunk(step.Pairings, rowsAtOnce) {
		if err == nil {
			err = d.save(tournament.Rows{Pairings: some})
		}
	}
	for _, stop := range step.Stop {
		if r := d.games[stop.Pairing.Number].room; r != nil && err == nil {
			// Nobody's rating may suffer by another's word.
			if err = r.Forfeit(stop.Seat, d.rules.State(stop.Pairing.Players[stop.Seat]) != tournament.Removed); errors.Is(err, room.ErrClosed) {
				err = nil
			}
		}
	}
	if err == nil && !step.Empty() {
		d.poke()
	}
	return earliest(wake, step.Wake, d.dropStranded(now)), err
}

// decide saves a decision of the rules, unless that is a refusal.
func (d *director) decide(rows tournament.Rows, err error) error {
	if err != nil {
		return err
	}
	defer d.poke()
	return d.save(rows)
}

// save stores rows, and only then applies them.
func (d *director) save(rows tournament.Rows) error {
	if rows.Empty() {
		return nil
	}
	var own *store.Tournament
	if rows.Header != nil {
		own = new(d.row)
		own.Header = *rows.Header
	}
	entrants := make([]store.Entrant, len(rows.Entrants))
	for i, e := range rows.Entrants {
		entrants[i] = d.entrants[e.ID].Entrant
		entrants[i].Entrant = e
	}
	if err := d.write(own, entrants, rows.Pairings); err != nil {
		return err
	}
	d.rules.Apply(rows)
	d.expect(rows.Pairings)
	if own != nil && own.Status == tournament.Running {
		d.callEntrants()
	} else if own != nil && own.Status == tournament.Over {
		d.retire()
	}
	return nil
}

// write stores rows, and keeps the director's copies of them.
func (d *director) write(own *store.Tournament, entrants []store.Entrant, pairings []tournament.Pairing) error {
	l := d.lobby
	if l.services.Running.Err() != nil {
		return room.ErrStopping
	}
	if err := l.services.Store.SaveTournament(d.code, own, entrants, pairings); err != nil {
		return l.services.Store.Refusal(err)
	}
	if d.stale = true; own != nil {
		d.row = *own
	}
	for _, e := range entrants {
		if d.entrants[e.ID].Entrant = e; e.Gone() {
			delete(d.entrants, e.ID)
			d.release(e.Seat.Owner)
			d.makeSpectator(e.Seat.Owner)
		}
	}
	return nil
}

// release unties an account from its entry.
func (d *director) release(owner account.ID) {
	delete(d.ids, owner)
	d.lobby.mu.Lock()
	defer d.lobby.mu.Unlock()
	if owner != d.organiser {
		unlist(d.lobby.tournaments.byOwner, owner, d)
	}
}

// settle stores the ranks of a tournament that is over, and once its last game has ended, that nothing is left to do.
func (d *director) settle(now time.Time) error {
	if err := d.voidUnopened(); err != nil {
		return err
	}
	var changed []store.Entrant
	standings := d.rules.Standings()
	for _, line := range standings {
		e := d.entrants[line.ID].Entrant
		final := store.Final{Rank: line.Rank, Field: len(standings), Points: line.Points, Ended: cmp.Or(e.Final.Ended, now.UnixMilli())}
		if d.row.Cancelled || line.State == tournament.Removed {
			final = store.Final{}
		}
		if e.Final != final {
			e.Final = final
			changed = append(changed, e)
		}
	}
	for some := range slices.Chunk(changed, rowsAtOnce) {
		if err := d.write(nil, some, nil); err != nil {
			return err
		}
	}
	if len(d.games) > 0 {
		return nil
	}
	own := d.row
	own.Settled, own.Origin = true, netip.Prefix{}
	return d.write(&own, nil, nil)
}

// noteUptime keeps the stored clock moving while something counts down, and returns when to do so again.
func (d *director) noteUptime(now time.Time) time.Time {
	if d.row.Due().IsZero() {
		return time.Time{}
	}
	if db := d.lobby.services.Store; now.Sub(d.noted) >= noteUptimeEvery {
		d.noted, _ = now, db.Refusal(db.RecordUptime()) // a failure only gives the players more time
	}
	return d.noted.Add(noteUptimeEvery)
}

// expire drops a settled tournament that nobody looks at, or returns when it may.
func (d *director) expire(now time.Time) time.Time {
	d.lobby.mu.Lock()
	followed := len(d.followers) > 0
	d.lobby.mu.Unlock()
	if !d.row.Settled || followed {
		d.used = now
		return time.Time{}
	}
	if now.Sub(d.used) >= keepFinished {
		d.unlist()
	}
	return d.used.Add(keepFinished)
}
