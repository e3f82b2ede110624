package lobby

import (
	"testing"

	"tictacssh/engine"
)

func TestMisereEndingAndReview(t *testing.T) {
	inWorld(t, func(w *world) {
		ann, _ := start(w.player("Ann"), w.player("Bob"), firstWins, hostFirst, timed, func(o *Options) { o.Variant = engine.Misere.Variant() })
		record := must(ann.History(1)).Items[0]
		w.equal("record", []string{record.Describe(), record.Ending(), record.Result()},
			[]string{"Misere, 3+0", "Bob wins: the opponent made a line.", "lost"})

		start(ann, w.player("Bob"), firstWins, hostFirst)
		record = must(ann.History(1)).Items[0]
		review := must(ann.Review(w.Context(), &record))
		w.equal("review", review.Text, "Review (exact): move 2, a2 by Bob, turned a draw into a loss. Better was b2.")
	})
}

func TestInviteCommands(t *testing.T) {
	inWorld(t, func(w *world) {
		v := must(w.Arrive(w.Context(), Caller{Key: "SHA256:k", Door: Door{Host: "localhost", Port: 2222, Note: "note", LAN: "10.0.0.2"}}))
		w.equal("invite", v.Invite("CODE"), Invite{Command: "ssh -p 2222 join-CODE@localhost", Note: "note", LAN: "ssh -p 2222 join-CODE@10.0.0.2"})
		w.equal("way back", v.Comeback(), "ssh -p 2222 localhost")
	})
}
