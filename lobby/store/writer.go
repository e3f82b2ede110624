package store

import (
	"context"
	"errors"
	"log/slog"
	"os"
	"time"

	"modernc.org/sqlite"
	sqlite3 "modernc.org/sqlite/lib"
)

// syncAfter leaves the other half of a second for the disk.
const syncAfter = 500 * time.Millisecond

type write struct {
	change func(*database) error
	done   chan error
}

// write runs a change on the writer's goroutine. SQLite needs a deep stack, and this way one
// goroutine grows it rather than every player's.
func (s *Store) write(change func(*database) error) error {
	done := make(chan error, 1)
	s.writes <- write{change, done}
	return <-done
}

// transact is write for a change of several statements.
func (s *Store) transact(change func(*database) error) error {
	return s.write(func(db *database) error {
		if err := db.exec(`BEGIN IMMEDIATE`); err != nil {
			return err
		}
		err := change(db)
		if err == nil {
			err = db.exec(`COMMIT`)
		}
		if err != nil {
			_ = db.exec(`ROLLBACK`) // fails only where SQLite has already rolled back
		}
		return err
	})
}

func (s *Store) serveWrites(ctx context.Context) {
	for {
		select {
		case <-ctx.Done():
			return
		case w := <-s.writes:
			w.done <- w.change(s.writer)
		}
		select {
		case s.written <- struct{}{}:
		default:
		}
	}
}

// syncWrites makes commits safe from a power cut soon after they happen, off the path of a move.
func (s *Store) syncWrites(ctx context.Context, db *database) {
	defer db.close()
	for {
		select {
		case <-ctx.Done():
			return
		case <-s.written:
		}
		select {
		case <-ctx.Done():
			return
		case <-time.After(syncAfter):
		}
		// A checkpoint alone would not do: it syncs nothing while a backup holds its old snapshot.
		if err := errors.Join(syncFile(s.path+"-wal"), db.exec(`PRAGMA wal_checkpoint(PASSIVE)`)); err != nil {
			slog.Debug("cannot sync the database", "error", err)
		}
	}
}

func syncFile(path string) error {
	file, err := os.OpenFile(path, os.O_RDWR, 0)
	if err != nil {
		return err
	}
	return errors.Join(file.Sync(), file.Close())
}

// Cause says why a call failed, in words fit for players: no paths and no SQL.
func Cause(err error) string {
	switch extendedCode(err) & 0xff {
	case sqlite3.SQLITE_FULL:
		return "its disk is full"
	case sqlite3.SQLITE_BUSY:
		return "its database is locked"
	case sqlite3.SQLITE_IOERR, sqlite3.SQLITE_READONLY:
		return "it cannot write to its disk"
	}
	return "its database has a fault"
}

// extendedCode returns SQLite's code for an error, or 0. Its low byte is the primary code.
func extendedCode(err error) int {
	if failure, ok := errors.AsType[*sqlite.Error](err); ok {
		return failure.Code()
	}
	return 0
}
