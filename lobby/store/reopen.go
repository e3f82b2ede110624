package store

import (
	"database/sql"
	"log/slog"
	"time"
)

// ReopenRooms returns every stored room, oldest first. Each has waited for as long as a server was up, and its
// Since is that long before now, with now's monotonic reading. An invite whose host was connected to the end
// begins its wait now. A room that cannot be read is set aside and logged.
func (s *Store) ReopenRooms(now time.Time) ([]Room, error) {
	var rooms []Room
	err := s.transact(func(db *database) error {
		last, err := lastUptime(db)
		if err != nil {
			return err
		}
		if err := db.exec(`UPDATE rooms SET hosted = false, since = ? WHERE hosted`, last); err != nil {
			return err
		}
		stored, err := storedRooms(db)
		if err != nil {
			return err
		}
		for _, row := range stored {
			if row.unreadable == nil {
				row.room.Match.Since = now.Add(-time.Duration(last-row.since) * time.Millisecond)
				rooms = append(rooms, row.room)
			} else if err := setAside(db, row.code, row.unreadable); err != nil {
				return err
			}
		}
		return nil
	})
	return rooms, explain(s.path, err)
}

// storedRoom is a row of the rooms table.
type storedRoom struct {
	code       string
	since      int64 // on the uptime clock
	room       Room
	unreadable error
}

func storedRooms(db *database) ([]storedRoom, error) {
	return all(db, func(rows *sql.Rows, row *storedRoom) error {
		err := rows.Scan(&row.code, &row.since, new([]byte))
		row.unreadable = readRoom(rows, &row.room)
		return err
	}, `SELECT code, since, state FROM rooms ORDER BY rowid`)
}

func setAside(db *database, code string, cause error) error {
	slog.Error("a stored room cannot be read, and is set aside in the table unreadable_rooms", "room", code, "cause", cause)
	if err := db.exec(`INSERT INTO unreadable_rooms SELECT code, state, ? FROM rooms WHERE code = ?`, cause.Error(), code); err != nil {
		return err
	}
	return db.exec(`DELETE FROM rooms WHERE code = ?`, code)
}
