package store

import (
	"database/sql"

	"tictacssh/engine"
)

// Results returns a player's score in each game against anyone, the computer included.
func (s *Store) Results(player PlayerID) (map[engine.Game]Score, error) {
	scores := map[engine.Game]Score{}
	_, err := all(s.reader, func(rows *sql.Rows, game *engine.Game) error {
		var score Score
		err := rows.Scan(game, &score.Wins, &score.Draws, &score.Losses)
		scores[*game] = score
		return err
	}, `SELECT game, wins, draws, losses FROM results WHERE player = ?`, player)
	return scores, err
}

func addResult(db *database, player PlayerID, game engine.Game, won, drawn, lost bool) error {
	return db.exec(`INSERT INTO results VALUES (?1, ?2, ?3, ?4, ?5)
		ON CONFLICT DO UPDATE SET wins = wins + ?3, draws = draws + ?4, losses = losses + ?5`, player, game, won, drawn, lost)
}
