// Package store keeps players, open rooms, finished games and ratings in one SQLite file. All SQL is here.
//
// Every method is safe for concurrent use. A write returns once it is committed, which
// survives the death of the process, and is synced to disk within a second. Reads never wait for writes.
// No write takes longer for a player who has more games: what has no bound is done in steps, by the upkeep.
package store

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"sync"
	"sync/atomic"
	"time"

	"github.com/gofrs/flock"
	limit "golang.org/x/time/rate"
)

// The files in the data folder.
const (
	File     = "tictacssh.db"
	lockFile = "lock"
)

// Store is an open database.
type Store struct {
	path                         string
	lock                         *flock.Flock
	reader, writer, checkpointer *database
	uptime                       uptime
	roomText                     bytes.Buffer // the writer's, so that a move makes less garbage

	writes             chan write
	syncDue, upkeepDue chan struct{}
	wipes              *limit.Limiter
	damage             chan error

	faults                   atomic.Uint64
	failedSyncs, mendedSyncs atomic.Uint64 // equal while every commit reaches the disk
	diskFull                 atomic.Bool   // a write found it so, since the log last started over

	stop    context.CancelFunc // ends the workers
	workers sync.WaitGroup
	closed  chan struct{} // ends the writer, which the workers need to the last
}

// Open opens the database in a data folder, making both if they are missing. A folder that another
// server holds, a damaged database and one from a newer version are errors, and are left untouched.
func Open(dir string) (*Store, error) {
	lock, err := lockFolder(dir)
	if err != nil {
		return nil, err
	}
	ctx, stop := context.WithCancel(context.Background())
	s := &Store{
		path: filepath.Join(dir, File), lock: lock, stop: stop, closed: make(chan struct{}),
		writes: make(chan write), syncDue: make(chan struct{}, 1), upkeepDue: make(chan struct{}, 1),
		wipes: limit.NewLimiter(limit.Every(wipeEvery), wipeBurst), damage: make(chan error, 1),
	}
	if err := s.open(ctx); err != nil {
		return nil, errors.Join(explain(s.path, err), s.release())
	}
	return s, nil
}

// lockFolder makes a data folder if it is missing, and keeps every other server and restore out of it.
func lockFolder(dir string) (*flock.Flock, error) {
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return nil, fmt.Errorf("cannot make the data folder: %w", err)
	}
	lock := flock.New(filepath.Join(dir, lockFile))
	if locked, err := lock.TryLock(); err != nil {
		return nil, unwritable(dir, err)
	} else if !locked {
		return nil, fmt.Errorf("another tictacssh server is using the data folder %s; stop it, or choose another folder with --data", dir)
	}
	return lock, nil
}

func (s *Store) open(ctx context.Context) (err error) {
	if err := createIfMissing(s.path); err != nil {
		return err
	}
	if s.reader, err = openReader(s.path); err != nil {
		return err
	}
	if err := s.verify(ctx); err != nil {
		return err
	}
	if err := migrate(s.path, s.reader, migrations()); err != nil {
		return err
	}
	if s.writer, err = openWriter(s.path); err != nil {
		return err
	}
	if s.checkpointer, err = openCheckpointer(s.path); err != nil {
		return err
	}
	s.uptime.opened = time.Now()
	if s.uptime.start, err = lastUptime(s.writer); err != nil {
		return err
	}
	go s.serveWrites()
	// This shows that the disk takes writes, and spares the first move the start of the log.
	if err := s.restartLog(truncate); err != nil && !errors.Is(err, errLogInUse) {
		return err
	}
	s.workers.Go(func() { s.syncWrites(ctx) })
	s.workers.Go(func() { s.runUpkeep(ctx) })
	return nil
}

// Close records when the server stopped and closes the database. No call may be running or follow.
func (s *Store) Close() error {
	return errors.Join(s.RecordUptime(), s.release())
}

func (s *Store) release() error {
	s.stop()
	s.workers.Wait()
	close(s.closed)
	// The writer goes last, because the last connection folds the log into the file.
	return errors.Join(s.reader.close(), s.checkpointer.close(), s.writer.close(), s.lock.Close())
}
