package lobby

import (
	"fmt"
	"strings"
	"sync"
	"testing"
	"time"

	"tictacssh/lobby/account"
	"tictacssh/lobby/match"
	"tictacssh/lobby/refusal"
	"tictacssh/lobby/store"
	"tictacssh/lobby/wording"
)

func TestFirstVisitStoresNothingAndKeepsItsWelcome(t *testing.T) {
	inWorld(t, func(w *world) {
		w.player("taken")
		for login, offered := range map[string]bool{"mary": true, "Taken": false, "root": false, "plain": false, "a\x1b": false} {
			c := must(w.arrive(nicknamed(login))).enter(Return, "")
			w.equal("offering "+login, c.SuggestName() == login, offered)
			w.equal("profile", c.Profile(), account.Profile{})
		}
		first, second := must(w.arrive(key("new"))), must(w.arrive(key("new")))
		second.enter(Join, first.enter(Open, "").view().Code)
		w.equal("both connections are one player", second.Profile(), first.Profile())
	})
}

func TestKeyKeepsItsProfile(t *testing.T) {
	inWorld(t, func(w *world) {
		ann, bob := start(w.player("Ann"), w.player("Bob"), "", hostFirst)
		check(ann.Keep(new("Tomas"), new("t")))
		check(ann.Switch(account.ASCII, true))
		w.equal("seat", bob.view().Opponent().Name, "Tomas")
		for _, fake := range []string{"TOMAS", "Ｔomas", "\u0422\u043e\u043c\u0430\u0455"} {
			w.refused(bob.Keep(new(fake), nil), refusal.NameTaken)
			w.refused(w.guest("Gus").Use(fake, ""), refusal.NameTaken)
		}
		check(ann.Use("Passing", "P"))
		w.restart(0)
		profile := ann.again().Profile()
		w.equal("profile", []any{profile.Name, profile.Mark, profile.Settings}, []any{"Tomas", "T", account.Settings{ASCII: true}})
	})
}

func TestLink(t *testing.T) {
	inWorld(t, func(w *world) {
		ann, laptop, busy, ctx := w.player("Ann"), w.player("Laptop"), w.player("Busy").enter(Open, ""), w.Context()
		idle := w.player("Laptop")
		w.refused(errorOf(w.guest("Gus").OfferLink()), refusal.NeedsKey)
		replaced, expired := must(ann.OfferLink()), must(ann.OfferLink())
		w.refused(laptop.Link(ctx, replaced), refusal.UnknownCode)
		wait(account.LinkLasts + time.Second)
		w.refused(laptop.Link(ctx, expired), refusal.UnknownCode)

		code := must(ann.OfferLink())
		w.refused(ann.Link(ctx, code), match.NotNow)
		w.refused(busy.Link(ctx, code), match.NotNow)
		w.refused(w.guest("Gus").Link(ctx, code), refusal.NeedsKey)
		check(laptop.Link(ctx, strings.ToLower(code)))
		w.equal("linked", []any{laptop.again().Profile().Name, idle.hungUp.Load()}, []any{"Ann", true})
		w.refused(must(w.arrive(key("third"))).Link(ctx, code), refusal.UnknownCode)

		for keys := 2; keys < account.MaxKeys; keys++ {
			check(must(w.arrive(key(fmt.Sprint(keys)))).Link(ctx, must(ann.OfferLink())))
		}
		code = must(ann.OfferLink())
		w.refused(must(w.arrive(key("extra"))).Link(ctx, code), refusal.Limit)

		check(ann.Forget())
		w.player("Ann")
		w.refused(must(w.arrive(key("extra"))).Link(ctx, code), refusal.UnknownCode)
	})
}

func TestForgetResignsAndErases(t *testing.T) {
	inWorld(t, func(w *world) {
		ann, other, bob := w.player("Ann"), w.player("Ann"), w.player("Bob")
		ann.enter(Open, "").enter(Local, "").enter(Computer, "")
		start(other, bob, "a1 a2")
		check(ann.Forget())
		w.refused(ann.Forget(), refusal.NeedsKey)
		w.refused(other.try(Open, ""), refusal.Disconnected)
		w.equal("ending", wording.Ending(bob.view().Scene), "Bob wins by resignation.")
		w.equal("rooms", w.Stats().Rooms, 1)
		w.restart(0)
		bob = bob.again().enter(Return, "")
		record := must(bob.history(1)).Items[0]
		w.equal("names", []string{bob.view().Opponent().Name, record.Seats[record.You.Other()].Name}, []string{account.FormerPlayer, account.FormerPlayer})
		w.equal("stored", ann.again().Profile().Stored(), false)
		check(bob.Keep(new("Ann"), nil))
	})
}

func TestForgetRacesWithTheKeysOtherConnections(t *testing.T) {
	inWorld(t, func(w *world) {
		for range 40 {
			ann := w.player("Ann")
			var others sync.WaitGroup
			for _, way := range []Intent{Open, Quick, Quick, Local} {
				other := w.player("Ann")
				others.Go(func() {
					defer other.Depart()
					for other.try(way, "") == nil {
						_ = other.Do(match.Resign) // refused in a room that waits
					}
				})
			}
			check(ann.Forget())
			others.Wait()
			ann.Depart()
			w.equal("left over", w.Stats().Rooms+len(w.owned), 0)
			w.equal("player", errorOf(w.services.Store.PlayerByKey("SHA256:Ann")), store.ErrNotFound)
		}
		w.equal("faults", w.Stats().StorageFaults, uint64(0))
	})
}

func TestEntryUnderWayCannotReviveAForgottenPlayer(t *testing.T) {
	inWorld(t, func(w *world) {
		w.player("Ann").enter(Meet, "den").silent.Store(true)
		ann, other := w.player("Ann"), w.player("Ann")
		entered := make(chan error)
		go func() { entered <- other.try(Meet, "den") }()
		wait(pingWithin / 2)
		check(ann.Forget())
		w.refused(<-entered, refusal.Disconnected)
		w.equal("player", errorOf(w.services.Store.PlayerByKey("SHA256:Ann")), store.ErrNotFound)
	})
}

func TestLinkCutsNoOtherKeyOff(t *testing.T) {
	inWorld(t, func(w *world) {
		kay, bob := w.player("Kay"), w.player("Bob")
		check(must(w.arrive(key("laptop"))).Link(w.Context(), must(kay.OfferLink())))
		w.refused(kay.Link(w.Context(), must(bob.OfferLink())), match.NotNow)
	})
}

func TestForgetTakesTheChatAndLeavesAGuestTheGame(t *testing.T) {
	inWorld(t, func(w *world) {
		ann, gus := w.player("Ann"), w.guest("Gus")
		start(ann, gus, "a1 a2")
		check(ann.Say("my address"))
		check(ann.Forget())
		game := must(gus.Replay(w.Context(), gus.view().GameID))
		w.equal("ending", wording.PastEnding(&game), "Gus wins by resignation.")
		w.equal("chat", w.guest("Hal").enter(Watch, gus.view().Code).heard("my address"), 0)
	})
}

func TestBorrowedNameGivesWayToWhoeverRegistersIt(t *testing.T) {
	inWorld(t, func(w *world) {
		ann := w.player("Ann")
		check(ann.Use("Kay", ""))
		_, gus := start(ann, w.guest("Gus"), "", hostFirst)
		w.player("KAY")
		w.player("Gus")
		w.equal("seats", gus.view().Names(), [2]string{"Ann", "Gus (2)"})
		w.equal("chat", []string{ann.Profile().Name, gus.Profile().Name}, []string{"Ann", "Gus (2)"})
	})
}

func TestOneAccountsSlowWriteDelaysNoArrival(t *testing.T) {
	inWorld(t, func(w *world) {
		ann, release := w.player("Ann"), make(chan struct{})
		go func() { check(ann.Hold(func() error { <-release; return nil })) }()
		wait(0)
		w.equal("her own other key", must(w.arrive(key("Ann"))).Profile().Name, "Ann")
		start(w.player("Bob"), w.guest("Gus"), firstWins)
		close(release)
	})
}

func TestNameOnAnEmptySeatGivesWayAndNoSuffixIsStored(t *testing.T) {
	inWorld(t, func(w *world) {
		w.guest("Bill").enter(Open, "", public).Depart()
		newcomer := must(w.arrive(key("new")))
		check(newcomer.Use("Bill", ""))
		w.player("Bill")
		w.equal("the invite", w.Overview().Games[0].Players[0].Name, "Bill (2)")
		name := newcomer.enter(Local, "").Profile().Name
		w.equal("the stored name", must(account.CleanName(name)), newcomer.again().Profile().Name)
	})
}
