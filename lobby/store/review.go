package store

// KeptReviews is how many reviews are kept. An older one is worked out again if it is asked for.
const KeptReviews = 20_000

// Review returns the review that was kept of a finished game, or ErrNotFound.
func (s *Store) Review(gameID string) ([]byte, error) {
	return one(s.reader, column[[]byte], `SELECT review FROM reviews JOIN games ON games.number = game WHERE id = ?`, gameID)
}

// KeepReview stores a game's review, unless the game has one or is gone. The review goes when the game does.
func (s *Store) KeepReview(gameID string, review []byte) error {
	return s.transact(func(db *database) error {
		if err := db.exec(`INSERT OR IGNORE INTO reviews SELECT NULL, number, ? FROM games WHERE id = ?`, review, gameID); err != nil {
			return err
		}
		return db.exec(`DELETE FROM reviews WHERE number IN (
			SELECT number FROM reviews WHERE number <= (SELECT max(number) FROM reviews) - ? ORDER BY number LIMIT 2)`, KeptReviews)
	})
}
