package lobby

import (
	"slices"
	"testing"
	"time"

	"tictacssh/engine"
	"tictacssh/engine/bot"
	"tictacssh/lobby/account"
	"tictacssh/lobby/archive"
	"tictacssh/lobby/match"
	"tictacssh/lobby/refusal"
	"tictacssh/lobby/room"
	"tictacssh/lobby/wording"
)

func TestRematchSwapsSidesAndKeepsScore(t *testing.T) {
	inWorld(t, func(w *world) {
		ann, bob := start(w.player("Ann"), w.player("Bob"), "a1", hostFirst)
		w.refused(ann.Do(room.Rematch), match.NotNow)
		play(ann, bob, "a2 b1 b2 c1")
		check(ann.Do(room.Rematch))
		w.refused(ann.Do(room.Rematch), match.NotNow)
		w.equal("choices", bob.view().Actions(), []match.Action{match.Decline, room.Rematch})
		check(bob.Do(match.Decline))
		ann.hears("Bob declines the rematch")
		check(bob.Do(room.Rematch))
		w.places("over over", ann, bob)
		check(ann.Do(room.Rematch))
		play(ann, bob, "a1 a2")
		check(ann.Do(match.Draw))
		bob.hears("Ann offers a draw")
		check(bob.Do(match.Draw))
		view := bob.view()
		w.equal("Bob", []any{view.You, view.Players[0].Mark, view.Players[0].Wins, view.Draws, view.Opponent().Wins}, []any{match.Opener, "X", 0, 1, 1})

		check(ann.Do(room.Rematch))
		ann.Leave(room.ByChoice)
		w.refused(bob.Do(room.Rematch), match.NotNow)
		record := must(ann.history(1)).Items[1]
		w.equal("record", []any{wording.Result(&record), *record.HeadToHead}, []any{"won", archive.Score{Wins: 1, Draws: 1}})
		w.equal("replay", must(w.guest("Gus").Replay(w.Context(), record.ID)).Moves, record.Moves)
	})
}

func TestMarks(t *testing.T) {
	inWorld(t, func(w *world) {
		for _, c := range [][3]string{{"", "", "XO"}, {"a", "b", "AB"}, {"Q", "q", "QO"}, {"O", "O", "OX"}, {"", "X", "OX"}, {"O", "", "OX"}} {
			host, friend := w.guest("Ann"), w.guest("Bob")
			check(host.Use("", c[0]))
			check(friend.Use("", c[1]))
			start(host, friend, "", hostFirst)
			w.equal(c[0]+"/"+c[1], host.view().Players[0].Mark+host.view().Players[1].Mark, c[2])
		}
		for _, mark := range []string{"1", "AB", "é", "["} {
			w.refused(w.guest("Ann").Use("", mark), engine.BadOption)
		}
	})
}

func TestSpectatorsChatIsHeldUntilTheEnd(t *testing.T) {
	inWorld(t, func(w *world) {
		x, o := start(w.player("Ann"), w.player("Bob"), "a1 a2")
		fan := w.guest("Fan").enter(Watch, x.view().Code)
		check(o.Switch(account.MuteChat, true))
		check(x.Say("good\x1b[31m luck\u202e\r\n"))
		check(fan.Say("play b1"))
		late := w.guest("Late").enter(Watch, x.view().Code)
		late.hears("good luck")
		late.hears("play b1")
		x = x.again().enter(Return, "")
		wait(room.RecountAfter)
		w.equal("during the game", []int{x.heard("good luck"), x.heard("b1"), x.view().Spectators}, []int{1, 0, 2})
		play(x, o, "b1 b2 c1")
		w.equal("after it", []int{x.heard("b1"), fan.heard("b1"), o.heard("b1") + o.heard("luck")}, []int{1, 1, 0})
	})
}

func TestClaim(t *testing.T) {
	inWorld(t, func(w *world) {
		x, o := start(w.player("Ann"), w.player("Bob"), "a1 a2 b1", timed)
		o.Depart()
		wait(match.ClaimAfter - time.Second)
		w.refused(x.Do(match.Claim), match.NotNow)
		wait(30 * time.Second)
		x.hears("You may claim")
		o = o.again().enter(Return, "")
		w.refused(x.Do(match.Claim), match.NotNow)
		o.Depart()
		wait(match.ClaimAfter)
		w.equal("notices", x.heard("You may claim"), 2)
		check(x.Do(match.Claim))
		x.Depart()
		o = o.again().enter(Return, "")
		w.equal("what the absent player finds", []any{o.view().Reason, o.view().Players[1].Change}, []any{match.Abandoned, -162})
		o.Depart()
		w.equal("rooms", w.Stats().Rooms, 0)
	})
}

func TestFlagFallsByItself(t *testing.T) {
	inWorld(t, func(w *world) {
		_, bob := start(w.player("Ann"), w.player("Bob"), "a1 a2", timed, hostFirst)
		wait(3*time.Minute - time.Millisecond)
		w.places("playing", bob)
		wait(time.Millisecond)
		w.equal("ending", wording.Ending(bob.view().Scene), "Bob wins on time.")
	})
}

func TestGameWaitsAWeekOfUptime(t *testing.T) {
	inWorld(t, func(w *world) {
		start(w.player("Ann"), w.player("Bob"), "a1 a2", hostFirst)
		wait(match.MoveWithin - time.Hour)
		w.restart(30 * 24 * time.Hour)
		ann := w.player("Ann")
		wait(time.Hour - time.Second)
		w.equal("Ann's turn", ann.Games()[0].YourTurn(), true)
		wakeUps := countWakeUps(ann.Visitor)
		wait(time.Second)
		w.equal("the menu is woken", int(wakeUps.Load()), 1)
		w.equal("ending", wording.Ending(ann.Games()[0].Scene), "Bob wins: the opponent left.")
		wait(room.EmptyRoomLasts)
		w.equal("rooms", w.Stats().Rooms, 0)
	})
}

func TestRestartFreezesClocksUntilBothAreBack(t *testing.T) {
	inWorld(t, func(w *world) {
		x, o := start(w.player("Ann"), w.guest("Gus"), "a1 a2", timed)
		wait(time.Minute)
		play(x, o, "b1")
		wait(179 * time.Second)
		w.Close()
		w.refused(o.move("b2"), refusal.Disconnected)
		w.restart(time.Hour)
		x = x.again().enter(Return, "")
		wait(match.FrozenFor - time.Second)
		w.refused(x.Do(match.Claim), match.NotNow)
		o = o.again().enter(Return, "")
		wait(10 * time.Second)
		w.equal("clocks", []time.Duration{o.left(match.Opener), o.left(match.Responder)}, []time.Duration{2 * time.Minute, 170 * time.Second})
		play(x, o, "b2 c1")
		w.places("over", o)
	})
}

func TestFrozenGameIsAbortedUnrated(t *testing.T) {
	for name, fault := range map[string]func(*world, *client) *client{
		"restart": func(w *world, x *client) *client {
			w.restart(0)
			x = x.again().enter(Return, "")
			wait(match.FrozenFor)
			return x
		},
		"writes": func(w *world, x *client) *client {
			w.breakWrites()
			w.refused(x.move("b1"), refusal.Storage)
			wait(match.FrozenFor + room.RetryEvery)
			w.places("playing", x)
			w.mendWrites()
			wait(room.RetryEvery)
			return x
		},
	} {
		t.Run(name, func(t *testing.T) {
			inWorld(t, func(w *world) {
				x, _ := start(w.player("Ann"), w.player("Bob"), "a1 a2", timed)
				x = fault(w, x)
				w.equal("reason", x.view().Reason, match.Interrupted)
				w.equal("ratings", len(must(x.ratings())), 0)
			})
		})
	}
}

func TestFailingWritesPauseTheGame(t *testing.T) {
	inWorld(t, func(w *world) {
		x, o := start(w.player("Ann"), w.player("Bob"), "a1 a2 b1 b2", timed)
		wait(179 * time.Second)
		w.breakWrites()
		w.refused(x.move("c1"), refusal.Storage)
		w.refused(o.Do(match.Resign), refusal.Storage)
		w.refused(w.guest("Gus").try(Open, ""), refusal.Storage)
		wait(time.Minute)
		o = o.again().enter(Return, "")
		x.hears("Play is paused")
		w.equal("shown", []any{len(o.view().Moves), o.view().Running(), len(must(o.ratings())), w.Stats().Rooms}, []any{4, false, 0, 1})
		if faults := w.Stats().StorageFaults; faults > 40 {
			t.Errorf("%d writes were tried in a minute", faults)
		}

		w.mendWrites()
		wait(time.Minute)
		o.hears("can save again")
		w.equal("running", o.view().Running(), true)
		check(x.move("c1"))
		w.equal("rated games", must(x.ratings())[0].Games, 1)
	})
}

func TestFailingWritesKeepAnInviteOpen(t *testing.T) {
	inWorld(t, func(w *world) {
		ann, bob := w.player("Ann").enter(Open, ""), w.player("Bob")
		w.breakWrites()
		w.refused(bob.try(Join, ann.view().Code), refusal.Storage)
		w.sql(`CREATE TRIGGER keep BEFORE DELETE ON rooms BEGIN SELECT raise(ABORT, 'fault'); END`)
		w.refused(ann.Do(room.Cancel), refusal.Storage)
		w.places("waiting menu", ann, bob)
		w.mendWrites()
		w.places("playing playing", bob.enter(Join, ann.view().Code), ann)
	})
}

func TestWhatIsRated(t *testing.T) {
	inWorld(t, func(w *world) {
		ann, bob := w.player("Ann"), w.player("Bob")
		custom := func(o *Options) { o.Variant = must(engine.NewCustom(4, 4, 3)) }
		for _, unrated := range []option{casual, hostFirst, custom} {
			start(ann, bob, firstWins, unrated)
		}
		start(ann, w.guest("Gus"), firstWins)
		x, o := start(ann, bob, "c3")
		check(x.Do(match.Undo))
		check(o.Do(match.Undo))
		x.hears("now unrated")
		play(x, o, firstWins)
		w.equal("ratings after casual games", len(must(w.Archive.Leaderboard(engine.Classic, 1)).Items), 0)

		x, o = start(ann, bob, firstWins)
		w.equal("winner", []int{o.view().Opponent().Rating, o.view().Opponent().Change}, []int{1662, 162})
		w.equal("leader", must(w.Archive.Leaderboard(engine.Classic, 1)).Items[0].Name, x.Profile().Name)
		for range 9 {
			start(ann, bob, firstWins)
		}
		start(ann, bob, "")
		w.equal("the eleventh", []any{ann.view().Rated, must(ann.ratings())[0].Games}, []any{false, 10})
		wait(24 * time.Hour)
		start(ann, bob, "")
		w.equal("the next day", ann.view().Rated, true)
	})
}

func hard(o *Options) { o.Level = bot.Hard }

func TestComputerTakesItsTurns(t *testing.T) {
	inWorld(t, func(w *world) {
		ann := w.player("Ann").enter(Computer, "", hard, hostFirst)
		reply := func(move engine.Move) {
			check(ann.Play(ann.view().Stamp, move))
			wait(0)
		}
		reply(0)
		w.equal("the only answer to a corner", ann.view().Moves, []engine.Move{0, 4})
		w.refused(ann.Do(match.Draw), match.NotNow)
		check(ann.Do(match.Undo))
		w.equal("moves after a takeback", len(ann.view().Moves), 0)
		for ann.view().Playing() {
			reply(must(ann.Hint(w.Context())).Move)
		}
		w.equal("result", ann.view().Result, match.Drawn)
		record := must(ann.history(1)).Items[0]
		w.equal("review", wording.Review(&record, must(ann.Review(w.Context(), &record, nil))), "Review (exact): no move threw the result away.")
		check(ann.Do(room.Rematch))
		wait(0)
		w.equal("the computer opens the rematch", len(ann.view().Moves), 1)

		x, _ := start(ann, w.player("Bob"), "")
		w.refused(errorOf(x.Hint(w.Context())), match.NotNow)
	})
}

func TestLeavingCancelsTheSearch(t *testing.T) {
	inWorld(t, func(w *world) {
		w.services.Computer = bot.NewPool(1) // a search on a shared core rests, and so sees a bubble's clock move
		ann := w.player("Ann").enter(Computer, "", hard, hostFirst, func(o *Options) { o.Variant = engine.Ultimate.Variant() })
		check(ann.move("e5"))
		wait(0)
		w.equal("searches", w.Stats().Searches, 1)
		ann.Depart()
		wait(time.Millisecond)
		w.equal("searches after leaving", w.Stats().Searches, 0)
		w.equal("moves", len(ann.again().Games()[0].Moves), 1)
	})
}

func TestComputerResumesAfterAFault(t *testing.T) {
	inWorld(t, func(w *world) {
		w.sql(`CREATE TRIGGER fault BEFORE INSERT ON rooms WHEN new.state ->> 'moves' LIKE '% %' BEGIN SELECT raise(ABORT, 'fault'); END`)
		ann := w.player("Ann").enter(Computer, "", hostFirst)
		check(ann.move("a1"))
		wait(5 * room.RetryEvery)
		w.equal("moves while its own cannot be stored", len(ann.view().Moves), 1)
		w.mendWrites()
		wait(room.RetryEvery)
		w.equal("Ann's turn", slices.Contains(ann.view().Actions(), match.Move), true)
	})
}

func TestLagIsRefundedAndClocksOfATakebackOutlastARestart(t *testing.T) {
	inWorld(t, func(w *world) {
		ann, bob := w.player("Ann"), w.player("Bob")
		ann.lag = 300 * time.Millisecond
		start(ann, bob, "a1 a2", timed, hostFirst)
		for _, cell := range []string{"b1", "b2", "c3"} {
			wait(time.Second)
			play(ann, bob, cell)
		}
		w.restart(0)
		ann, bob = ann.again().enter(Return, ""), bob.again().enter(Return, "")
		check(ann.Do(match.Undo))
		wait(time.Minute)
		check(bob.Do(match.Undo))
		w.equal("clocks", []time.Duration{ann.left(match.Opener), ann.left(match.Responder)}, []time.Duration{179300 * time.Millisecond, 179 * time.Second})
	})
}
