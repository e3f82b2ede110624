package test

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"tictacssh/lobby/store"
	"tictacssh/test/rig"
)

func TestAFailingDiskRefusesTheMoveAndPlayGoesOn(t *testing.T) {
	t.Parallel()
	need(t, "prlimit")
	data := t.TempDir()
	process := serveBinaryFrom(t, data)
	// With a limit of 0 the kernel fails every write to a file.
	limitFiles := func(size string) {
		if output, err := exec.Command("prlimit", "--pid", strconv.Itoa(process.Cmd.Process.Pid), "--fsize="+size+":").CombinedOutput(); err != nil {
			t.Fatalf("prlimit: %v\n%s", err, output)
		}
	}
	ann, bob, _ := duel(t, process.Address, [2]medium{onLines, onJSON}, "--clock 5+0")
	alternate(ann, bob, "1 4")
	for _, move := range []string{"2", "3"} { // the second ends the game
		limitFiles("0")
		ann.moves("9")
		ann.Expect("cannot write to its disk")
		if state := nextJSON(t, bob.Session, `"paused":true`); len(state.Moves)%2 != 0 {
			t.Fatalf("a refused move was shown: %+v", state)
		}
		ann.moves(move)
		ann.Expect("cannot write to its disk")
		_, stderr, _ := rig.Run(t, process.Address, rig.Keyed("Cat"), "new --name Cat", "")
		mustPrint(t, stderr, "cannot write to its disk")

		limitFiles("unlimited")
		ann.Expect(`can save again[\s\S]*Your turn`)
		bob.awaitsTurn(false)
		if move == "2" {
			alternate(ann, bob, "2 5")
		}
	}
	finish(ann, bob, "3", annsLine)
	_ = process.Stop(os.Kill)
	history := printedBy(t, serveBinaryFrom(t, data).Address, rig.Keyed("Ann"), "history --json", "")
	mustPrint(t, history, `^[^\n]*"moves":\["a1","a2","b1","b2","c1"\],"winner":0[^\n]*\n$`)
}

func TestAFailedSyncFailsTheHealthCheckUntilOneWorks(t *testing.T) {
	t.Parallel()
	need(t, "strace")
	p := launchWith(t, nil, "--listen", "127.0.0.1:0", "--data", t.TempDir(), "--metrics", "127.0.0.1:0")
	monitor := "http://" + awaitLog(t, p, `serving metrics" address=(\S+)`)[1]
	ann, bob, _ := duel(t, p.Address, [2]medium{onLines, onLines}, "")
	tracer := exec.Command("strace", "--follow-forks", "--output=/dev/null", "--trace="+rig.Syncs, "--inject="+rig.Syncs+":error=EIO",
		"--attach="+strconv.Itoa(p.Cmd.Process.Pid))
	said, err := tracer.StderrPipe()
	mustNotFail(t, errors.Join(err, tracer.Start()))
	detach := func() { _, _ = tracer.Process.Signal(syscall.SIGTERM), tracer.Wait() }
	t.Cleanup(detach)
	if first, _ := bufio.NewReader(said).ReadString('\n'); !strings.Contains(first, "attached") {
		t.Skip("skipped: ", first)
	}

	alternate(ann, bob, "1 4")
	awaitLog(t, p, "ERROR.*cannot sync.*input/output error")
	awaitLog(t, p, "failures=4")
	wantMatch(t, fetchPage(t, monitor+"/healthz"), "^503.*\ncannot sync")
	wantMatch(t, fetchPage(t, monitor+"/metrics"), `tictacssh_storage_faults_total [1-9]`)
	detach()
	rig.Eventually(t, "the server is healthy with no further move", func() bool { return strings.HasPrefix(fetchPage(t, monitor+"/healthz"), "200") })
	finish(ann, bob, "2 5 3", annsLine)
}

// onSmallDisk returns a server's command, with a copy of a data folder on a disk of 1 MB that some shell commands have spoilt.
// The disk is at $1, and exists only in the command's own mount namespace.
func onSmallDisk(t *testing.T, from, spoil string) *exec.Cmd {
	t.Helper()
	need(t, "unshare", "mount")
	const mount = `mount -t tmpfs -o size=1m none "$1"`
	shell := func(script string) *exec.Cmd {
		ctx, cancel := context.WithTimeout(t.Context(), 2*rig.Patience)
		t.Cleanup(cancel)
		return exec.CommandContext(ctx, "unshare", "--map-root-user", "--mount", "sh", "-c", script, "sh", t.TempDir(), from, binary(t))
	}
	if output, err := shell(mount).CombinedOutput(); err != nil {
		t.Skipf("skipped: cannot mount a small disk: %s", output)
	}
	return shell(mount + ` && cp -r "$2/." "$1" || exit; ` + spoil + `; exec "$3" --listen 127.0.0.1:0 --data "$1" --max-per-ip 0`)
}

func TestAFullOrReadOnlyDiskAtTheStartIsNotCalledDamage(t *testing.T) {
	t.Parallel()
	fresh, stopped, killed, old := t.TempDir(), t.TempDir(), t.TempDir(), t.TempDir()
	mustNotFail(t, serveBinaryFrom(t, stopped).Stop(syscall.SIGTERM))
	_ = serveBinaryFrom(t, killed).Stop(os.Kill)
	operatorSays(t, 0, "Restored", "restore", "../lobby/store/testdata/format-1.db", "--data", old)
	for _, c := range []struct {
		cause, spoil string
		folders      []string
	}{
		{"no space left on device", `cat /dev/zero >"$1/filler" 2>/dev/null`, []string{fresh, stopped, old}},
		{"read-only file system", `mount -o remount,ro,bind "$1"`, []string{fresh, stopped, old, killed}},
	} {
		for _, from := range c.folders {
			cmd := onSmallDisk(t, from, c.spoil)
			output, _ := cmd.CombinedOutput()
			wantMatch(t, string(output), "^tictacssh: error: cannot write to the data folder [^\n]*"+c.cause+"\n$")
			if status := cmd.ProcessState.ExitCode(); status != 1 {
				t.Errorf("status %d:\n%s", status, output)
			}
		}
	}
}

func TestALogThatFillsTheDiskStartsOver(t *testing.T) {
	t.Parallel()
	p, err := rig.Launch(onSmallDisk(t, t.TempDir(), ":"))
	mustNotFail(t, err)
	t.Cleanup(func() { _ = p.Stop(os.Kill) })
	visits := 0
	stored := func() bool {
		visits++
		name := fmt.Sprint("Player", visits)
		_, _, status := rig.Run(t, p.Address, rig.Keyed(name), "name "+name, "")
		return status == 0
	}
	rig.Eventually(t, "the disk is full", func() bool { return !stored() })
	awaitLog(t, p, "disk is full")
	rig.Eventually(t, "the log has started over", stored)
}

// serveSlowly makes a small database take as long to check as a large one: its filler alone takes three seconds.
func serveSlowly(t *testing.T, data string) *rig.Process {
	t.Helper()
	words := slices.Concat(rig.Slowed("pread64", 10*time.Millisecond), []string{binary(t), "--listen", "127.0.0.1:0", "--data", data})
	p, err := rig.Launch(exec.Command(words[0], words[1:]...))
	mustNotFail(t, err)
	t.Cleanup(func() { _ = p.Stop(os.Kill) })
	return p
}

func folderWithFiller(t *testing.T) string {
	t.Helper()
	need(t, "strace")
	s := rig.Serve(t)
	s.Stop()
	editDatabase(t, s.Data, `CREATE TABLE filler AS SELECT zeroblob(300 * 4096)`)
	return s.Data
}

func TestTheFirstStartOnALargeBackupSucceeds(t *testing.T) {
	t.Parallel()
	file, restored := filepath.Join(t.TempDir(), "backup.tar"), t.TempDir()
	operatorSays(t, 0, "^Saved", "backup", file, "--data", folderWithFiller(t))
	mustNotFail(t, exec.Command("tar", "-xf", file, "-C", restored).Run())
	printedBy(t, serveSlowly(t, restored).Address, rig.Keyed("Ann"), "name Ann", "")
}

func TestDamageFoundAfterTheStartStopsTheServer(t *testing.T) {
	t.Parallel()
	data := folderWithFiller(t)
	// This leaves a page that nothing leads to, which the check finds last of all.
	editDatabase(t, data, `CREATE TABLE lost (x); PRAGMA writable_schema = on; DELETE FROM sqlite_schema WHERE name = 'lost'`)
	p := serveSlowly(t, data)
	awaitLog(t, p, `(?s)msg=listening.*msg=stopped.*`+store.File+` is damaged.*restore a backup`)
	if _ = p.Stop(syscall.Signal(0)); p.Cmd.ProcessState.ExitCode() != 78 {
		t.Errorf("%v:\n%s", p.Cmd.ProcessState, p.Log())
	}
}
