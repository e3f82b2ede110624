package store

import (
	"context"
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"time"

	"github.com/pressly/goose/v3"
)

// verifyAtStart is how long the start waits for the check of every page. In a large database the
// rest of the check runs beside the server.
const verifyAtStart = 400 * time.Millisecond

//go:embed migrations/*.sql
var embedded embed.FS

func migrations() fs.FS {
	folder, _ := fs.Sub(embedded, "migrations") // fails only for a malformed name
	return folder
}

// createIfMissing builds a new database aside and renames it, so that a file under the real name
// is always whole, and an empty one means damage.
func createIfMissing(path string) error {
	if _, err := os.Stat(path); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	if log, err := os.Stat(path + "-wal"); err == nil && log.Size() > 0 {
		return fmt.Errorf("it is missing but its log %s-wal is not; restore a backup into an empty folder", File)
	}
	draft := path + ".new"
	if err := os.WriteFile(draft, nil, 0o600); err != nil {
		return err
	}
	if err := upgrade(draft, migrations(), func(int64) (bool, error) { return true, nil }); err != nil {
		return err
	}
	return os.Rename(draft, path)
}

// formatOf fails for a file that is not a database of ours, such as an empty one.
func formatOf(path string, reader *database) (int64, error) {
	format, err := one(reader, column[int64], `SELECT max(version_id) FROM goose_db_version`)
	if err != nil {
		return 0, damaged(path, err)
	}
	return format, nil
}

// migrate brings a database to the newest format, after copying it.
func migrate(path string, reader *database, steps fs.FS) error {
	format, err := formatOf(path, reader)
	if err != nil {
		return err
	}
	return upgrade(path, steps, func(newest int64) (bool, error) {
		switch {
		case format > newest:
			return false, UnusableError{fmt.Errorf("the database %s has format %d, and this version of tictacssh knows only up to %d; "+
				"run the newer version, or restore a backup", path, format, newest)}
		case format == newest:
			return false, nil
		}
		if err := snapshot(reader, fmt.Sprintf("%s.format-%d", path, format)); err != nil {
			return false, fmt.Errorf("cannot back up the database before upgrading it: %w", err)
		}
		return true, nil
	})
}

// upgrade applies the steps if ready allows. Until then it does not touch the file.
func upgrade(path string, steps fs.FS, ready func(newest int64) (bool, error)) error {
	db, err := openWriter(path)
	if err != nil {
		return err
	}
	defer db.close()
	provider, err := goose.NewProvider(goose.DialectSQLite3, db.pool, steps)
	if err != nil {
		return err
	}
	sources := provider.ListSources()
	if proceed, err := ready(sources[len(sources)-1].Version); !proceed {
		return err
	}
	_, err = provider.Up(context.Background())
	return err
}

// verify checks every page, and reports what it finds within verifyAtStart.
func (s *Store) verify(ctx context.Context) error {
	checked := make(chan struct{})
	s.workers.Go(func() {
		defer close(checked)
		var verdict string
		err := s.reader.pool.QueryRowContext(ctx, `PRAGMA quick_check(1)`).Scan(&verdict)
		if err == nil && verdict != "ok" {
			err = fmt.Errorf("%q", verdict)
		}
		if err != nil && ctx.Err() == nil {
			s.damage <- damaged(s.path, err)
		}
	})
	select {
	case <-checked:
	case <-time.After(verifyAtStart):
	}
	select {
	case err := <-s.damage:
		return err
	default:
		return nil
	}
}

// Damage delivers an error if the check that Open began finds damage later. The server must then stop.
func (s *Store) Damage() <-chan error { return s.damage }

// UnusableError is a database that is damaged or too new, which opening it again will not change.
type UnusableError struct{ error }

func damaged(path string, err error) error {
	return UnusableError{fmt.Errorf("the database %s is damaged or unreadable (%w); restore a backup, or move it away to start afresh", path, err)}
}
