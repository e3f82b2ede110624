package test

import (
	"strings"
	"testing"

	"tictacssh/test/rig"
)

func TestAKeyReturnsToItsSeat(t *testing.T) {
	t.Parallel()
	s := rig.Serve(t)
	ann := contest(t, s.Address, "Ann", onLines, "room ours --first me --game gomoku")
	code := ann.roomCode()
	bob := contest(t, s.Address, "Bob", onLines, "room ours")
	ann.awaitsTurn(true)
	key := rig.Keyed("Bob")
	for i, way := range []struct {
		leave   func(*rig.Session)
		login   rig.Login
		command string
		medium  medium
	}{
		{(*rig.Session).Drop, key.Screen(), "", onScreen},
		{func(s *rig.Session) { s.Type("\x03") }, key.As("join-" + code), "", onLines},
		{func(s *rig.Session) { s.Type("/quit\n") }, key, "room OURS --json", onJSON},
		{func(s *rig.Session) { _ = s.Stdin.Close() }, key, "resume", onLines},
	} {
		column := string(rune('a' + i))
		way.leave(bob.Session)
		ann.Expect("Bob is away")
		ann.moves(column + "1")
		ann.awaitsTurn(false)
		mustPrint(t, printedBy(t, s.Address, rig.Keyed("Cat"), "join "+code, "o15\n"), "You are watching, so")

		bob = &contestant{rig.Open(t, s.Address, way.login, way.command), "Bob", way.medium}
		ann.Expect("Bob is back")
		bob.awaitsTurn(true)
		alternate(bob, ann, column+"2")
	}
	finish(ann, bob, "e1", annsLine)
}

func TestAGuestReturnsWithTheirToken(t *testing.T) {
	t.Parallel()
	s := rig.Serve(t)
	for _, m := range []medium{onScreen, onLines, onJSON} {
		ann := contest(t, s.Address, "Ann", onLines, "new --first them")
		code := ann.roomCode()
		login, options := rig.Login{}, map[medium]string{onJSON: "--json"}[m]
		if m == onScreen {
			login = login.Screen()
		}
		first := rig.Open(t, s.Address, login, "join "+code+" --name Gus "+options)
		token := first.Expect(`(resume-\w+)@`)[1]
		ann.awaitsTurn(false)
		first.Drop()
		ann.Expect("Gus is away")
		mustPrint(t, printedBy(t, s.Address, rig.Login{From: "127.0.0.2"}, "join "+code, "b2\n"), "If you are Gus.*resume command", "You are watching, so")

		gus := &contestant{rig.Open(t, s.Address, login.As(strings.ToLower(token)), options), "Gus", m}
		gus.awaitsTurn(true)
		finish(gus, ann, "1 4 2 5 3", winSight("Gus", 0, " with a line", "line"))
	}
}

func TestAGhostLosesItsSeatAndALiveConnectionDoesNot(t *testing.T) {
	t.Parallel()
	for _, command := range []string{"", "room ours"} {
		t.Run("by "+command, func(t *testing.T) {
			t.Parallel()
			s := rig.Serve(t)
			ghost, cable := rig.OpenOnCable(t, s.Address, rig.Keyed("Ann"), "room ours --first me --name Ann")
			ghost.Expect("Waiting for an opponent")
			bob := contest(t, s.Address, "Bob", onLines, "room ours")
			ghost.Expect("Your turn")
			mustPrint(t, printedBy(t, s.Address, rig.Keyed("Ann"), "", ""), "Menu", "Your move: Classic v Bob")

			cable.Sleep()
			ann := &contestant{rig.Open(t, s.Address, rig.Keyed("Ann"), command), "Ann", onLines}
			ann.awaitsTurn(true)
			ghost.Type("c3\n")
			bob.Expect("Ann is back")
			finish(ann, bob, "1 4 2 9 3", annsLine)
			cable.Wake()
			if status := ghost.Wait(); status == 0 || !strings.Contains(ghost.Stderr(), "went silent") {
				t.Errorf("the ghost ended with %d: %q", status, ghost.Stderr())
			}
		})
	}
}

func TestResumeMovesALiveSeat(t *testing.T) {
	t.Parallel()
	s := rig.Serve(t)
	old, bob, _ := duel(t, s.Address, [2]medium{onLines, onJSON}, "")
	ann := contest(t, s.Address, "Ann", onScreen, "resume")
	old.Expect("seat has moved")
	ann.awaitsTurn(true)
	finish(ann, bob, "1 4 2 5 3", annsLine)
}

func TestAnEndingWaitsForWhoeverMissedIt(t *testing.T) {
	t.Parallel()
	s := rig.Serve(t)
	ann, bob, _ := duel(t, s.Address, [2]medium{onLines, onLines}, "")
	alternate(ann, bob, "1 4 2 5")
	bob.Drop()
	ann.Expect("Bob is away")
	ann.moves("3")
	ann.sees(annsLine)
	mustPrint(t, printedBy(t, s.Address, rig.Keyed("Bob"), "", ""), "1 X X X", "Ann wins")
	mustPrint(t, printedBy(t, s.Address, rig.Keyed("Bob"), "", ""), "Menu")
}

func TestAGuestReturnsByRepeatingTheInvite(t *testing.T) {
	t.Parallel()
	s := rig.Serve(t)
	ann := contest(t, s.Address, "Ann", onLines, "new --first them")
	invited := rig.Login{}.As("join-" + ann.roomCode())
	ghost, cable := rig.OpenOnCable(t, s.Address, invited, "--name Gus")
	token := ghost.Expect(`(resume-\w+)@`)[1]
	ann.awaitsTurn(false)
	mustPrint(t, printedBy(t, s.Address, invited, "", "b2\n"), "You are watching, so")

	cable.Sleep()
	gus := &contestant{rig.Open(t, s.Address, invited.Screen(), ""), "Gus", onScreen}
	gus.awaitsTurn(true)
	alternate(gus, ann, "1 4")
	gus.Drop()
	cable.Wake()
	ann.Expect("Gus is away")
	mustPrint(t, printedBy(t, s.Address, invited, "--name Eve", "b2\n"), "You are watching, so")
	mustPrint(t, printedBy(t, s.Address, invited, "", ""), "Your turn, Gus", `come back to your game: ssh -p \d+ join-`)
	gus = &contestant{rig.Open(t, s.Address, rig.Login{}.As(token), ""), "Gus", onLines}
	gus.awaitsTurn(true)
	finish(gus, ann, "2 5 3", winSight("Gus", 0, " with a line", "line"))
}

func TestAGuestWhoRepeatsARoomsNameIsNotTheirOwnOpponent(t *testing.T) {
	t.Parallel()
	s := rig.Serve(t)
	printedBy(t, s.Address, rig.Login{}.As("gus"), "room lunch --first me", "Gus\n")
	gus := rig.Open(t, s.Address, rig.Login{}.As("gus"), "room lunch")
	gus.Expect("Waiting for an opponent")
	rig.Open(t, s.Address, rig.Login{}.As("hal"), "room lunch --name Hal")
	gus.Expect(`Gus is X\. Hal is O`)
}
