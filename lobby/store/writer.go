package store

import sqlite3 "modernc.org/sqlite/lib"

type write struct {
	change func(*database) error
	done   chan error
}

// write runs a change on the writer's goroutine, in the order of arrival. SQLite needs a deep stack, and
// this way one goroutine grows it rather than every player's. Every move waits for the change, so its
// work must have a small bound; larger jobs belong to the upkeep.
func (s *Store) write(change func(*database) error) error {
	done := make(chan error, 1)
	s.writes <- write{change, done}
	return <-done
}

// transact is write for a change of several statements.
func (s *Store) transact(change func(*database) error) error {
	return s.write(func(db *database) error { return db.transact(change) })
}

func (s *Store) serveWrites() {
	for {
		select {
		case <-s.closed:
			return
		case w := <-s.writes:
			err := w.change(s.writer)
			if extendedCode(err) == sqlite3.SQLITE_FULL {
				s.diskFull.Store(true)
			}
			w.done <- err
			wake(s.syncDue)
		}
	}
}
