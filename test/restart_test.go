package test

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"tictacssh/keys"
	"tictacssh/test/rig"
)

// serveBinaryFrom runs the real binary on a data folder, with no limits per address, until the test ends.
func serveBinaryFrom(t *testing.T, data string) *rig.Process {
	t.Helper()
	process, err := rig.Launch(exec.Command(binary(t), "--listen", "127.0.0.1:0", "--data", data, "--max-per-ip", "0", "--max-sessions", "1000"))
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = process.Stop(os.Kill) })
	return process
}

func TestPlayersAreToldOfAStopAndReturnAfterIt(t *testing.T) {
	t.Parallel()
	data := t.TempDir()
	process := serveBinaryFrom(t, data)
	invite := contest(t, process.Address, "Cat", onJSON, "new")
	waiting := invite.roomCode()
	ann := contest(t, process.Address, "Ann", onScreen, "new --first me --clock 5+0")
	gus := &contestant{rig.Open(t, process.Address, rig.Login{}, "join "+ann.roomCode()+" --name Gus"), "Gus", onLines}
	token := gus.Expect(`resume-\w+`)[0]
	ann.awaitsTurn(true)
	alternate(ann, gus, "1 4 2")

	if err := process.Stop(syscall.SIGTERM); err != nil {
		t.Fatalf("%v\n%s", err, process.Log())
	}
	for c, wayBack := range map[*contestant]string{ann: "", invite: "", gus: token + "@"} {
		c.Wait()
		mustPrint(t, c.Stderr(), "server is stopping", `ssh -p \d+ `+wayBack+`localhost`)
	}
	invite.Expect(`"code":"disconnected"`)

	address := serveBinaryFrom(t, data).Address
	ann = &contestant{rig.Open(t, address, rig.Keyed("Ann"), "--json"), "Ann", onJSON}
	if state := nextJSON(t, ann.Session, "state"); !state.Paused || strings.Join(state.Moves, " ") != "a1 a2 b1" {
		t.Errorf("alone after the restart: %+v", state)
	}
	gus.Session = rig.Open(t, address, rig.Login{}.As(token), "")
	gus.awaitsTurn(true)
	if state := nextJSON(t, ann.Session, "state"); state.Paused {
		t.Errorf("still paused with both back: %+v", state)
	}
	finish(gus, ann, "5 3", annsLine)
	mustPrint(t, printedBy(t, address, rig.Keyed("Bob").As("join-"+waiting), "", "Bob\n"), "Cat is [XO], provisionally rated 1500, away")
}

func TestABackupTakenWhileServingIsPlayedOn(t *testing.T) {
	t.Parallel()
	original := rig.Serve(t)
	winner, _, id := ratedWin(t, original.Address)
	ann, bob, _ := duel(t, original.Address, [2]medium{onLines, onLines}, "")
	alternate(ann, bob, "1 4 2")

	file, restored := filepath.Join(t.TempDir(), "backup.tar"), t.TempDir()
	for _, command := range [][]string{{binary(t), "backup", file, "--data", original.Data}, {binary(t), "restore", file, "--data", restored}} {
		if output, err := exec.Command(command[0], command[1:]...).CombinedOutput(); err != nil {
			t.Fatalf("%q: %v\n%s", command, err, output)
		}
	}
	alternate(bob, ann, "5") // the original plays on, and the copy must not know

	address := rig.ServeFrom(t, restored).Address
	ann, bob = contest(t, address, "Ann", onLines, "resume"), contest(t, address, "Bob", onScreen, "resume")
	ann.awaitsTurn(false)
	bob.awaitsTurn(true)
	finish(bob, ann, "5 3", annsLine)
	mustPrint(t, printedBy(t, address, rig.Keyed(winner), "history", ""), id+`.*won \+162`)
	var hostKeys [2]string
	for i, dir := range []string{original.Data, restored} {
		key, err := keys.HostKey(dir)
		if err != nil {
			t.Fatal(err)
		}
		hostKeys[i] = keys.Fingerprint(key.PublicKey())
	}
	if hostKeys[0] != hostKeys[1] {
		t.Errorf("the host key changed: %q", hostKeys)
	}
}
