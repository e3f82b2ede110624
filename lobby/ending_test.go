package lobby

import (
	"testing"

	"tictacssh/engine"
	"tictacssh/lobby/match"
	"tictacssh/lobby/room"
	"tictacssh/lobby/wording"
)

func TestMisereEndingAndReview(t *testing.T) {
	inWorld(t, func(w *world) {
		ann, _ := start(w.player("Ann"), w.player("Bob"), firstWins, hostFirst, timed, func(o *Options) { o.Variant = engine.Misere.Variant() })
		record := must(ann.history(1)).Items[0]
		w.equal("record", []string{wording.Terms(record.Terms, record.Rated), wording.PastEnding(&record), wording.Result(&record)},
			[]string{"Misere, 3+0", "Bob wins: the opponent made a line.", "lost"})

		start(ann, w.player("Bob"), firstWins, hostFirst)
		record = must(ann.history(1)).Items[0]
		review := wording.Review(&record, must(ann.Review(w.Context(), &record, nil)))
		w.equal("review", review, "Review (exact): move 2, a2 by Bob, turned a draw into a loss. Better was b2.")
	})
}

func TestGameBetweenAbsentAccountsReportsItsEndingOnce(t *testing.T) {
	inWorld(t, func(w *world) {
		ann, bob := w.player("Ann"), w.player("Bob")
		spec := room.Spec{Host: room.SeatFor(ann.Profile()), Guest: room.SeatFor(bob.Profile()), First: room.Me}
		spec.Terms = match.Terms{Variant: engine.Classic.Variant(), Policy: match.Policy{NoShow: match.NoShowLoses}}
		ann.Depart()
		bob.Depart()
		r := must(w.open(new(listing), spec, nil))
		w.equal("Ann's turn", w.player("Ann").Games()[0].YourTurn(), true)
		wait(match.NoShowAfter)
		w.places("over over", w.player("Ann").enter(Return, ""), w.player("Bob").enter(Return, ""))
		wait(2 * room.EmptyRoomLasts)
		w.equal("ending", wording.Ending(r.Scene()), "Bob wins: the opponent never moved.")
		w.equal("endings reported", w.Stats().Games, uint64(1))
		w.equal("history", len(must(ann.history(1)).Items), 1)
	})
}

func TestGameStartsFromAPositionAndKeepsItOverARestart(t *testing.T) {
	inWorld(t, func(w *world) {
		ann, bob := w.player("Ann"), w.player("Bob")
		must(w.open(new(listing), room.Spec{
			Terms: match.Terms{Variant: engine.Classic.Variant()}, Moves: []engine.Move{0, 3, 1},
			Host: room.SeatFor(ann.Profile()), Guest: room.SeatFor(bob.Profile()), First: room.Me,
		}, nil))
		w.restart(0)
		ann, bob = ann.again().enter(Return, ""), bob.again().enter(Return, "")
		w.refused(ann.Do(match.Undo), match.NotNow)
		play(ann, bob, "b2 c1")
		w.equal("ending", wording.Ending(bob.view().Scene), "Ann wins with a line.")
	})
}
