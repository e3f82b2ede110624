package test

import (
	"fmt"
	"testing"

	"tictacssh/server"
	"tictacssh/test/rig"
)

// crowd opens sessions until one is refused as full, and returns how many got in.
func crowd(t *testing.T, s *rig.Server, login func(i int) rig.Login) int {
	t.Helper()
	for i := range 100 {
		sessions, refused := metricOf(t, s, "sessions"), metricOf(t, s, `refused_total{stage="session"}`)
		session := rig.Open(t, s.Address, login(i), "menu")
		rig.Eventually(t, "the session is let in or refused", func() bool {
			return metricOf(t, s, "sessions") > sessions || metricOf(t, s, `refused_total{stage="session"}`) > refused
		})
		if metricOf(t, s, "sessions") == sessions {
			endedWith(t, session, "The server is full")
			return i
		}
	}
	t.Fatal("nobody was refused")
	return 0
}

func TestNobodyCanUseUpTheReserveOfAFullServer(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct {
		command         string
		keys, addresses int
		admitted        int
	}{
		"one key with an invite":               {"new", 1, 40, 1},
		"fresh keys with invites":              {"new", 40, 40, 16},
		"fresh keys against the computer":      {"bot easy", 40, 40, 16},
		"fresh keys at the players' address":   {"new", 40, 0, 2},
		"one key with a game against a person": {"", 1, 40, 1},
		"eight addresses with many such games": {"", 40, 8, 16},
		"one address with many such games":     {"", 40, 1, 4},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			s := rig.Serve(t, withAdministrator(t), func(c *server.Config) { c.MaxSessions = 2 })
			hog := func(i int) rig.Login {
				login := rig.Keyed(fmt.Sprint("hog", i%c.keys))
				if c.addresses > 0 {
					login.From = fmt.Sprint("127.0.1.", 1+i%c.addresses)
				}
				return login
			}
			leave := func(pair linePair) {
				pair.host.Drop()
				pair.guest.Drop()
				awaitMetric(t, s, "sessions", 0)
			}
			for i := range c.keys {
				if c.command == "" {
					leave(seatLinePair(t, s.Address, hog(i), rig.Login{}, fmt.Sprint("Hog", i), "Partner"))
					continue
				}
				session := rig.Open(t, s.Address, hog(i), fmt.Sprint(c.command, " --first me --name Hog", i))
				session.Expect("Room ")
				session.Drop()
				awaitMetric(t, s, "sessions", 0)
			}
			leave(seatLinePair(t, s.Address, rig.Keyed("ann"), rig.Keyed("bob"), "Ann", "Bob"))
			seatTicAndTac(t, s.Address)

			if admitted := crowd(t, s, hog); admitted != c.admitted {
				t.Errorf("%d sessions got into the reserve, not %d", admitted, c.admitted)
			}
			commandPrints(t, s.Address, administrator, "admin stats", `max_sessions +2`)
			linePair{host: rig.Open(t, s.Address, rig.Keyed("ann"), ""), guest: rig.Open(t, s.Address, rig.Keyed("bob"), "")}.playOut()
		})
	}
}

func TestAdministratorGetsInFromACrowdedAddress(t *testing.T) {
	t.Parallel()
	s := rig.Serve(t, withAdministrator(t), func(c *server.Config) { c.MaxSessions, c.MaxPerIP = 2, 2 })
	seatTicAndTac(t, s.Address)
	commandPrints(t, s.Address, administrator, "admin who", "Tic")
	awaitMetric(t, s, "sessions", 2)
	commandRefused(t, s.Address, rig.Login{}, "", "Your address has 2 connections")
}

func TestDroppedPlayerTakesThePlaceOfTheirGhost(t *testing.T) {
	t.Parallel()
	for name, login := range map[string]rig.Login{"with a key": rig.Keyed("tic"), "as a guest": {}} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			s := rig.Serve(t, func(c *server.Config) { c.MaxSessions, c.MaxPerIP = 2, 2 })
			ghost, cable := rig.OpenOnCable(t, s.Address, login, "room ours --first me --name Tic")
			if login.Key == nil {
				login.User = ghost.Expect(`(resume-\w+)@`)[1]
			}
			ghost.Expect("Waiting for an opponent")
			tac := rig.Open(t, s.Address, rig.Keyed("tac"), "room ours --name Tac")
			ghost.Expect("Your turn")
			commandRefused(t, s.Address, login, "", "Your address has 2 connections") // a session that answers keeps its place

			cable.Sleep()
			linePair{host: rig.Open(t, s.Address, login, ""), guest: tac}.playOut()
			awaitMetric(t, s, "sessions", 2)
		})
	}
}
