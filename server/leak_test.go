package server_test

import (
	"runtime"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"tictacssh/test/rig"
)

// A timer or a list that outlives a session would keep its whole connection, so one client could fill the memory by coming and going.
func TestASessionThatHasEndedIsFreed(t *testing.T) {
	s := rig.Serve(t)
	var freed atomic.Int32
	s.OnFreed(func() { freed.Add(1) })
	player := rig.Open(t, s.Address, rig.Keyed("Tic"), "room lunch --name Tic --clock 3d")
	player.Expect("Room ")
	const times = 12 // of each kind, since Go keeps a few stopped timers, and with them their connections
	visits := slices.Repeat([]string{"room lunch", "menu", "menu --plain", "puzzle"}, times)
	for _, command := range visits {
		login := rig.Keyed("Tac")
		login.Term = "xterm"
		conn, err := login.Dial(s.Address)
		if err != nil {
			t.Fatal(err)
		}
		session, _ := conn.NewSession()
		session.Stdin = strings.NewReader("") // whose end closes the interface, once that has been shown
		if err := login.Start(session, command+" --name Tac"); err != nil {
			t.Fatal(err)
		}
		if err := session.Wait(); err != nil {
			t.Fatalf("%s: %v", command, err)
		}
		_ = conn.Close()
	}
	rig.Eventually(t, "sessions of every kind are freed", func() bool {
		runtime.GC()
		return int(freed.Load()) > len(visits)-times/2
	})
}
