package store

import (
	"context"
	"database/sql"
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"github.com/pressly/goose/v3"
	sqlite3 "modernc.org/sqlite/lib"
)

// verifyAtStart is how long the start waits for the check of every page. In a large database the
// rest of the check runs beside the server. Tests shorten it.
var verifyAtStart = 400 * time.Millisecond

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
	if _, err := os.Stat(filepath.Join(filepath.Dir(path), unpackFolder)); err == nil {
		return UnusableError{fmt.Errorf("the database %s is missing because a restore was interrupted; run it again", path)}
	}
	if log, err := os.Stat(path + "-wal"); err == nil && log.Size() > 0 {
		return damageError{fmt.Errorf("it is missing but its log %s-wal is not", File)}
	}
	// A new database gives the same ids to other players, so forgetting must not reach the copies of a lost one.
	for _, orphan := range copiesOf(path) {
		if err := os.Rename(orphan, orphan+".orphan"); err != nil {
			return err
		}
	}
	draft := path + ".new"
	if err := os.WriteFile(draft, nil, 0o600); err != nil {
		return err
	}
	if err := upgrade(draft, migrations()); err != nil {
		return err
	}
	return os.Rename(draft, path)
}

// formatOf fails for a file that is not a database of ours, such as an empty one.
func formatOf(db *database) (int64, error) {
	format, err := one(db, column[sql.NullInt64], `SELECT max(version_id) FROM goose_db_version`)
	if extendedCode(err) == sqlite3.SQLITE_ERROR || err == nil && !format.Valid {
		return 0, damageError{errors.New("it has no record of its format")}
	}
	return format.Int64, err
}

// knownFormat is formatOf for a database that the steps must be able to bring up to date.
func knownFormat(path string, db *database, steps fs.FS) (format int64, outdated bool, err error) {
	if format, err = formatOf(db); err != nil {
		return 0, false, err
	}
	newest := newestFormat(steps)
	if format > newest {
		err = UnusableError{fmt.Errorf("the database %s has format %d, and this version of tictacssh knows only up to %d; "+
			"run the newer version, or restore a backup", path, format, newest)}
	}
	return format, format < newest, err
}

// migrate brings a database to the newest format, after copying it.
func migrate(path string, reader *database, steps fs.FS) error {
	format, outdated, err := knownFormat(path, reader, steps)
	if err != nil || !outdated {
		return err
	}
	if err := snapshot(reader, copyOf(path, format)); err != nil {
		return fmt.Errorf("cannot back up the database before upgrading it: %w", err)
	}
	return upgrade(path, steps)
}

// copyOf names the copy that is made of a database before it leaves a format.
func copyOf(path string, format int64) string { return fmt.Sprintf("%s.format-%d", path, format) }

// copiesOf returns the copies that exist.
func copiesOf(path string) (copies []string) {
	for format := range newestFormat(migrations()) {
		if _, err := os.Stat(copyOf(path, format)); err == nil {
			copies = append(copies, copyOf(path, format))
		}
	}
	return copies
}

func newestFormat(steps fs.FS) int64 {
	names, _ := fs.Glob(steps, "*.sql")                      // the pattern is valid
	format, _ := goose.NumericComponent(names[len(names)-1]) // and so are the names, or no database could be made
	return format
}

func upgrade(path string, steps fs.FS) error {
	db, err := openWriter(path)
	if err != nil {
		return err
	}
	defer db.close()
	provider, err := goose.NewProvider(goose.DialectSQLite3, db.pool, steps)
	if err == nil {
		_, err = provider.Up(context.Background())
	}
	return err
}

// verify checks every page, and reports what it finds within verifyAtStart. It waits for the whole check
// before an upgrade, which must not rewrite a damaged file, and before the switch to WAL mode that a
// backup unpacked by hand needs, which no reader may overlap.
func (s *Store) verify(ctx context.Context) error {
	_, outdated, err := knownFormat(s.path, s.reader, migrations())
	if err != nil {
		return err
	}
	journal, err := one(s.reader, column[string], `PRAGMA journal_mode`)
	if err != nil {
		return err
	}
	if outdated || journal != "wal" {
		return checkPages(ctx, s.reader, "quick_check")
	}
	checked := make(chan struct{})
	s.workers.Go(func() {
		defer close(checked)
		if err := checkPages(ctx, s.reader, "quick_check"); err != nil && ctx.Err() == nil {
			s.damage <- explain(s.path, err)
		}
	})
	select {
	case <-time.After(verifyAtStart):
		return nil
	case <-checked:
	}
	select {
	case err := <-s.damage:
		return err
	default:
		return nil
	}
}

// checkPages runs quick_check, or integrity_check, which also compares each index with its table.
func checkPages(ctx context.Context, db *database, pragma string) error {
	var verdict string
	err := db.pool.QueryRowContext(ctx, `PRAGMA `+pragma+`(1)`).Scan(&verdict)
	if err == nil && verdict != "ok" {
		err = damageError{fmt.Errorf("%q", verdict)}
	}
	return err
}

// Damage delivers an error if the check that Open began fails later. The server must then stop.
func (s *Store) Damage() <-chan error { return s.damage }
