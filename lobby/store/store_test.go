package store

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"testing"
	"testing/fstest"
	"testing/synctest"
	"time"
)

func TestWriterSettings(t *testing.T) {
	s := open(t, filepath.Join(t.TempDir(), "odd ?#% folder"))
	for pragma, want := range map[string]string{"journal_mode": "wal", "synchronous": "1", "foreign_keys": "1", "secure_delete": "1", "busy_timeout": "2000"} {
		equal(t, pragma, must(one(s.writer, column[string], "PRAGMA "+pragma)), want)
	}
	for _, path := range []string{filepath.Dir(s.path), s.path, s.path + "-wal"} {
		equal(t, "others' rights to "+path, must(os.Stat(path)).Mode().Perm()&0o077, 0)
	}
}

func TestSecondServerIsRefused(t *testing.T) {
	dir := t.TempDir()
	first := open(t, dir)
	for range 2 {
		_, err := Open(dir)
		refused(t, err, "another tictacssh server")
	}
	first.seat("Ann")
}

func TestUnusableDatabaseIsLeftUntouched(t *testing.T) {
	const page = 4096
	good := must(os.ReadFile(fixture))
	dir := t.TempDir()
	check(os.WriteFile(filepath.Join(dir, File), good, 0o600))
	s := must(Open(dir))
	s.sql(`INSERT INTO goose_db_version (version_id, is_applied) VALUES (999, true)`)
	gamesAt := page * (must(one(s.reader, column[int], `SELECT rootpage FROM sqlite_schema WHERE name = 'games'`)) - 1)
	check(s.Close())

	for name, c := range map[string]struct {
		content []byte
		words   string
	}{
		"garbage":   {bytes.Repeat([]byte("garbage!"), page), "damaged"},
		"empty":     {nil, "damaged"},
		"truncated": {good[:len(good)/2], "damaged"},
		"one page":  {slices.Concat(good[:gamesAt], bytes.Repeat([]byte{0xa5}, page), good[gamesAt+page:]), "damaged"},
		"newer":     {must(os.ReadFile(s.path)), "has format 999"},
	} {
		t.Run(name, func(t *testing.T) {
			// In a bubble the start waits for the whole check, however slow the machine.
			synctest.Test(t, func(t *testing.T) {
				path := filepath.Join(t.TempDir(), File)
				check(os.WriteFile(path, c.content, 0o600))
				_, err := Open(filepath.Dir(path))
				refused(t, err, c.words)
				refused(t, err, path)
				equal(t, "lasting", errors.As(err, new(UnusableError)), true)
				equal(t, "unchanged", bytes.Equal(must(os.ReadFile(path)), c.content), true)
			})
		})
	}
}

// damageGames overwrites the first page of the games table in a closed database.
func damageGames(path string) {
	db := must(openReader(path))
	page := must(one(db, column[int64], `SELECT rootpage FROM sqlite_schema WHERE name = 'games'`))
	check(db.close())
	file := must(os.OpenFile(path, os.O_WRONLY, 0))
	must(file.WriteAt(bytes.Repeat([]byte{0xa5}, 4096), (page-1)*4096))
	check(file.Close())
}

func TestDamageIsReportedAtTheStartOrAfterIt(t *testing.T) {
	dir := t.TempDir()
	check(must(Open(dir)).Close())
	damageGames(filepath.Join(dir, File))
	synctest.Test(t, func(t *testing.T) {
		_, err := Open(dir)
		refused(t, err, "is damaged")
	})

	defer func(usual time.Duration) { verifyAtStart = usual }(verifyAtStart)
	verifyAtStart = 0
	for range 100 {
		s, err := Open(dir)
		if err != nil { // the check was quicker even than no wait at all
			continue
		}
		err = <-s.Damage()
		refused(t, err, "is damaged")
		equal(t, "lasting", errors.As(err, new(UnusableError)), true)
		check(s.Close())
		return
	}
	t.Error("the start never went ahead of the check")
}

func TestLogWithoutItsDatabaseIsRefused(t *testing.T) {
	dir := t.TempDir()
	check(os.WriteFile(filepath.Join(dir, File+"-wal"), []byte("frames"), 0o600))
	_, err := Open(dir)
	refused(t, err, "is missing")
	equal(t, "lasting", errors.As(err, new(UnusableError)), true)
}

func TestUnwritableFolder(t *testing.T) {
	dir := t.TempDir()
	check(os.WriteFile(filepath.Join(dir, "file"), nil, 0o600))
	_, err := Open(filepath.Join(dir, "file", "data"))
	refused(t, err, "cannot make the data folder")

	// This stops root too, as permissions would not.
	check(os.Symlink(filepath.Join(dir, "missing", lockFile), filepath.Join(dir, lockFile)))
	_, err = Open(dir)
	refused(t, err, "cannot write to the data folder "+dir)
}

func TestFullDiskIsNamedAndPasses(t *testing.T) {
	s := open(t, t.TempDir())
	room := classic("a1", guest(string(bytes.Repeat([]byte("x"), 20_000))), guest("Hal"))
	s.sql(`PRAGMA max_page_count = 1`)
	equal(t, "cause", Cause(s.SaveRoom(&room)), "its disk is full")
	_, err := s.FinishGame(room)
	equal(t, "cause in a transaction", Cause(err), "its disk is full")
	s.sql(`PRAGMA max_page_count = 1000`)
	must(s.FinishGame(room))
}

func TestMigrationBacksUpFirst(t *testing.T) {
	s := must(Open(t.TempDir()))
	s.seat("Ann")
	check(s.Close())
	steps := fstest.MapFS{"00999_wipe.sql": {Data: []byte("-- +goose Up\nDELETE FROM players;")}}
	for _, name := range must(fs.Glob(migrations(), "*.sql")) {
		steps[name] = &fstest.MapFile{Data: must(fs.ReadFile(migrations(), name))}
	}
	players := func(path string) int {
		db := must(openReader(path))
		defer db.close()
		return must(one(db, column[int], `SELECT count(*) FROM players`))
	}
	reader := must(openReader(s.path))
	defer reader.close()
	copied := fmt.Sprintf("%s.format-%d", s.path, len(steps)-1)

	check(os.Mkdir(copied, 0o700))
	refused(t, migrate(s.path, reader, steps), "cannot back up")
	equal(t, "players without a backup", players(s.path), 1)

	check(os.Remove(copied))
	check(migrate(s.path, reader, steps))
	equal(t, "players after and before", [2]int{players(s.path), players(copied)}, [2]int{0, 1})
}
