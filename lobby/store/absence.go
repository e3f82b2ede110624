package store

import "time"

// outdatedRatings selects a step's worth of the ratings whose flag disagrees with the time ?1. The leaderboard is
// indexed by the flag, so it has to be stored. The second half undoes the work of a clock that was ahead.
const outdatedRatings = `SELECT player, game FROM ratings WHERE provisional = 0 AND settled_until <= ?1
	UNION ALL SELECT player, game FROM ratings WHERE provisional = 1 AND settled_until > ?1 LIMIT ?2`

// ageRatings makes some ratings of absent players provisional, and reports whether there were any.
func (s *Store) ageRatings() (bool, error) {
	now := time.Now().UnixMilli()
	due, err := one(s.reader, column[bool], `SELECT EXISTS (`+outdatedRatings+`)`, now, 1)
	if !due {
		return false, err
	}
	return true, s.write(func(db *database) error {
		return db.exec(`UPDATE ratings SET provisional = settled_until <= ?1 WHERE (player, game) IN (SELECT * FROM (`+outdatedRatings+`))`, now, rowsPerStep)
	})
}
