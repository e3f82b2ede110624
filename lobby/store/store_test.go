package store

import (
	"archive/tar"
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"sync"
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

func TestDowntimeIsAddedToEveryWait(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		dir, start := t.TempDir(), time.Now()
		s := must(Open(dir))
		playing := game("classic", "none", "a1", guest("Gus"), guest("Hal"), start)
		hosted, left := playing, playing
		hosted.Code, hosted.GameID = "HOSTED", ""
		left.Code, left.GameID, left.Match = "LEFT", "", left.Match.Leave(0, start)
		for _, room := range []Room{playing, hosted, left} {
			check(s.SaveRoom(&room))
		}
		// A server that is up for an hour at a time, with long stops.
		for _, want := range [][]time.Duration{{time.Hour, 0, time.Hour}, {2 * time.Hour, time.Hour, 2 * time.Hour}} {
			time.Sleep(time.Hour)
			check(s.Close())
			time.Sleep(1000 * time.Hour)
			s = must(Open(dir))
			var waited []time.Duration
			for _, room := range must(s.ReopenRooms(time.Now())) {
				waited = append(waited, time.Since(room.Match.Since))
			}
			equal(t, "waited", waited, want)
		}
		check(s.Close())
	})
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
				equal(t, "unchanged", bytes.Equal(must(os.ReadFile(path)), c.content), true)
			})
		})
	}
}

func TestLogWithoutItsDatabaseIsRefused(t *testing.T) {
	dir := t.TempDir()
	check(os.WriteFile(filepath.Join(dir, File+"-wal"), []byte("frames"), 0o600))
	_, err := Open(dir)
	refused(t, err, "is missing")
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

func TestBackupWhileWritingIsRestoredAndPlayedOn(t *testing.T) {
	dir, restored, target := t.TempDir(), t.TempDir(), filepath.Join(t.TempDir(), "backup.tar")
	s := open(t, dir)
	check(os.WriteFile(filepath.Join(dir, "host_key"), []byte("secret"), 0o600))
	ann, bob := s.seat("Ann"), s.seat("Bob")
	s.finish(firstWins, ann, bob)
	var writer sync.WaitGroup
	done := make(chan struct{})
	writer.Go(func() {
		for {
			select {
			case <-done:
				return
			default:
				s.finish(firstWins, ann, bob)
			}
		}
	})
	err := Backup(dir, target, "host_key")
	close(done)
	writer.Wait()
	check(err)
	equal(t, "mode", must(os.Stat(target)).Mode().Perm(), 0o600)
	equal(t, "files beside the backup", len(must(os.ReadDir(filepath.Dir(target)))), 1)

	files := tar.NewReader(bytes.NewReader(must(os.ReadFile(target))))
	for header, err := files.Next(); !errors.Is(err, io.EOF); header, err = files.Next() {
		check(err)
		check(os.WriteFile(filepath.Join(restored, header.Name), must(io.ReadAll(files)), 0o600))
	}
	equal(t, "host key", string(must(os.ReadFile(filepath.Join(restored, "host_key")))), "secret")
	again := open(t, restored)
	games := again.count("games")
	again.finish(firstWins, ann, bob)
	equal(t, "score", must(again.HeadToHead(ann.Player, bob.Player)).Wins, games+1)
	equal(t, "rated games", again.standing(ann).Games, min(games+1, RatedPerPair))
	equal(t, "journal", must(one(again.writer, column[string], "PRAGMA journal_mode")), "wal")
}

func TestFailedBackupKeepsTheOldOne(t *testing.T) {
	dir, target := t.TempDir(), filepath.Join(t.TempDir(), "backup.tar")
	check(must(Open(dir)).Close())
	check(Backup(dir, target))
	old := must(os.ReadFile(target))

	empty := t.TempDir()
	refused(t, Backup(empty, target), "holds no database")
	equal(t, "files made", len(must(os.ReadDir(empty))), 0)
	check(os.WriteFile(filepath.Join(empty, File), nil, 0o600))
	refused(t, Backup(empty, target), "damaged")
	refused(t, Backup(dir, target, "missing_key"), "missing_key")
	refused(t, Backup(dir, filepath.Join(dir, File)), "is in the data folder")
	refused(t, Backup(dir, filepath.Join(target, "below")), "cannot write")
	equal(t, "old backup", string(must(os.ReadFile(target))), string(old))

	notes := filepath.Join(empty, "notes.txt")
	check(os.WriteFile(notes, []byte("mine"), 0o600))
	refused(t, Backup(dir, notes), "not an earlier backup")
	refused(t, Backup(dir, empty), "not an earlier backup")
	equal(t, "another file", string(must(os.ReadFile(notes))), "mine")
	check(Backup(dir, target))
}
