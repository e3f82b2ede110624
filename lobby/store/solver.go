package store

import (
	"database/sql"
	"encoding/binary"
	"errors"
	"time"

	"tictacssh/engine/puzzle"
	"tictacssh/lobby/rating"
)

// Solver is what a player has done with puzzles and lessons. The zero value is nothing yet.
type Solver struct {
	Rating  rating.Rating
	RatedAt time.Time
	Seen    []puzzle.ID // sorted, and no more than there are puzzles
	Offered string      // the games whose lesson has been offered, separated by spaces

	// Of the last daily puzzle that they tried.
	Day    puzzle.Day
	Misses int
	GaveUp bool

	// Of the last that they solved.
	SolvedDay puzzle.Day
	SolvedAt  time.Time
	Streak    int
}

// Solver returns what a player has done with puzzles.
func (s *Store) Solver(player PlayerID) (Solver, error) {
	solver, err := one(s.reader, func(rows *sql.Rows, p *Solver) error {
		var ratedAt, solvedAt int64
		var seen sql.RawBytes
		if err := rows.Scan(&p.Rating.Value, &p.Rating.Deviation, &p.Rating.Volatility, &ratedAt, &p.Offered,
			&p.Day, &p.Misses, &p.GaveUp, &p.SolvedDay, &solvedAt, &p.Streak, &seen); err != nil {
			return err
		}
		p.RatedAt, p.SolvedAt = time.UnixMilli(ratedAt), time.UnixMilli(solvedAt)
		for ; len(seen) >= 4; seen = seen[4:] {
			p.Seen = append(p.Seen, puzzle.ID(binary.BigEndian.Uint32(seen)))
		}
		return nil
	}, `SELECT value, deviation, volatility, rated_at, offered, day, misses, gave_up, solved_day, solved_at, streak, seen
		FROM solvers WHERE player = ?`, player)
	if errors.Is(err, ErrNotFound) {
		err = nil
	}
	return solver, err
}

// SaveSolver stores what a player has done with puzzles.
func (s *Store) SaveSolver(player PlayerID, p Solver) error {
	seen := make([]byte, 0, 4*len(p.Seen))
	for _, id := range p.Seen {
		seen = binary.BigEndian.AppendUint32(seen, uint32(id))
	}
	return s.write(func(db *database) error {
		return db.exec(`INSERT OR REPLACE INTO solvers VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)`,
			player, p.Rating.Value, p.Rating.Deviation, p.Rating.Volatility, p.RatedAt.UnixMilli(), p.Offered,
			p.Day, p.Misses, p.GaveUp, p.SolvedDay, p.SolvedAt.UnixMilli(), p.Streak, seen)
	})
}

// DailySolvers returns the first players who solved the puzzle of the present day, and how many have in all.
func (s *Store) DailySolvers(day puzzle.Day, most int) ([]Player, int, error) {
	first, err := all(s.reader, readPlayer, selectPlayer+`JOIN solvers ON player = id WHERE solved_day = ? ORDER BY solved_at LIMIT ?`, day, most)
	if err != nil || len(first) < most {
		return first, len(first), err
	}
	count, err := one(s.reader, column[int], `SELECT count(*) FROM solvers WHERE solved_day = ?`, day)
	return first, count, err
}
