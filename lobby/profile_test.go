package lobby

import (
	"fmt"
	"strings"
	"sync"
	"testing"
	"time"

	"tictacssh/lobby/match"
	"tictacssh/lobby/store"
)

func TestFirstVisitStoresNothingAndKeepsItsWelcome(t *testing.T) {
	inWorld(t, func(w *world) {
		w.player("taken")
		for login, offered := range map[string]bool{"mary": true, "Taken": false, "root": false, "join-ABC": false, "plain": false, "resume-X": false, "a\x1b": false} {
			c := must(w.arrive(Caller{Key: "SHA256:new", Login: login})).enter(Return, "")
			w.equal("offering "+login, c.SuggestName() == login, offered)
			w.equal("profile", c.Profile(), Profile{Key: "SHA256:new"})
		}
		first, second := must(w.arrive(key("new"))), must(w.arrive(key("new")))
		second.enter(Join, first.enter(Open, "").view().Code)
		w.equal("both connections are one player", second.Profile(), first.Profile())
	})
}

func TestKeyKeepsItsProfile(t *testing.T) {
	inWorld(t, func(w *world) {
		ann, bob := start(w.player("Ann"), w.player("Bob"), "", hostFirst)
		check(ann.Keep("Tomas", "t"))
		check(ann.Switch(ASCII, true))
		w.equal("seat", bob.view().Opponent().Name, "Tomas")
		for _, fake := range []string{"TOMAS", "Ｔomas", "\u0422\u043e\u043c\u0430\u0455"} {
			w.refused(bob.Keep(fake, ""), NameTaken)
			w.refused(w.guest("Gus").Use(fake, ""), NameTaken)
		}
		check(ann.Use("Passing", "P"))
		w.restart(0)
		profile := ann.again().Profile()
		w.equal("profile", []any{profile.Name, profile.Mark, profile.Settings}, []any{"Tomas", "T", Settings{ASCII: true}})
	})
}

func TestLink(t *testing.T) {
	inWorld(t, func(w *world) {
		ann, laptop, busy, ctx := w.player("Ann"), w.player("Laptop"), w.player("Busy").enter(Open, ""), w.Context()
		idle := w.player("Laptop")
		w.refused(errorOf(w.guest("Gus").OfferLink()), NeedsKey)
		replaced, expired := must(ann.OfferLink()), must(ann.OfferLink())
		w.refused(laptop.AcceptLink(ctx, replaced), UnknownCode)
		wait(LinkLasts + time.Second)
		w.refused(laptop.AcceptLink(ctx, expired), UnknownCode)

		code := must(ann.OfferLink())
		w.refused(ann.AcceptLink(ctx, code), match.NotNow)
		w.refused(busy.AcceptLink(ctx, code), match.NotNow)
		w.refused(w.guest("Gus").AcceptLink(ctx, code), NeedsKey)
		check(laptop.AcceptLink(ctx, strings.ToLower(code)))
		w.equal("linked", []any{laptop.again().Profile().Name, idle.hungUp.Load()}, []any{"Ann", true})
		w.refused(must(w.arrive(key("third"))).AcceptLink(ctx, code), UnknownCode)

		for keys := 2; keys < MaxKeys; keys++ {
			check(must(w.arrive(key(fmt.Sprint(keys)))).AcceptLink(ctx, must(ann.OfferLink())))
		}
		code = must(ann.OfferLink())
		w.refused(must(w.arrive(key("extra"))).AcceptLink(ctx, code), Limit)

		check(ann.Forget())
		w.player("Ann")
		w.refused(must(w.arrive(key("extra"))).AcceptLink(ctx, code), UnknownCode)
	})
}

func TestForgetResignsAndErases(t *testing.T) {
	inWorld(t, func(w *world) {
		ann, other, bob := w.player("Ann"), w.player("Ann"), w.player("Bob")
		ann.enter(Open, "").enter(Local, "").enter(Computer, "")
		start(other, bob, "a1 a2")
		check(ann.Forget())
		w.refused(ann.Forget(), NeedsKey)
		w.refused(other.try(Open, ""), Disconnected)
		w.equal("ending", bob.view().Ending(), "Bob wins by resignation.")
		w.equal("rooms", w.Stats().Rooms, 1)
		w.restart(0)
		bob = bob.again().enter(Return, "")
		record := must(bob.History(1)).Items[0]
		w.equal("names", []string{bob.view().Opponent().Name, record.Seats[record.You.Other()].Name}, []string{formerPlayer, formerPlayer})
		w.equal("stored", ann.again().Profile().Stored(), false)
		check(bob.Keep("Ann", ""))
	})
}

func TestForgetRacesWithTheKeysOtherConnections(t *testing.T) {
	inWorld(t, func(w *world) {
		for range 40 {
			ann := w.player("Ann")
			var others sync.WaitGroup
			for _, way := range []Way{Open, Quick, Quick, Local} {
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
			w.equal("left over", w.Stats().Rooms+len(w.regulars), 0)
			w.equal("player", errorOf(w.store.PlayerByKey("SHA256:Ann")), store.ErrNotFound)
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
		w.refused(<-entered, Disconnected)
		w.equal("player", errorOf(w.store.PlayerByKey("SHA256:Ann")), store.ErrNotFound)
	})
}

func TestLinkCutsNoOtherKeyOff(t *testing.T) {
	inWorld(t, func(w *world) {
		kay, bob := w.player("Kay"), w.player("Bob")
		check(must(w.arrive(key("laptop"))).AcceptLink(w.Context(), must(kay.OfferLink())))
		w.refused(kay.AcceptLink(w.Context(), must(bob.OfferLink())), match.NotNow)
	})
}

func TestForgetTakesTheChatAndLeavesAGuestTheGame(t *testing.T) {
	inWorld(t, func(w *world) {
		ann, gus := w.player("Ann"), w.guest("Gus")
		start(ann, gus, "a1 a2")
		check(ann.Say("my address"))
		check(ann.Forget())
		game := must(gus.Replay(w.Context(), gus.view().GameID))
		w.equal("ending", game.Ending(), "Gus wins by resignation.")
		w.equal("chat", w.guest("Hal").enter(Watch, gus.view().Code).heard("my address"), 0)
	})
}
