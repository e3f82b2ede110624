package lobby

import (
	"fmt"
	"net/netip"
	"testing"
	"time"

	"tictacssh/lobby/account"
	"tictacssh/lobby/refusal"
)

func TestSanctionsLastAcrossARestart(t *testing.T) {
	inWorld(t, func(w *world) {
		far := account.Caller{Address: netip.MustParseAddr("2001:db8::1")}
		ann, bob, gus := w.player("Ann"), w.player("Bob"), must(w.arrive(far))
		check(gus.Use("Gus", ""))
		must(w.Impose(account.Ban, "ann", time.Now().Add(time.Hour), "spam"))
		must(w.Impose(account.Mute, "Bob", time.Time{}, ""))
		must(w.Impose(account.Ban, "198.51.100.0/24", time.Time{}, ""))
		w.equal("a guest's ban", must(w.Impose(account.Ban, "Gus", time.Time{}, "")), []string{"2001:db8::/64"})
		w.refused(errorOf(w.Impose(account.Ban, "Nobody", time.Time{}, "")), refusal.UnknownCode)
		w.equal("hung up", []bool{ann.hungUp.Load(), bob.hungUp.Load(), gus.hungUp.Load()}, []bool{true, false, true})

		w.restart(time.Minute)
		for _, caller := range []account.Caller{key("Ann"), far, {Address: netip.MustParseAddr("::ffff:198.51.100.7")}} {
			w.refused(errorOf(w.arrive(caller)), refusal.Forbidden)
			caller.Admin = true
			must(w.arrive(caller))
		}
		bob = bob.again().enter(Open, "")
		w.refused(bob.Say("hello"), refusal.Forbidden)
		must(w.Lift(account.Mute, "SHA256:Bob"))
		check(bob.Say("hello"))
		wait(time.Hour)
		must(w.arrive(key("Ann")))
		w.equal("in force", len(w.Sanctions()), 2)
	})
}

func TestKickRenameAndAnnounce(t *testing.T) {
	inWorld(t, func(w *world) {
		ann, gus := start(w.player("Ann"), w.guest("Gus"), "", hostFirst)
		newcomer := must(w.arrive(key("new")))
		w.refused(errorOf(w.Kick("")), refusal.UnknownCode)
		check(newcomer.Use("Rude", ""))
		w.refused(w.Rename("Gus", "ann"), refusal.NameTaken)
		for from, to := range map[string]string{"ann": "Anna", "Gus": "Guy", fmt.Sprint("@", w.Who()[2].Number): "Nice"} {
			check(w.Rename(from, to))
		}
		w.equal("names", []string{gus.view().Opponent().Name, ann.view().Opponent().Name, newcomer.Profile().Name}, []string{"Anna", "Guy", "Nice"})
		w.equal("told", w.Announce("back\x1b[2J soon"), 3)
		newcomer.hears("Announcement: back soon")
		w.equal("kicked", must(w.Kick("anna")), 1)
		w.places("menu playing", ann, ann.again().enter(Return, ""))
	})
}
