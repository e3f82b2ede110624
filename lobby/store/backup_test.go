package store

import (
	"archive/tar"
	"bytes"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"testing"
	"time"
)

var testKey = HostKey{File: "host_key", Check: func(dir string) error {
	if !bytes.HasPrefix(must(os.ReadFile(filepath.Join(dir, "host_key"))), []byte("secret")) {
		return errors.New("half a key")
	}
	return nil
}}

func writeKey(dir, content string) {
	check(os.WriteFile(filepath.Join(dir, testKey.File), []byte(content), 0o600))
}

func restoreFile(dir, backup string) (string, error) {
	return Restore(dir, bytes.NewReader(must(os.ReadFile(backup))), testKey)
}

func TestBackupWhileWritingIsRestoredAndPlayedOn(t *testing.T) {
	dir, restored, target := t.TempDir(), t.TempDir(), filepath.Join(t.TempDir(), "backup.tar")
	s := open(t, dir)
	writeKey(dir, "secret")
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
	err := Backup(dir, target, testKey)
	close(done)
	writer.Wait()
	check(err)
	equal(t, "mode", must(os.Stat(target)).Mode().Perm(), 0o600)
	equal(t, "files beside the backup", len(must(os.ReadDir(filepath.Dir(target)))), 1)

	equal(t, "kept", must(restoreFile(restored, target)), "")
	equal(t, "host key", string(must(os.ReadFile(filepath.Join(restored, testKey.File)))), "secret")
	again := open(t, restored)
	games := again.count("games")
	again.finish(firstWins, ann, bob)
	equal(t, "score", must(again.HeadToHead(ann.Player, bob.Player)).Wins, games+1)
	equal(t, "rated games", again.standing(ann).Games, min(games+1, RatedPerPair))
	equal(t, "journal", must(one(again.writer, column[string], "PRAGMA journal_mode")), "wal")
}

func TestFailedBackupKeepsTheOldOne(t *testing.T) {
	dir, target := t.TempDir(), filepath.Join(t.TempDir(), "backup.tar")
	s, room := open(t, dir), classic("a1", guest("Gus"), guest("Hal"))
	check(s.SaveRoom(&room))
	writeKey(dir, "secret")
	check(Backup(dir, target, testKey))
	old := must(os.ReadFile(target))

	empty := t.TempDir()
	refused(t, Backup(empty, target, testKey), "holds no database")
	equal(t, "files made", len(must(os.ReadDir(empty))), 0)
	check(os.WriteFile(filepath.Join(empty, File), nil, 0o600))
	refused(t, Backup(empty, target, testKey), "damaged")
	refused(t, Backup(dir, target, HostKey{File: "missing_key"}), "missing_key")
	refused(t, Backup(dir, filepath.Join(dir, File), testKey), "is in the data folder")
	refused(t, Backup(dir, filepath.Join(target, "below"), testKey), "cannot write")
	writeKey(dir, "sec")
	refused(t, Backup(dir, target, testKey), "half a key")
	writeKey(dir, "secret")
	s.sql(`UPDATE rooms SET state = '{'`)
	refused(t, Backup(dir, target, testKey), "room ROOM cannot be read")
	must(s.ReopenRooms(time.Now()))
	equal(t, "old backup", string(must(os.ReadFile(target))), string(old))

	notes := filepath.Join(empty, "notes.txt")
	check(os.WriteFile(notes, []byte("mine"), 0o600))
	refused(t, Backup(dir, notes, testKey), "not an earlier backup")
	refused(t, Backup(dir, empty, testKey), "not an earlier backup")
	equal(t, "another file", string(must(os.ReadFile(notes))), "mine")
	check(Backup(dir, target, testKey))
}

func TestRestoreKeepsWhatItReplacesAndLeavesNoLog(t *testing.T) {
	dir, target := t.TempDir(), filepath.Join(t.TempDir(), "backup.tar")
	s := open(t, dir)
	writeKey(dir, "secret")
	s.seat("Ann")
	check(Backup(dir, target, testKey))
	s.seat("Bob")
	_, err := restoreFile(dir, target)
	refused(t, err, "another tictacssh server")

	crashed := s.crash(t)
	writeKey(crashed, "secret, too")
	kept := must(restoreFile(crashed, target))
	equal(t, "players restored and kept", [2]int{open(t, crashed).count("players"), open(t, kept).count("players")}, [2]int{1, 2})
	equal(t, "key kept", string(must(os.ReadFile(filepath.Join(kept, testKey.File)))), "secret, too")
}

func TestTheCopyBeforeAnUpgradeCanBeRestored(t *testing.T) {
	dir := t.TempDir()
	must(restoreFile(dir, fixture))
	writeKey(dir, "secret")
	check(Backup(dir, filepath.Join(t.TempDir(), "backup.tar"), testKey))
	check(must(Open(dir)).Close())
	must(restoreFile(dir, copyOf(filepath.Join(dir, File), 1)))
	db := must(openReader(filepath.Join(dir, File)))
	defer db.close()
	equal(t, "format", must(formatOf(db)), 1)
	equal(t, "journal", must(one(db, column[string], "PRAGMA journal_mode")), "wal")
	check(testKey.Check(dir))
}

func TestInterruptedRestoreDoesNotStartAfresh(t *testing.T) {
	dir := t.TempDir()
	check(os.Mkdir(filepath.Join(dir, unpackFolder), 0o700))
	_, err := Open(dir)
	refused(t, err, "restore was interrupted")
	must(restoreFile(dir, fixture))
	equal(t, "players", open(t, dir).count("players"), 2)
}

func TestBadBackupChangesNothing(t *testing.T) {
	type entry struct {
		tar.Header
		content []byte
	}
	file := func(name string, content []byte) entry {
		return entry{tar.Header{Name: name, Size: int64(len(content))}, content}
	}
	pack := func(entries ...entry) []byte {
		var packed bytes.Buffer
		writer := tar.NewWriter(&packed)
		for _, e := range entries {
			check(writer.WriteHeader(&e.Header))
			must(writer.Write(e.content))
		}
		check(writer.Close())
		return packed.Bytes()
	}
	parent, other := t.TempDir(), must(Open(t.TempDir()))
	other.sql(`INSERT INTO goose_db_version (version_id, is_applied) VALUES (999, true)`)
	check(other.Close())
	dir, good := filepath.Join(parent, "data"), must(os.ReadFile(fixture))
	db, key := file(File, good), file(testKey.File, []byte("secret"))
	must(Restore(dir, bytes.NewReader(pack(db, key)), testKey))
	// The writer refuses to make a sparse entry, so the names of its records are put right afterwards.
	hole := file(File, nil)
	hole.PAXRecords = map[string]string{"GNU.SPARSE.size": "1000000", "GNU.SPARSE.numblocks": "1", "GNU.SPARSE.map": "1000000,0"}
	listing := func() string {
		return fmt.Sprint(must(filepath.Glob(parent+"/*")), must(filepath.Glob(dir+"/*")), string(must(os.ReadFile(filepath.Join(dir, File)))))
	}
	before := listing()

	for name, c := range map[string]struct {
		backup []byte
		words  string
	}{
		"empty":          {nil, "not a whole backup"},
		"text":           {bytes.Repeat([]byte("notes\n"), 200), "not a whole backup"},
		"cut short":      {pack(db, key)[:len(good)/2], "unexpected EOF"},
		"no key":         {pack(db), "not a whole backup"},
		"half a key":     {pack(db, file(testKey.File, []byte("sec"))), "host key is damaged"},
		"empty database": {pack(file(File, nil), key), "damaged"},
		"one page":       {pack(file(File, slices.Concat(good[:len(good)-4096], make([]byte, 4096))), key), "damaged"},
		"half, bare":     {good[:len(good)/2], "damaged"},
		"newer":          {pack(file(File, must(os.ReadFile(other.path))), key), "has format 999"},
		"twice":          {pack(db, db, key), "not a backup"},
		"with a log":     {pack(db, key, file(File+"-wal", nil)), "not a backup"},
		"upwards":        {pack(db, key, file("../../escaped", nil)), "not a backup"},
		"absolute":       {pack(db, key, file(filepath.Join(parent, "escaped"), nil)), "not a backup"},
		"symbolic link":  {pack(db, entry{Header: tar.Header{Name: testKey.File, Typeflag: tar.TypeSymlink, Linkname: "../host_key"}}), "not a backup"},
		"hard link":      {pack(db, entry{Header: tar.Header{Name: testKey.File, Typeflag: tar.TypeLink, Linkname: File}}), "not a backup"},
		"sparse":         {bytes.ReplaceAll(pack(hole, key), []byte("SPARSE"), []byte("sparse")), "not a backup"},
	} {
		t.Run(name, func(t *testing.T) {
			_, err := Restore(dir, bytes.NewReader(c.backup), testKey)
			refused(t, err, c.words)
			equal(t, "unchanged", listing() == before, true)
		})
	}
}
