//go:build unix

package test

import (
	"bytes"
	"database/sql"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"syscall"
	"testing"

	"tictacssh/keys"
	"tictacssh/lobby/store"
	"tictacssh/test/rig"
)

func mustNotFail(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// editDatabase runs SQL on a data folder's database.
func editDatabase(t *testing.T, data, query string) {
	t.Helper()
	db, err := sql.Open("sqlite", filepath.Join(data, store.File)+"?_busy_timeout=5000")
	mustNotFail(t, err)
	defer db.Close()
	_, err = db.Exec(query)
	mustNotFail(t, err)
}

// folderHolds reports whether any file in a folder has one of some texts, in any case.
func folderHolds(data string, texts ...string) bool {
	paths, _ := filepath.Glob(filepath.Join(data, "*")) // the pattern is valid
	for _, path := range paths {
		content, _ := os.ReadFile(path) // a journal may have gone
		for _, text := range texts {
			if bytes.Contains(bytes.ToLower(content), bytes.ToLower([]byte(text))) {
				return true
			}
		}
	}
	return false
}

func TestAForgottenPlayerIsInNoFile(t *testing.T) {
	t.Parallel()
	for _, killed := range []bool{false, true} {
		data, login := t.TempDir(), rig.Keyed("Zebedee")
		process := serveBinaryFrom(t, data)
		host := contest(t, process.Address, "Zebedee", onLines, "new --first me")
		guest := contest(t, process.Address, "Bob", onLines, "join "+host.roomCode())
		host.awaitsTurn(true)
		alternate(host, guest, "1 4 2")
		contest(t, process.Address, "Zebedee", onLines, "local").Expect("turn")
		contest(t, process.Address, "Zebedee", onLines, "new").roomCode()
		fingerprint := wantMatch(t, printedBy(t, process.Address, login, "whoami", ""), `SHA256:[\w+/]+`)[0]
		if !folderHolds(data, "Zebedee") || !folderHolds(data, fingerprint) {
			t.Fatal("the player was never stored")
		}

		printedBy(t, process.Address, login, "forget", "")
		if killed {
			_ = process.Stop(os.Kill)
			serveBinaryFrom(t, data)
		}
		rig.Eventually(t, "no file holds the player", func() bool { return !folderHolds(data, "Zebedee", fingerprint) })
	}
}

func TestAnUnreadableRoomFailsTheBackupButNotTheStart(t *testing.T) {
	t.Parallel()
	data, file := t.TempDir(), filepath.Join(t.TempDir(), "backup.tar")
	process := serveBinaryFrom(t, data)
	ann, bob, _ := duel(t, process.Address, [2]medium{onLines, onLines}, "")
	alternate(ann, bob, "1 4 2")
	mustNotFail(t, process.Stop(syscall.SIGTERM))
	editDatabase(t, data, `INSERT INTO rooms (code, since, hosted, state) VALUES ('BROKEN', 0, false, '{"seats":')`)
	operatorSays(t, 1, "nothing was saved.*room BROKEN cannot be read", "backup", file, "--data", data)

	process = serveBinaryFrom(t, data)
	wantMatch(t, process.Log(), "ERROR.*set aside.*room=BROKEN")
	contest(t, process.Address, "Bob", onLines, "resume").awaitsTurn(true)
	operatorSays(t, 0, "^Saved", "backup", file, "--data", data)
}

func TestATruncatedHostKeyKeepsTheEarlierBackup(t *testing.T) {
	t.Parallel()
	data, file := rig.Serve(t).Data, filepath.Join(t.TempDir(), "backup.tar")
	operatorSays(t, 0, "^Saved", "backup", file, "--data", data)
	mustNotFail(t, os.Truncate(filepath.Join(data, keys.HostKeyFile), 200))
	operatorSays(t, 78, "nothing was saved.*host key", "backup", file, "--data", data)
	operatorSays(t, 0, "^Restored", "restore", file, "--data", filepath.Join(t.TempDir(), "new"))
}

func TestRestoreFromStandardInputIntoTheServicesFolder(t *testing.T) {
	t.Parallel()
	data, err := os.MkdirTemp("", "tictacssh-data-") //nolint:usetesting // another user cannot reach into t.TempDir
	mustNotFail(t, err)
	t.Cleanup(func() { _ = os.RemoveAll(data) })
	s, file := rig.ServeFrom(t, data), filepath.Join(t.TempDir(), "backup.tar")
	printedBy(t, s.Address, rig.Keyed("Ann"), "name Ann", "")
	operatorSays(t, 0, "^Saved", "backup", file, "--data", data)
	printedBy(t, s.Address, rig.Keyed("Ann"), "name Later", "")
	operatorSays(t, 1, "another tictacssh server.*stop it", "restore", file, "--data", data)
	s.Stop()

	owner := os.Geteuid()
	eachFile := func(visit func(path string) error) {
		mustNotFail(t, filepath.WalkDir(data, func(path string, _ fs.DirEntry, _ error) error { return visit(path) }))
	}
	if owner == 0 {
		owner = 65532
		eachFile(func(path string) error { return os.Chown(path, owner, owner) })
	}
	backup, err := os.ReadFile(file)
	mustNotFail(t, err)
	restore := exec.Command(binary(t), "restore", "-", "--data", data)
	restore.Stdin = bytes.NewReader(backup)
	output, _ := restore.CombinedOutput()
	kept := wantMatch(t, string(output), `earlier data is in (\S+)\. .*\nRestored`)[1]
	eachFile(func(path string) error {
		info, err := os.Stat(path)
		if err == nil && (int(info.Sys().(*syscall.Stat_t).Uid) != owner || info.Mode().Perm()&0o077 != 0) {
			t.Errorf("%s is not private to user %d", path, owner)
		}
		return err
	})
	commandPrints(t, rig.ServeFrom(t, data).Address, rig.Keyed("Ann"), "whoami", "Ann")
	commandPrints(t, rig.ServeFrom(t, kept).Address, rig.Keyed("Ann"), "whoami", "Later")
}
