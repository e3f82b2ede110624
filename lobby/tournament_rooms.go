package lobby

import (
	"cmp"
	"slices"
	"time"

	"tictacssh/lobby/account"
	"tictacssh/lobby/match"
	"tictacssh/lobby/room"
	"tictacssh/lobby/store"
	"tictacssh/lobby/tournament"
)

// This file is how a director opens the rooms of its pairings, and takes in their results.

type game struct {
	tournament.Pairing
	room *room.Room // nil until it is open
}

// expect notes the pairings that need a room.
func (d *director) expect(pairings []tournament.Pairing) {
	for _, p := range pairings {
		if p.Outcome == tournament.Playing {
			d.games[p.Number], d.unopened = game{Pairing: p}, append(d.unopened, p)
		}
	}
}

// adopt takes a room that has come back after a restart. It is called before the director runs.
func (d *director) adopt(r *room.Room) {
	number := r.Scene().Fixture.Number
	if g, awaited := d.games[number]; awaited {
		d.games[number], d.stale, d.strandedAt = game{g.Pairing, r}, true, time.Now().Add(match.ClaimAfter)
		d.unopened = slices.DeleteFunc(d.unopened, func(p tournament.Pairing) bool { return p.Number == number })
	}
}

// roomsFree returns how many more games may be paired. Tournaments have as many rooms again as the server's limit,
// and those of one network hold no more than are still free. So neither they nor other games can keep each other out.
func (d *director) roomsFree() int {
	l, ts := d.lobby, &d.lobby.tournaments
	l.mu.Lock()
	free := (l.maxRooms-ts.inRooms-ts.rooms[d.origin])/2 - len(d.unopened)
	l.mu.Unlock()
	if ts.paired != nil {
		free = min(free, int(ts.paired.Bucket(d.origin).Tokens())-len(d.unopened))
	}
	return free
}

// countRoom follows a tournament's room into the directory, or with -1 out of it. The caller holds l.mu, and need not hold mu.
func (d *director) countRoom(change int) {
	ts := &d.lobby.tournaments
	ts.inRooms += change
	if ts.rooms[d.origin] += change; ts.rooms[d.origin] == 0 {
		delete(ts.rooms, d.origin)
	}
}

func (d *director) openRooms() error {
	count := slowRoomsAtOnce
	if !d.row.InDays() && len(d.unopened) > 0 {
		release, held := d.holdPlayers(d.unopened[0])
		if !held {
			return nil // until the next step
		}
		defer release()
		// A player who has got into another game since the pairing would lose this one unseen. They are paired again afterwards.
		if count = 1; slices.ContainsFunc(d.unopened[0].Players[:], d.busyElsewhere) {
			d.poke()
			return d.voidNext(1)
		}
	}
	for range min(count, len(d.unopened)) {
		p := d.unopened[0]
		r, err := d.lobby.open(&listing{director: d}, room.Spec{
			Source: room.Tournament, Fixture: store.Fixture{Tournament: d.code, Number: p.Number}, Terms: d.row.Terms(p), Casual: d.row.Casual,
			Host: d.entrants[p.Players[match.Opener]].seat(), Guest: d.entrants[p.Players[match.Responder]].seat(), First: room.Me,
		}, nil)
		if err != nil {
			return err
		}
		d.lobby.tournaments.paired.Allow(d.origin.Addr())
		d.games[p.Number], d.unopened, d.stale = game{p, r}, d.unopened[1:], true
		d.poke()
	}
	return nil
}

// holdPlayers keeps other tournaments from seating a pairing's players, unless one is doing so just now.
func (d *director) holdPlayers(p tournament.Pairing) (release func(), held bool) {
	l, ts := d.lobby, &d.lobby.tournaments
	owners := []account.ID{d.entrants[p.Players[0]].Seat.Owner, d.entrants[p.Players[1]].Seat.Owner}
	ours := func(owner account.ID) bool { return slices.Contains(owners, owner) }
	l.mu.Lock()
	defer l.mu.Unlock()
	if slices.ContainsFunc(ts.seating, ours) {
		return nil, false
	}
	ts.seating = append(ts.seating, owners...)
	return func() {
		l.mu.Lock()
		defer l.mu.Unlock()
		ts.seating = slices.DeleteFunc(ts.seating, ours)
	}, true
}

// busyElsewhere reports whether the connection that would be taken to an entrant's game has another to finish.
func (d *director) busyElsewhere(id tournament.ID) bool {
	d.lobby.mu.Lock()
	connections := slices.Clone(d.entered[d.entrants[id].Seat.Owner])
	d.lobby.mu.Unlock()
	return len(connections) > 0 && connections[len(connections)-1].busyOutside(d)
}

func (e *entrant) seat() store.Seat {
	seat := e.Seat
	seat.Name = cmp.Or(seat.Name, account.FormerPlayer)
	return seat
}

// report hands in a game whose result has been stored. It needs no lock.
func (d *director) report(ending *room.Scene) {
	d.lobby.mu.Lock()
	defer d.lobby.mu.Unlock()
	d.results = append(d.results, ending)
	d.poke()
}

func (d *director) takeResults() {
	d.lobby.mu.Lock()
	results := d.results
	d.results = nil
	d.lobby.mu.Unlock()
	for _, ending := range results {
		p := d.games[ending.Fixture.Number].Pairing
		p.Outcome, p.Result = ending.Fixture.Outcome, ending.Result
		d.rules.Apply(tournament.Rows{Pairings: []tournament.Pairing{p}})
		delete(d.games, p.Number)
		d.stale = true
	}
}

// dropStranded cancels the games of an arena that a restart has stopped and whose players have not both come back.
// Its time runs on, and whoever has come back would spend it waiting. It returns when to be called, if at all.
func (d *director) dropStranded(now time.Time) time.Time {
	if d.row.Format != tournament.Arena || d.strandedAt.IsZero() {
		return time.Time{}
	} else if now.Before(d.strandedAt) {
		return d.strandedAt
	}
	d.strandedAt = time.Time{}
	for _, g := range d.games {
		if g.room != nil && !g.room.Scene().Frozen.IsZero() {
			_ = g.room.Close(room.Expired) // one that stays is aborted when its time is up
		}
	}
	return time.Time{}
}

// voidUnopened gives up the pairings that the tournament's end has overtaken before they had a room.
func (d *director) voidUnopened() (err error) {
	for len(d.unopened) > 0 && err == nil {
		err = d.voidNext(min(rowsAtOnce, len(d.unopened)))
	}
	return err
}

// voidNext gives up the first of the pairings that wait for a room.
func (d *director) voidNext(count int) error {
	db, some := d.lobby.services.Store, d.unopened[:count]
	if err := db.VoidPairings(d.code, some); err != nil {
		return db.Refusal(err)
	}
	for i, p := range some {
		some[i].Outcome = tournament.Void
		delete(d.games, p.Number)
	}
	d.rules.Apply(tournament.Rows{Pairings: some})
	d.unopened, d.stale = d.unopened[count:], true
	return nil
}
