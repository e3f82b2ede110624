package store

import (
	"database/sql"
	"errors"
	"log/slog"
	"net/url"
	"path/filepath"
	"strings"
	"sync"

	"tictacssh/lobby/refusal"

	_ "modernc.org/sqlite" // the driver
)

// readers bounds the connections, and so the page caches, that reads use.
const readers = 4

// database is a pool of connections that prepares each statement once.
type database struct {
	pool       *sql.DB
	statements sync.Map // SQL text to *sql.Stmt
}

// writing is the options of every connection that changes rows.
const writing = "mode=rw&_busy_timeout=2000&_foreign_keys=on&_pragma=secure_delete(on)"

func openReader(path string) (*database, error) {
	return openDatabase(path, readers, "mode=ro&_busy_timeout=2000")
}

// openWriter has one connection, so statements from BEGIN to COMMIT form a transaction. It makes no checkpoints: see wal.go.
func openWriter(path string) (*database, error) {
	return openDatabase(path, 1, writing+"&_journal_mode=WAL&_synchronous=NORMAL&_pragma=wal_autocheckpoint(0)&_pragma=journal_size_limit(41943040)")
}

// openCheckpointer waits only briefly for readers, because moves wait meanwhile.
func openCheckpointer(path string) (*database, error) {
	return openDatabase(path, 1, "mode=rw&_busy_timeout=10&_synchronous=NORMAL")
}

// openCopy opens a snapshot for changes, and keeps it a single file.
func openCopy(path string) (*database, error) { return openDatabase(path, 1, writing) }

func openDatabase(path string, connections int, options string) (*database, error) {
	absolute, err := filepath.Abs(path)
	if err != nil {
		return nil, err
	}
	source := url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(absolute), "/"), RawQuery: options}
	pool, err := sql.Open("sqlite", source.String())
	if err != nil {
		return nil, err
	}
	pool.SetMaxOpenConns(connections)
	pool.SetMaxIdleConns(connections)
	return &database{pool: pool}, nil
}

func (db *database) close() error {
	if db == nil {
		return nil
	}
	return db.pool.Close()
}

func (db *database) prepared(query string) (*sql.Stmt, error) {
	if statement, ok := db.statements.Load(query); ok {
		return statement.(*sql.Stmt), nil
	}
	statement, err := db.pool.Prepare(query)
	if err == nil {
		db.statements.Store(query, statement)
	}
	return statement, err
}

func (db *database) exec(query string, args ...any) error {
	statement, err := db.prepared(query)
	if err == nil {
		_, err = statement.Exec(args...)
	}
	return err
}

// execEach runs statements that take the same arguments.
func (db *database) execEach(queries []string, args ...any) error {
	for _, query := range queries {
		if err := db.exec(query, args...); err != nil {
			return err
		}
	}
	return nil
}

// transact makes all of a change or none. The pool must have one connection.
func (db *database) transact(change func(*database) error) error {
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
}

// all runs a query and reads each of its rows.
func all[T any](db *database, read func(*sql.Rows, *T) error, query string, args ...any) ([]T, error) {
	statement, err := db.prepared(query)
	if err != nil {
		return nil, err
	}
	rows, err := statement.Query(args...)
	if err != nil {
		return nil, err
	}
	defer rows.Close()
	var values []T
	for rows.Next() {
		var value T
		if err := read(rows, &value); err != nil {
			return nil, err
		}
		values = append(values, value)
	}
	return values, rows.Err()
}

// ErrNotFound is returned for a player, name or game that the database does not hold.
var ErrNotFound = errors.New("not found")

// one is all for a query with at most one row.
func one[T any](db *database, read func(*sql.Rows, *T) error, query string, args ...any) (T, error) {
	var value T
	values, err := all(db, read, query, args...)
	if err != nil {
		return value, err
	}
	if len(values) == 0 {
		return value, ErrNotFound
	}
	return values[0], nil
}

// column reads a row of one column.
func column[T any](rows *sql.Rows, value *T) error { return rows.Scan(value) }

// Refusal counts and logs a failed call, and words it for the player. It passes nil through.
func (s *Store) Refusal(err error) error {
	if err == nil {
		return nil
	}
	// A full disk fails every write, and the log may be on that disk, so only the 1st, 2nd, 4th, 8th... are logged.
	if count := s.faults.Add(1); count&(count-1) == 0 {
		slog.Error("database call failed", "error", err, "failures", count)
	}
	return refusal.Storage.Refuse("The server could not do that, because %s. Nothing was changed; try again shortly.", Cause(err))
}
