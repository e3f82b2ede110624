package store

import (
	"database/sql"

	"tictacssh/engine"
	"tictacssh/engine/bot"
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

// addBeaten notes a win against the computer, at a preset game from its start.
func addBeaten(db *database, room *Room) error {
	m := &room.Match
	winner, won := m.Result.Winner()
	if !won || room.Aided || m.Given > 0 || !m.Variant.Game.Preset() {
		return nil
	}
	player, level := room.Seats[winner].Player, bot.Level(room.Seats[winner.Other()].Level).Number()
	if player == 0 || level == 0 {
		return nil
	}
	return db.exec(`INSERT INTO beaten VALUES (?1, ?2, ?3) ON CONFLICT DO UPDATE SET level = max(level, ?3)`, player, m.Variant.Game, level)
}
