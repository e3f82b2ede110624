package store

import (
	"database/sql"

	"tictacssh/engine"
)

// Beaten returns the highest level of the computer that a player has beaten unaided, at each game where there is one.
func (s *Store) Beaten(player PlayerID) (map[engine.Game]int, error) {
	levels := map[engine.Game]int{}
	_, err := all(s.reader, func(rows *sql.Rows, game *engine.Game) error {
		var level int
		err := rows.Scan(game, &level)
		levels[*game] = level
		return err
	}, `SELECT game, level FROM beaten WHERE player = ?`, player)
	return levels, err
}

// addBeaten notes the level that a room's finished game has beaten, if any.
func addBeaten(db *database, room *Room) error {
	winner, _ := room.Match.Result.Winner()
	if room.Beaten == 0 || room.Seats[winner].Player == 0 {
		return nil
	}
	return db.exec(`INSERT INTO beaten VALUES (?1, ?2, ?3) ON CONFLICT DO UPDATE SET level = max(level, ?3)`,
		room.Seats[winner].Player, room.Match.Variant.Game, room.Beaten)
}
