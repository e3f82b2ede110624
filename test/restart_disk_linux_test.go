package test

import (
	"os"
	"os/exec"
	"strconv"
	"testing"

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
