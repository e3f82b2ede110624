package store

import (
	"database/sql"

	"tictacssh/lobby/match"
)

// GuestGames is how many finished games with no keyed player are kept.
const GuestGames = 10_000

// FinishGame stores a room whose game has just ended: the room, the game, both histories, both
// ratings and a tournament's result, in one transaction. It returns the room with the rating changes. A game's id can be stored only once.
func (s *Store) FinishGame(ended Room) (Room, error) {
	state := &roomState{Room: ended}
	room := &state.Room
	err := s.transact(func(db *database) error {
		if err := vacateForgotten(db, room); err != nil {
			return err
		}
		if room.Match.Rated {
			if err := rate(db, room); err != nil {
				return err
			}
		}
		number, err := addGame(db, room)
		if err != nil {
			return err
		}
		if given := room.Match.Given; given > 0 {
			if err := db.exec(`INSERT INTO given_moves VALUES (?, ?)`, number, given); err != nil {
				return err
			}
		}
		if err := fileGame(db, room, number); err != nil {
			return err
		}
		if err := s.settlePairing(db, room); err != nil {
			return err
		}
		if err := addBeaten(db, room); err != nil {
			return err
		}
		return s.saveRoom(db, state)
	})
	return *room, err
}

// vacateForgotten lets a game end, unrated, even if one of its players has been erased since it began.
func vacateForgotten(db *database, room *Room) error {
	for i := range room.Seats {
		seat := &room.Seats[i]
		if seat.Player == 0 {
			continue
		}
		known, err := one(db, column[bool], `SELECT count(*) FROM players WHERE id = ?`, seat.Player)
		if err != nil {
			return err
		}
		if !known {
			seat.Player, seat.Name, room.Match.Rated = 0, "", false
		}
	}
	return nil
}

func addGame(db *database, room *Room) (int64, error) {
	m := &room.Match
	values := []any{room.GameID, m.Variant.String(), m.Clock.String(), writeMoves(m.Variant, m.Moves), m.Result, m.Reason, m.Rated, m.Since.UnixMilli()}
	for _, seat := range room.Seats {
		// A player's name is looked up when read, so that renaming and forgetting reach every game.
		player, name := sql.NullInt64{Int64: int64(seat.Player), Valid: true}, ""
		if seat.Player == 0 || room.Match.Solo && !seat.Host {
			player.Valid, name = false, seat.Name
		} else if room.Unfiled { // forgetting would not find the name here
			player.Valid, name = false, "Player "+seat.Mark
		}
		values = append(values, player, name, seat.Mark, seat.Change)
	}
	return one(db, column[int64], `INSERT INTO games VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?) RETURNING number`, values...)
}

// fileGame enters a game in its players' histories, results and head-to-head scores.
func fileGame(db *database, room *Room, number int64) error {
	players := [2]PlayerID{room.Seats[0].Player, room.Seats[1].Player}
	if players == [2]PlayerID{} || room.Unfiled {
		return fileGuestGame(db, number)
	}
	for _, seat := range match.Seats() {
		player, opponent := players[seat], players[seat.Other()]
		if player == 0 || player == opponent && seat == match.Responder {
			continue
		}
		if err := db.exec(`INSERT INTO appearances SELECT ?1, coalesce(max(number), 0) + 1, ?2 FROM appearances WHERE player = ?1`,
			player, number); err != nil {
			return err
		}
		m := &room.Match
		if opponent == player || m.Aborted() || m.Given > 0 {
			continue
		}
		won, drawn, lost := m.Result == seat.Win(), m.Result == match.Drawn, m.Result == seat.Other().Win()
		if err := addResult(db, player, m.Variant.Game, won, drawn, lost); err != nil {
			return err
		}
		if opponent == 0 {
			continue
		}
		if err := db.exec(`INSERT INTO rivals VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7)
			ON CONFLICT DO UPDATE SET wins = wins + ?4, draws = draws + ?5, losses = losses + ?6, rated = rated + ?7`,
			player, opponent, m.Variant.Game, won, drawn, lost, m.Rated); err != nil {
			return err
		}
	}
	return nil
}

func fileGuestGame(db *database, number int64) error {
	newest, err := one(db, column[int64], `INSERT INTO guest_games VALUES (NULL, ?) RETURNING number`, number)
	if err != nil || newest <= GuestGames {
		return err
	}
	// Two for each new one, so that a surplus shrinks without a long write.
	const oldest = ` FROM guest_games WHERE number <= ?1 ORDER BY number LIMIT 2)`
	return db.execEach([]string{
		`DELETE FROM games WHERE number IN (SELECT game` + oldest,
		`DELETE FROM guest_games WHERE number IN (SELECT number` + oldest,
	}, newest-GuestGames)
}
