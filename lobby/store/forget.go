package store

// Forget erases a player. Games that are in another player's history stay there, without the name,
// and so do the latest few against guests, who may hold their ids.
func (s *Store) Forget(player PlayerID) error {
	return s.transact(func(db *database) error { return forget(db, player) })
}

func forget(db *database, player PlayerID) error {
	const theirs = ` WHERE number IN (SELECT game FROM appearances WHERE player = ?1)`
	const orphans = theirs + ` AND first_player IS NULL AND second_player IS NULL`
	for _, query := range []string{
		`UPDATE games SET first_player = nullif(first_player, ?1), second_player = nullif(second_player, ?1)` + theirs,
		`INSERT INTO guest_games (game) SELECT number FROM games` + orphans + ` AND first_name || second_name != '' ORDER BY number DESC LIMIT 100`,
		`DELETE FROM games` + orphans + ` AND number NOT IN (SELECT game FROM guest_games WHERE guest_games.number > (SELECT max(number) FROM guest_games) - 100)`,
		`DELETE FROM players WHERE id = ?1`,
	} {
		if err := db.exec(query, player); err != nil {
			return err
		}
	}
	return nil
}
