package lobby

import (
	"fmt"
	"testing"
	"time"

	"tictacssh/lobby/match"
	"tictacssh/lobby/quota"
	"tictacssh/lobby/refusal"
	"tictacssh/lobby/room"
	"tictacssh/lobby/tournament"
)

// oweAMinute puts the home address as far in debt as a neighbour with all of its sessions could.
func (w *world) oweAMinute() {
	for range 1 + 60*rowsPerSecond/rowBurst {
		w.rows.Bucket(quota.Origin(home)).ReserveN(time.Now(), rowBurst)
	}
}

func TestANeighboursReportsCostNobodyAGame(t *testing.T) {
	inWorld(t, func(w *world) {
		ann, bob := w.player("Ann"), w.player("Bob")
		code := ann.organise(tournament.League)
		bob.enter(Join, code)
		w.oweAMinute()
		answer := make(chan error)
		go func() { answer <- errorOf(bob.Tournament(w.Context(), code)) }()
		check(ann.StartTournament())
		w.refused(<-answer, match.NotNow)
		w.places("playing playing", ann, bob)

		w.refused(errorOf(bob.Tournament(w.Context(), code)), refusal.Limit)
		bob.Leave(room.ByChoice)
		w.places("playing", bob.enter(Join, code))
		w.places("playing", bob.again().enter(Return, ""))
	})
}

func TestVisitsOfEverNewGuestsCountAgainstTheirAddress(t *testing.T) {
	inWorld(t, func(w *world) {
		code := w.stranger("Ann").organise(tournament.Arena)
		for i := range 9 {
			w.guest(fmt.Sprint("Gus", i)).enter(Join, code)
		}
		allowance, eve := w.rows.Bucket(quota.Origin(home)), w.guest("Eve")
		eve.enter(Watch, code).enter(Watch, code)
		w.equal("rows spent", rowBurst-allowance.Tokens(), 10.0)

		w.oweAMinute()
		began := time.Now()
		hal := w.guest("Hal").enter(Join, code)
		w.equal("a connection's first visit", time.Since(began), time.Duration(0))
		hal.enter(Join, code)
		w.equal("its second", time.Since(began).Round(time.Second), time.Minute)
	})
}

func TestRowsAreNotCountedWhereAddressesHaveNoLimits(t *testing.T) {
	inWorld(t, func(w *world) {
		w.limits.PerAddress = false
		w.restart(0)
		gus, began := w.guest("Gus"), time.Now()
		for range 3 {
			check(gus.CountRows(w.Context(), rowBurst))
		}
		w.equal("delay", time.Since(began), time.Duration(0))
	})
}
