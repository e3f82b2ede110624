package store

import "database/sql"

// Blocked is someone whom a player has blocked.
type Blocked struct {
	Owner
	Name string
}

// Blocks returns those whom a player has blocked, without any who have been forgotten.
func (s *Store) Blocks(player PlayerID) ([]Blocked, error) {
	return all(s.reader, func(rows *sql.Rows, b *Blocked) error { return rows.Scan(&b.Player, &b.Guest, &b.Name) },
		`SELECT blocked, guest, coalesce(name, guest_name) FROM blocks LEFT JOIN players ON id = blocked
		WHERE player = ? AND (blocked = 0 OR id IS NOT NULL)`, player)
}

// SetBlock blocks someone for a player, or unblocks them. It also drops that player's blocks of forgotten players.
func (s *Store) SetBlock(player PlayerID, other Blocked, blocked bool) error {
	if other.Player != 0 {
		other.Name = "" // looked up when read, so that forgetting reaches it
	}
	return s.transact(func(db *database) error {
		err := db.exec(`DELETE FROM blocks WHERE player = ? AND (blocked = ? AND guest = ? OR blocked != 0 AND blocked NOT IN (SELECT id FROM players))`,
			player, other.Player, other.Guest)
		if err != nil || !blocked {
			return err
		}
		return db.exec(`INSERT INTO blocks VALUES (?, ?, ?, ?)`, player, other.Player, other.Guest, other.Name)
	})
}
