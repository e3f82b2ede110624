package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"os"
	"time"
)

// A commit only appends to the write-ahead log, and waits for no disk. But the first commit after a whole
// checkpoint starts the log over, and SQLite syncs the new header within that commit. So the log is synced
// often and checkpointed seldom, and the commit that starts it over is made here, never by a move.
const (
	syncAfter = 500 * time.Millisecond // leaves the other half of a second for the disk
	longLog   = 8192                   // pages at which the log starts over
	shortTail = 256                    // pages that a reader may keep from the first checkpoint of a restart
)

// syncWrites makes commits safe from a power cut soon after they happen.
func (s *Store) syncWrites(ctx context.Context) {
	for {
		select {
		case <-ctx.Done():
			return
		case <-s.syncDue:
		}
		select {
		case <-ctx.Done():
			return
		case <-time.After(syncAfter):
		}
		if err := syncFile(s.path + "-wal"); err != nil {
			s.failedSyncs.Add(1)
			s.countFault(fmt.Errorf("cannot sync the log: %w", err))
			wake(s.syncDue)
		}
		wake(s.upkeepDue)
	}
}

// tendLog starts the log over when it is long or cannot grow, and when a sync has failed. A later sync that
// succeeds does not make up for that, because Linux marks the unwritten pages clean. A checkpoint writes them anew.
func (s *Store) tendLog() error {
	failed := s.failedSyncs.Load()
	log, err := s.checkpoint(measure)
	if err != nil || log.pages < longLog && !s.diskFull.Load() && failed == s.mendedSyncs.Load() {
		return err
	}
	if err = s.restartLog(restart); err == nil {
		s.mendedSyncs.Store(failed)
		s.diskFull.Store(false)
	}
	return err
}

// errLogInUse is no fault: a long read, such as a backup, keeps the log from starting over until it ends.
var errLogInUse = errors.New("the log is in use")

// restartLog moves the log into the database and starts it over. Writes wait only for the last part.
func (s *Store) restartLog(mode checkpointMode) (err error) {
	defer func() {
		if err != nil && !errors.Is(err, errLogInUse) {
			s.failedSyncs.Add(1)
		}
	}()
	if log, err := s.checkpoint(passive); err != nil {
		return err
	} else if log.pages-log.moved > shortTail {
		return errLogInUse
	}
	return s.write(func(db *database) error {
		if _, err := s.checkpoint(mode); err != nil {
			return err
		}
		return db.exec(`PRAGMA user_version = 0`) // changes nothing, but is always written
	})
}

type checkpointMode string

const (
	measure  checkpointMode = "NOOP"
	passive  checkpointMode = "PASSIVE" // runs beside the writer
	restart  checkpointMode = "RESTART"
	truncate checkpointMode = "TRUNCATE" // also empties the file, where old pages would stay until overwritten
)

type logState struct {
	busy         bool
	pages, moved int
}

func (s *Store) checkpoint(mode checkpointMode) (logState, error) {
	log, err := one(s.checkpointer, func(rows *sql.Rows, log *logState) error { return rows.Scan(&log.busy, &log.pages, &log.moved) },
		`PRAGMA wal_checkpoint(`+string(mode)+`)`)
	if err == nil && log.busy {
		err = errLogInUse
	}
	return log, err
}

func syncFile(path string) error {
	file, err := os.OpenFile(path, os.O_RDWR, 0)
	if err != nil {
		return err
	}
	return errors.Join(file.Sync(), file.Close())
}
