package store

import (
	"fmt"
	"time"
)

// ReopenRooms returns every stored room, oldest first, with the time that the server was down added to its wait.
// An invite whose host was connected to the end begins its wait now.
func (s *Store) ReopenRooms(now time.Time) ([]Room, error) {
	err := s.transact(func(db *database) error {
		if err := db.exec(`UPDATE rooms SET hosted = false,
			since = iif(hosted, ?1, since + (SELECT max(0, ?1 - max(seen, (SELECT max(since) FROM rooms))) FROM uptime))`,
			now.UnixMilli()); err != nil {
			return err
		}
		return db.exec(`UPDATE uptime SET seen = ?`, now.UnixMilli())
	})
	if err != nil {
		return nil, fmt.Errorf("cannot write to the database %s: %w", s.path, err)
	}
	rooms, err := all(s.reader, readRoom, `SELECT code, since, state FROM rooms ORDER BY rowid`)
	if err != nil {
		return nil, damaged(s.path, err)
	}
	return rooms, nil
}
