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
	"tictacssh/lobby/refusal"
	"tictacssh/lobby/room"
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

func TestSeatsOfAPlayerAndRoomsOfAnAddress(t *testing.T) {
	inWorld(t, func(w *world) {
		var gus *client
		for range roomsPerAddress / MaxSeats {
			gus = w.guest("Gus")
			for range MaxSeats {
				gus.enter(Open, "")
			}
		}
		far := must(w.arrive(elsewhere)).enter(Open, "")
		w.refused(w.guest("Hal").try(Open, ""), refusal.Limit)
		w.refused(gus.try(Join, far.view().Code), refusal.Limit)
		check(gus.enter(Resume, "").Do(room.Cancel))
		w.guest("Hal").enter(Open, "")
		gus.enter(Join, far.view().Code)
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
		newPlayer := func(i int) error { return must(w.arrive(key(fmt.Sprint(i)))).Keep(new(fmt.Sprint("P", i)), nil) }
		w.equal("players", w.burst(newPlayer), 100)
		wait(time.Minute)
		check(newPlayer(100))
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
		x, o := start(w.player("Ann"), w.player("Bob"), "")
		slow := w.guest("Slow").enter(Watch, x.view().Code)
		for range room.MaxBacklog {
			w.Announce("news")
			x.view()
			o.view()
		}
		play(x, o, firstWins)
		w.refused(errorOf(slow.Updates()), refusal.TooSlow)
	})
}
