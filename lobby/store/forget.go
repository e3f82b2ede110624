package store

import (
	"database/sql"
	"slices"
)

// keptForGuests is how many of a forgotten player's latest games against guests stay, since the guests may hold their ids.
const keptForGuests = 100

// Forget erases a player. Their name, keys and ratings are gone when it returns. The files are wiped and
// their history is erased in the background, which goes on after a restart. Games that are in another
// player's history stay there, without the name.
func (s *Store) Forget(player PlayerID) error {
	defer wake(s.upkeepDue)
	return s.transact(func(db *database) error { return forget(db, player) })
}

// forget is the part that others can see. Only tables with a few rows for each player may cascade from players.
func forget(db *database, player PlayerID) error {
	return db.execEach([]string{
		`INSERT INTO forgotten (player) SELECT id FROM players WHERE id = ?1`,
		`DELETE FROM players WHERE id = ?1`,
	}, player)
}

// eraseSome erases a step's worth of a forgotten player's history, and their row in forgotten once none is left.
func eraseSome(db *database, player PlayerID) error {
	games, err := all(db, column[int64], `DELETE FROM appearances WHERE player = ?1
		AND number > (SELECT max(number) FROM appearances WHERE player = ?1) - ?2 RETURNING game`, player, rowsPerStep)
	if err != nil {
		return err
	}
	if len(games) == 0 {
		if more, err := leaveTournaments(db, player); more {
			return err
		}
		return eraseRivals(db, player)
	}
	slices.Sort(games)
	for _, game := range slices.Backward(games) {
		if err := leaveGame(db, player, game); err != nil {
			return err
		}
	}
	return nil
}

// leaveGame takes a player out of a game, and deletes the game unless someone else may still want it.
func leaveGame(db *database, player PlayerID, game int64) error {
	type holders struct{ player, guest bool }
	left, err := all(db, func(rows *sql.Rows, h *holders) error { return rows.Scan(&h.player, &h.guest) },
		`UPDATE games SET first_player = nullif(first_player, ?1), second_player = nullif(second_player, ?1) WHERE number = ?2
		RETURNING coalesce(first_player, second_player) IS NOT NULL, first_name || second_name != ''`, player, game)
	if err != nil || len(left) == 0 || left[0].player {
		return err
	}
	if left[0].guest {
		kept, err := one(db, column[int], `UPDATE forgotten SET kept = kept + 1 WHERE player = ? RETURNING kept`, player)
		if err != nil {
			return err
		}
		if kept <= keptForGuests {
			return fileGuestGame(db, game)
		}
	}
	return db.exec(`DELETE FROM games WHERE number = ?`, game)
}

func eraseRivals(db *database, player PlayerID) error {
	opponents, err := all(db, column[PlayerID], `SELECT opponent FROM rivals WHERE player = ? LIMIT ?`, player, rowsPerStep)
	if err != nil {
		return err
	}
	if len(opponents) == 0 {
		return db.exec(`DELETE FROM forgotten WHERE player = ?`, player)
	}
	for _, opponent := range opponents {
		if err := db.exec(`DELETE FROM rivals WHERE player = ?1 AND opponent = ?2 OR player = ?2 AND opponent = ?1`, player, opponent); err != nil {
			return err
		}
	}
	return nil
}
