package store

// Blocks returns the players whom a player has blocked.
func (s *Store) Blocks(player PlayerID) ([]Player, error) {
	return all(s.reader, readPlayer, selectPlayer+`JOIN blocks ON blocked = id WHERE player = ?`, player)
}

// SetBlock blocks a player for another, or unblocks them. It also drops that player's blocks of forgotten players.
func (s *Store) SetBlock(player, other PlayerID, blocked bool) error {
	return s.transact(func(db *database) error {
		err := db.exec(`DELETE FROM blocks WHERE player = ? AND (blocked = ? OR blocked NOT IN (SELECT id FROM players))`, player, other)
		if err != nil || !blocked {
			return err
		}
		return db.exec(`INSERT INTO blocks VALUES (?, ?)`, player, other)
	})
}
