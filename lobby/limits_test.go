package lobby

import (
	"fmt"
	"net/netip"
	"strings"
	"testing"
	"time"

	"tictacssh/engine"
	"tictacssh/lobby/account"
	"tictacssh/lobby/archive"
	"tictacssh/lobby/match"
	"tictacssh/lobby/quota"
	"tictacssh/lobby/refusal"
	"tictacssh/lobby/room"
	"tictacssh/lobby/store"
	"tictacssh/lobby/wording"
)

var elsewhere = account.Caller{Address: netip.MustParseAddr("198.51.100.1")}

func TestFullServerLetsGamesGoOn(t *testing.T) {
	inWorld(t, func(w *world) {
		w.limits.Rooms = 1
		w.restart(0)
		ann, bob := w.player("Ann").enter(Open, ""), w.player("Bob")
		for _, way := range []Intent{Open, Meet, Quick, Computer, Local} {
			w.refused(bob.try(way, "den"), refusal.Limit)
		}
		play(bob.enter(Join, ann.view().Code), ann.again().enter(Return, ""), firstWins)
	})
}

func from(address string) account.Caller {
	return account.Caller{Address: netip.MustParseAddr(address)}
}

func TestSeatsOfAPlayerAndRoomsOfAnAddress(t *testing.T) {
	inWorld(t, func(w *world) {
		gus := w.guest("Gus")
		w.equal("a player's", w.burst(func(int) error { return gus.try(Open, "") }), MaxSeats)
		far := must(w.arrive(elsewhere)).enter(Open, "")
		w.refused(gus.try(Join, far.view().Code), refusal.Limit)
		check(gus.enter(Resume, "").Do(room.Cancel))
		gus.enter(Join, far.view().Code)

		w.limits.Rooms = 5000
		w.restart(0)
		w.equal("an address's", w.burst(func(int) error { return must(w.arrive(from("203.0.113.1"))).try(Open, "") }), roomsPerAddress)
	})
}

func TestAbandonedRoomsGiveWayButNoGameBetweenTwo(t *testing.T) {
	inWorld(t, func(w *world) {
		w.limits.Rooms = 40
		w.restart(0)
		x, o := start(w.guest("Ann"), w.guest("Bob"), "a1 a2")
		cyd := w.player("Cyd").enter(Open, "")
		invite := cyd.view().Code
		for _, c := range []*client{x, o, cyd} {
			c.Depart()
		}
		for address := range 25 {
			for range 8 {
				c := must(w.arrive(from(fmt.Sprint("10.0.0.", address%10))))
				c.enter(Local, "").Depart()
			}
		}
		w.restart(0)
		for range 15 {
			must(w.arrive(elsewhere)).enter(Open, "")
		}
		w.places("playing playing", x.again().enter(Return, ""), w.player("Dee").enter(Join, invite))
	})
}

func TestGamesOfAFewAddressesCannotFillTheServer(t *testing.T) {
	inWorld(t, func(w *world) {
		w.limits.Rooms = 40
		w.restart(0)
		leaveGame := func(caller account.Caller) error {
			host, friend := must(w.arrive(caller)), must(w.arrive(caller))
			defer host.Depart()
			defer friend.Depart()
			if err := host.try(Open, ""); err != nil {
				return err
			}
			play(host, friend.enter(Join, host.view().Code), "a1 a2")
			return nil
		}
		for address, want := range []int{40, fewRooms, fewRooms, fewRooms} {
			w.equal("a share", w.burst(func(int) error { return leaveGame(from(fmt.Sprint("10.0.0.", address))) }), want)
		}
		w.restart(0)
		w.refused(leaveGame(from("10.0.0.1")), refusal.Limit)
		check(leaveGame(elsewhere))
		w.equal("closed", must(w.CloseRooms("10.0.0.2/31")), 2*fewRooms)
		must(w.Impose(account.Ban, "10.0.0.0", time.Time{}, ""))
		w.equal("rooms after the ban", w.Stats().Rooms, fewRooms+1)
	})
}

func TestRefusedRoomLeavesAPlayerInTheirGame(t *testing.T) {
	inWorld(t, func(w *world) {
		w.limits.Rooms = 1
		w.restart(0)
		x, o := start(w.player("Ann"), w.player("Bob"), "a1 a2", timed)
		w.refused(x.try(Computer, ""), refusal.Limit)
		wait(match.ClaimAfter)
		w.refused(o.Do(match.Claim), match.NotNow)
		play(x, o, "b1 b2 c1")
	})
}

func TestBanClosesAbandonedRoomsAndLiveInvitesComeFirst(t *testing.T) {
	inWorld(t, func(w *world) {
		live := w.player("Ann").enter(Open, "", public)
		for range 3 {
			must(w.arrive(elsewhere)).enter(Open, "", public).Depart()
		}
		w.equal("first of four", []any{w.Overview().Games[0].Code, w.Overview().Public}, []any{live.view().Code, 4})
		must(w.Impose(account.Ban, elsewhere.Address.String(), time.Time{}, ""))
		w.equal("rooms", w.Stats().Rooms, 1)
	})
}

func TestNewcomerPlaysThoughANeighbourTookManyNames(t *testing.T) {
	inWorld(t, func(w *world) {
		for i := range 100 {
			w.player(fmt.Sprint("P", i))
		}
		ann, bob := w.player("Ann"), w.player("P1")
		w.player("Ann").Depart()
		start(ann, bob, "a1 a2")
		ann.hears("play as a guest for now")
		ann = ann.again().enter(Return, "")
		w.equal("back", []any{ann.place(), ann.Profile().Name, ann.Profile().Stored()}, []any{"playing", "Ann", false})
		play(ann, bob, "b1 b2 c1")
		ann.Depart()
		bob.Depart()
		wait(time.Minute)
		w.equal("stored later", w.player("Ann").Profile().Stored(), true)
	})
}

func TestGamesPastTheDailyAllowanceAreNotFiled(t *testing.T) {
	inWorld(t, func(w *world) {
		w.services.FiledLight = quota.NewRate(1, time.Hour)
		w.services.Filed, w.services.FiledByPlayer = quota.NewRate(2, time.Hour), quota.NewKeyed[store.PlayerID](2, time.Hour)
		ann, bob, cyd := w.player("Ann"), w.player("Bob"), w.player("Cyd")
		for range 5 {
			check(ann.enter(Local, "").Do(match.Resign))
		}
		start(bob, cyd, firstWins)
		start(bob, cyd, firstWins)
		bob.hears("will not be in your history")
		w.equal("filed", []int{len(must(ann.history(1)).Items), len(must(bob.history(1)).Items)}, []int{2, 1})
		record := must(bob.Replay(w.Context(), bob.view().GameID))
		w.equal("the last", []any{record.Rated, wording.PastEnding(&record)}, []any{false, "Player X wins with a line."})
	})
}

func TestNothingButMovesGrowsABacklog(t *testing.T) {
	inWorld(t, func(w *world) {
		victim, _ := start(w.player("Ann"), w.player("Eve"), "a1 a2", hostFirst)
		eve, writes := w.player("Eve"), 0
		for i := range 2 * room.MaxBacklog {
			w.returns.Forget(eve.Profile().ID) // each wait for the pace costs a real sync; it is checked below
			eve.enter(Resume, "").view()
			check(eve.Say("hello"))
			eve.Leave(room.ByChoice)
			if eve.Keep(new(fmt.Sprint("Eve", i)), nil) == nil {
				writes++
			}
			if w.Announce("news"); (i+1)%room.ChatBurst == 0 {
				wait(room.ChatBurst * room.ChatEvery)
			}
		}
		updates := must(victim.Updates())
		last := updates[len(updates)-1].View
		w.equal("kept", []any{len(updates), last.Opponent().Name, last.YourTurn()}, []any{32, eve.Profile().Name, true})
		if writes > room.MaxBacklog {
			t.Errorf("%d names were stored", writes)
		}
		began := time.Now()
		for range 2 * returnBurst {
			eve.enter(Resume, "").view()
		}
		w.equal("returns are paced", time.Since(began) >= returnBurst*returnEvery, true)
	})
}

// burst counts how often something is allowed before the limit refuses it.
func (w *world) burst(do func(i int) error) int {
	for i := range 5000 {
		if err := do(i); err != nil {
			w.refused(err, refusal.Limit)
			return i
		}
	}
	return -1
}

func TestRates(t *testing.T) {
	inWorld(t, func(w *world) {
		gus := w.guest("Gus")
		w.equal("games", w.burst(func(int) error { gus.view(); return gus.try(Quick, "") }), 1000)
		wait(time.Minute)
		gus.enter(Open, "")
		w.refused(gus.Say(strings.Repeat("é", room.MaxChatLength+1)), refusal.TooLong)
		w.equal("chat", w.burst(func(int) error { return gus.Say(strings.Repeat("é", room.MaxChatLength)) }), room.ChatBurst)
		wait(room.ChatEvery)
		check(gus.Say("again"))
		code := gus.view().Code
		w.equal("spectators", w.burst(func(int) error { return w.guest("Fan").try(Watch, code) }), room.MaxSpectators)
	})
}

func TestWrongGuessesSlowAnAddressWithoutLockingItOut(t *testing.T) {
	inWorld(t, func(w *world) {
		ann, eve := w.player("Ann").enter(Open, ""), w.player("Eve")
		code := ann.view().Code
		took := func(do func()) time.Duration {
			began := time.Now()
			do()
			return time.Since(began)
		}
		guesses := []func() error{
			func() error { return eve.try(Join, "WRONG") },
			func() error { return eve.Link(w.Context(), "WRONG") },
			func() error { return errorOf(eve.Replay(w.Context(), "WRONG")) },
			func() error { return errorOf(w.arrive(holding(account.Token("WRONG")))) },
		}
		for i := range 34 {
			w.equal(fmt.Sprint("guess ", i, " is slowed"), took(func() { w.refused(guesses[i%4](), refusal.UnknownCode) }) == guessDelay, i >= 30)
		}
		w.equal("another address", took(func() { must(w.arrive(elsewhere)).enter(Watch, code) }), time.Duration(0))
		w.equal("one's own seat", took(func() { ann.again().enter(Join, code) }), time.Duration(0))
		w.equal("a neighbour", took(func() { w.guest("Gus").enter(Join, code) }), guessDelay)
	})
}

func TestPerAddressLimitsCanBeLifted(t *testing.T) {
	inWorld(t, func(w *world) {
		w.limits.PerAddress = false
		w.restart(0)
		gus, began := w.guest("Gus"), time.Now()
		for range 1100 {
			w.refused(gus.try(Join, "WRONG"), refusal.UnknownCode)
			gus.enter(Quick, "").view()
		}
		w.equal("delay", time.Since(began), time.Duration(0))
	})
}

func TestPages(t *testing.T) {
	inWorld(t, func(w *world) {
		ann := w.player("Ann")
		for range archive.PageSize + 1 {
			check(ann.enter(Local, "").Do(match.Resign))
		}
		first, second := must(ann.history(1)), must(ann.history(2))
		w.equal("pages", []any{len(first.Items), first.More, len(second.Items), second.More, second.Rank(0)}, []any{archive.PageSize, true, 1, false, 21})
		w.refused(errorOf(ann.history(0)), engine.BadOption)
		w.refused(errorOf(ann.history(archive.MaxPage+1)), engine.BadOption)
		w.refused(errorOf(w.guest("Gus").history(1)), refusal.NeedsKey)
	})
}

func TestLaggingVisitorHoldsNobodyUp(t *testing.T) {
	inWorld(t, func(w *world) {
		ann := w.player("Ann").enter(Local, "")
		slow := w.guest("Slow").enter(Watch, ann.view().Code)
		for range room.MaxBacklog / 2 {
			check(ann.move("a1"))
			check(ann.Do(match.Undo))
		}
		play(ann, ann, firstWins)
		w.refused(errorOf(slow.Updates()), refusal.TooSlow)
	})
}
