package store

import (
	"database/sql"
	"net/netip"
	"time"

	"tictacssh/lobby/tournament"
)

// Tournament is a tournament's own row.
type Tournament struct {
	tournament.Header
	Code, Title    string
	Public, Casual bool
	Organiser      Seat         // with Owner, Name and Bot; a forgotten player has no name
	Origin         netip.Prefix // the network whose limits it counts against
	Settled        bool         // nothing about it will change again
}

// Entrant is an entrant's row.
type Entrant struct {
	tournament.Entrant
	Seat  Seat // with Owner, Name, Bot and Wish; a forgotten player has no name
	Final Final
}

// Final is where an entrant finished.
type Final struct {
	Rank, Field int
	Points      float64
	Ended       int64 // Unix milliseconds
}

// Fixture names the pairing that a room is for. The zero value is none.
type Fixture struct {
	Tournament string             `json:"code"`
	Number     int                `json:"number"`
	Outcome    tournament.Outcome `json:"-"` // set by FinishGame
}

// SaveTournament stores some rows of a tournament in one transaction. Its own row may be nil.
func (s *Store) SaveTournament(code string, own *Tournament, entrants []Entrant, pairings []tournament.Pairing) error {
	return s.transact(func(db *database) error {
		for _, e := range entrants {
			if err := saveEntrant(db, code, e); err != nil {
				return err
			}
		}
		for _, p := range pairings {
			if err := db.exec(`INSERT INTO pairings VALUES (?, ?, ?, ?, ?, ?, ?, NULL)`,
				code, p.Number, p.Slot, p.Players[0], p.Players[1], p.Outcome, p.Result); err != nil {
				return err
			}
		}
		if own == nil {
			return nil
		}
		return s.saveTournament(db, own)
	})
}

// VoidPairings stores that some pairings will have no game.
func (s *Store) VoidPairings(code string, pairings []tournament.Pairing) error {
	return s.transact(func(db *database) error {
		for _, p := range pairings {
			if err := db.exec(`UPDATE pairings SET outcome = ? WHERE tournament = ? AND number = ?`, tournament.Void, code, p.Number); err != nil {
				return err
			}
		}
		return nil
	})
}

func (s *Store) saveTournament(db *database, t *Tournament) error {
	origin, _ := t.Origin.MarshalText() // it never fails
	// After a crash the clock must not go on from before the times in this row.
	if err := s.noteUptime(db); err != nil {
		return err
	}
	return db.exec(`INSERT OR REPLACE INTO tournaments VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)`,
		t.Code, t.Title, t.Public, t.Casual, t.Organiser.Player, t.Organiser.Guest, guestName(t.Organiser), string(origin),
		t.Format, t.Variant.String(), t.Clock.String(), t.Length.Milliseconds(), t.StartsIn.Milliseconds(), t.Status, t.Cancelled,
		s.uptime.at(t.Opened), sql.NullInt64{Int64: s.uptime.at(t.Started), Valid: !t.Started.IsZero()}, t.Settled)
}

func saveEntrant(db *database, code string, e Entrant) error {
	if e.Gone() {
		return db.exec(`DELETE FROM entrants WHERE tournament = ? AND id = ?`, code, e.ID)
	}
	return db.exec(`INSERT OR REPLACE INTO entrants VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)`,
		code, e.ID, e.Seat.Player, e.Seat.Guest, guestName(e.Seat), e.Rating, e.State, e.Seed, e.Resumed,
		e.Final.Rank, e.Final.Field, e.Final.Points, e.Final.Ended)
}

// guestName leaves a player's name out. That is looked up when read, so that renaming and forgetting reach every tournament.
func guestName(seat Seat) string {
	if seat.Guest == "" {
		return ""
	}
	return seat.Name
}

// settlePairing enters a finished game in its tournament.
func (s *Store) settlePairing(db *database, room *Room) error {
	fixture := &room.Fixture
	if fixture.Tournament == "" {
		return nil
	}
	t, err := s.tournament(db, fixture.Tournament)
	if err != nil {
		return err
	}
	fixture.Outcome = t.Finish(tournament.Pairing{}, &room.Match).Outcome
	return db.exec(`UPDATE pairings SET outcome = ?, result = ?, game = ? WHERE tournament = ? AND number = ?`,
		fixture.Outcome, room.Match.Result, room.GameID, fixture.Tournament, fixture.Number)
}

// UnsettledTournaments returns the codes of those that go on.
func (s *Store) UnsettledTournaments() ([]string, error) {
	return all(s.reader, column[string], `SELECT code FROM tournaments WHERE NOT settled`)
}

// Tournament returns every row of a tournament, in order.
func (s *Store) Tournament(code string) (t Tournament, entrants []Entrant, pairings []tournament.Pairing, err error) {
	if t, err = s.tournament(s.reader, code); err != nil {
		return t, nil, nil, err
	}
	entrants, err = all(s.reader, func(rows *sql.Rows, e *Entrant) error {
		return rows.Scan(&e.ID, &e.Seat.Player, &e.Seat.Guest, &e.Seat.Name, &e.Seat.Bot, &e.Seat.Wish,
			&e.Rating, &e.State, &e.Seed, &e.Resumed, &e.Final.Rank, &e.Final.Field, &e.Final.Points, &e.Final.Ended)
	}, `SELECT entrants.id, `+selectPerson+`, coalesce(mark, ''), rating, state, seed, resumed, rank, field, points, ended
		FROM entrants LEFT JOIN players ON players.id = player WHERE tournament = ? ORDER BY entrants.id`, code)
	if err != nil {
		return t, nil, nil, err
	}
	pairings, err = all(s.reader, func(rows *sql.Rows, p *tournament.Pairing) error { return rows.Scan(pairingFields(p)...) },
		`SELECT `+selectPairing+` FROM pairings WHERE tournament = ? ORDER BY number`, code)
	return t, entrants, pairings, err
}

const (
	selectPerson  = `coalesce(players.id, 0), guest, coalesce(name, guest_name), coalesce(bot, 0)`
	selectPairing = `pairings.number, slot, first, second, outcome, result`
)

func pairingFields(p *tournament.Pairing) []any {
	return []any{&p.Number, &p.Slot, &p.Players[0], &p.Players[1], &p.Outcome, &p.Result}
}

func (s *Store) tournament(db *database, code string) (Tournament, error) {
	return one(db, func(rows *sql.Rows, t *Tournament) error {
		var (
			origin, variant, clock   string
			length, startsIn, opened int64
			started                  sql.NullInt64
		)
		if err := rows.Scan(&t.Code, &t.Title, &t.Public, &t.Casual, &t.Organiser.Player, &t.Organiser.Guest, &t.Organiser.Name, &t.Organiser.Bot,
			&origin, &t.Format, &variant, &clock, &length, &startsIn, &t.Status, &t.Cancelled, &opened, &started, &t.Settled); err != nil {
			return err
		}
		t.Origin, _ = netip.ParsePrefix(origin) // an empty one gives none
		t.Length, t.StartsIn, t.Opened = time.Duration(length)*time.Millisecond, time.Duration(startsIn)*time.Millisecond, s.uptime.moment(opened)
		if started.Valid {
			t.Started = s.uptime.moment(started.Int64)
		}
		terms, _, err := readPlay(variant, clock, "")
		t.Variant, t.Clock = terms.Variant, terms.Clock
		return err
	}, `SELECT code, title, public, casual, `+selectPerson+`, origin, format, variant, clock, length, starts_in, status, cancelled, opened, started, settled
		FROM tournaments LEFT JOIN players ON players.id = player WHERE code = ?`, code)
}

// leaveTournaments takes a forgotten player out of a step's worth of tournaments, and reports whether there were any.
func leaveTournaments(db *database, player PlayerID) (bool, error) {
	for _, query := range []string{
		`UPDATE entrants SET player = 0 WHERE (tournament, id) IN (SELECT tournament, id FROM entrants WHERE player = ? LIMIT ?) RETURNING tournament`,
		`UPDATE tournaments SET player = 0, origin = '' WHERE code IN (SELECT code FROM tournaments WHERE player = ? LIMIT ?) RETURNING code`,
	} {
		if left, err := all(db, column[string], query, player, rowsPerStep); err != nil || len(left) > 0 {
			return true, err
		}
	}
	return false, nil
}
