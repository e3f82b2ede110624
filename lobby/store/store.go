// Package store keeps players, open rooms, finished games and ratings in one SQLite file. All SQL is here.
//
// Every method is safe for concurrent use. A write returns once it is committed, which
// survives the death of the process, and is synced to disk within a second. Reads never wait for writes.
package store

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"sync"
	"sync/atomic"
	"time"

	"github.com/gofrs/flock"
)

// The files in the data folder.
const (
	File     = "tictacssh.db"
	lockFile = "lock"
)

// Store is an open database.
type Store struct {
	path    string
	lock    *flock.Flock
	reader  *database
	writer  *database
	writes  chan write
	written chan struct{}
	damage  chan error
	stop    context.CancelFunc
	workers sync.WaitGroup
	faults  atomic.Uint64
}

// Open opens the database in a data folder, making both if they are missing. A folder that another
// server holds, a damaged database and one from a newer version are errors, and are left untouched.
func Open(dir string) (*Store, error) {
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return nil, fmt.Errorf("cannot make the data folder: %w", err)
	}
	ctx, stop := context.WithCancel(context.Background())
	s := &Store{
		path: filepath.Join(dir, File), lock: flock.New(filepath.Join(dir, lockFile)), stop: stop,
		writes: make(chan write), written: make(chan struct{}, 1), damage: make(chan error, 1),
	}
	if err := s.open(ctx); err != nil {
		return nil, errors.Join(err, s.release())
	}
	return s, nil
}

func (s *Store) open(ctx context.Context) error {
	dir := filepath.Dir(s.path)
	if locked, err := s.lock.TryLock(); err != nil {
		return fmt.Errorf("cannot write to the data folder %s: %w", dir, err)
	} else if !locked {
		return fmt.Errorf("another tictacssh server is using the data folder %s; stop it, or choose another folder with --data", dir)
	}
	if err := createIfMissing(s.path); err != nil {
		return fmt.Errorf("cannot create the database %s: %w", s.path, err)
	}
	var err error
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
	syncer, err := openWriter(s.path)
	if err != nil {
		return err
	}
	s.workers.Go(func() { s.serveWrites(ctx) })
	s.workers.Go(func() { s.syncWrites(ctx, syncer) })
	return nil
}

// Close records when the server stopped and closes the database. No call may be running or follow.
func (s *Store) Close() error {
	err := s.write(func(db *database) error { return db.exec(`UPDATE uptime SET seen = ?`, time.Now().UnixMilli()) })
	return errors.Join(err, s.release())
}

func (s *Store) release() error {
	s.stop()
	s.workers.Wait()
	// The writer goes last, because the last connection folds the log into the file.
	return errors.Join(s.reader.close(), s.writer.close(), s.lock.Close())
}
