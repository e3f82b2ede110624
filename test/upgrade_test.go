package test

import (
	"os"
	"path/filepath"
	"testing"

	"tictacssh/lobby/store"
	"tictacssh/test/rig"
)

// serveFormat1 starts on a database that the first release wrote while its games were in play. The file must never be made anew.
func serveFormat1(t *testing.T) *rig.Server {
	t.Helper()
	data := t.TempDir()
	saved, err := os.ReadFile("testdata/format-1.db")
	if err != nil {
		t.Fatal(err)
	}
	saveFile(t, filepath.Join(data, store.File), string(saved))
	return rig.ServeFrom(t, data, withAdministrator(t))
}

func TestGamesOfFormat1PlayOn(t *testing.T) {
	t.Parallel()
	address := serveFormat1(t).Address
	ann := contest(t, address, "Ann", onLines, "")
	gus := &contestant{rig.Open(t, address, rig.Login{}.As("resume-6FYN3QNPCWPC6ENNGE"), ""), "Gus", onLines}
	gus.awaitsTurn(true)
	finish(gus, ann, "5 3", annsLine)

	mustPrint(t, printedBy(t, address, rig.Keyed("Bob"), "room LUNCH --name Bob", "b2\n"), "Room KYHYGR6E", "Cat is O", "Bob plays b2")
	mustPrint(t, printedBy(t, address, rig.Keyed("Fay"), "", "b1\n"), `Computer \(hard\) plays c1`)
	mustPrint(t, printedBy(t, address, rig.Keyed("Dan"), "quick", ""), `Classic, 1\+2, rated`, "Eve is", "first move must come within")
}

func TestSanctionsOfFormat1Hold(t *testing.T) {
	t.Parallel()
	address := serveFormat1(t).Address
	for _, login := range []rig.Login{rig.Keyed("Spam"), rig.Keyed("Spam's laptop"), {From: "127.0.0.9"}} {
		commandRefused(t, address, login, "whoami", "banned")
	}
	mustPrint(t, printedBy(t, address, rig.Keyed("Loud"), "", "forget\n"), "erased")
	mustPrint(t, printedBy(t, address, rig.Keyed("Loud"), "local --name Quiet", "/say hello\n"), "muted you")
	commandPrints(t, address, administrator, "admin unban Spam", "SHA256:.*, SHA256:.* is lifted")
	commandPrints(t, address, rig.Keyed("Spam's laptop"), "whoami", "You are Spam")
}
