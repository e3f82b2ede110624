package store

import (
	"errors"
	"fmt"
	"io/fs"
	"log/slog"
	"os"
	"path/filepath"

	"modernc.org/sqlite"
	sqlite3 "modernc.org/sqlite/lib"
)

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

// Health is the state of the work that the store does in the background.
type Health struct {
	Faults   uint64 // failures since Open
	Unsynced bool   // a sync has failed and is not yet made up for, so a power cut could cost more than a second
}

// Health returns the present state.
func (s *Store) Health() Health {
	return Health{Faults: s.faults.Load(), Unsynced: s.mendedSyncs.Load() != s.failedSyncs.Load()}
}

// countFault notes a failure of background work. The log may be on the failing disk, so it gets the 1st, 2nd, 4th, 8th...
func (s *Store) countFault(err error) {
	if err == nil || errors.Is(err, errLogInUse) {
		return
	}
	if count := s.faults.Add(1); count&(count-1) == 0 {
		slog.Error("background work on the database failed, and will be tried again", "error", err, "failures", count)
	}
}

// UnusableError is a database that is damaged or too new, which opening it again will not change.
type UnusableError struct{ error }

// damageError is damage that a check found, where SQLite gave no error code of its own for it.
type damageError struct{ error }

func isDamage(err error) bool {
	code := extendedCode(err) & 0xff
	return code == sqlite3.SQLITE_CORRUPT || code == sqlite3.SQLITE_NOTADB || errors.As(err, new(damageError))
}

// explain words a failure to use a database for the host. Only what is wrong in the file itself
// is called damage: a restore would not mend a full disk, and would lose games.
func explain(path string, err error) error {
	switch {
	case err == nil || errors.As(err, new(UnusableError)):
		return err
	case isDamage(err):
		return UnusableError{fmt.Errorf("the database %s is damaged (%w); restore a backup, or move it away to start afresh", path, err)}
	}
	// SQLite reports a full disk or a read-only folder as "disk I/O error" or "unable to open database file".
	if refusal, ok := errors.AsType[*fs.PathError](tryWriting(filepath.Dir(path))); ok {
		return unwritable(filepath.Dir(path), refusal.Err)
	}
	return fmt.Errorf("cannot use the database %s: %w", path, err)
}

func unwritable(dir string, cause error) error {
	return fmt.Errorf("cannot write to the data folder %s: %w", dir, cause)
}

// tryWriting writes as much as SQLite's files beside a database need at first, and deletes it.
func tryWriting(dir string) error {
	file, err := os.CreateTemp(dir, ".probe-")
	if err != nil {
		return err
	}
	defer os.Remove(file.Name())
	_, err = file.Write(make([]byte, 64<<10))
	return errors.Join(err, file.Close())
}
