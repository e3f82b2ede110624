package lobby

import (
	"fmt"
	"testing"
	"time"

	"tictacssh/lobby/account"
	"tictacssh/lobby/match"
	"tictacssh/lobby/refusal"
	"tictacssh/lobby/room"
	"tictacssh/lobby/wording"
)

func TestChallengeWaitsADay(t *testing.T) {
	inWorld(t, func(w *world) {
		w.player("Bob").Depart()
		w.player("Ann").enter(Challenge, "bob").Depart()
		wait(room.EmptyRoomLasts - time.Second)
		w.restart(time.Hour)
		bob := w.player("Bob")
		w.equal("waiting", len(bob.Challenges()), 1)
		wait(time.Second)
		bob.hears("Ann's challenge is no longer open")
		w.equal("left over", len(bob.Challenges())+len(w.challenged), 0)
	})
}

func TestChallengesAreLimited(t *testing.T) {
	inWorld(t, func(w *world) {
		ann, eve := w.player("Ann"), w.player("Eve")
		w.equal("at once", w.burst(func(i int) error { return ann.try(Challenge, w.player(fmt.Sprint("P", i)).Profile().Name) }), MaxChallenges)
		w.equal("withdrawn and sent again", w.burst(func(int) error {
			defer func() { _ = eve.Do(room.Cancel) }()
			return eve.try(Challenge, "Ann")
		}), 20)
		w.equal("from ever new guests", w.burst(func(int) error { return w.guest("Gus").try(Challenge, "Ann") }), fromOneNetwork-20)
	})
}

func TestBlocksAreLimited(t *testing.T) {
	inWorld(t, func(w *world) {
		ann := w.player("Ann")
		w.equal("blocks", w.burst(func(i int) error {
			wait(5 * time.Second) // the pace of a player's changes
			return ann.SetBlock(account.Profile{ID: account.ID{Guest: fmt.Sprint(i)}, Name: "Gus"}, true)
		}), account.MaxBlocks)
	})
}

func TestKeyThatIsNotStoredYetTakesAChallenge(t *testing.T) {
	inWorld(t, func(w *world) {
		newcomer := must(w.arrive(key("new")))
		check(newcomer.Use("Kay", ""))
		newcomer.enter(Stay, "")
		ann := w.player("Ann").enter(Challenge, "kay")
		w.places("playing playing", newcomer.enter(Join, newcomer.Challenges()[0].Code), ann)
	})
}

func TestKnownOnlyTakesPastOpponents(t *testing.T) {
	inWorld(t, func(w *world) {
		ann, bob := w.player("Ann"), w.player("Bob")
		check(bob.Switch(account.KnownOnly, true))
		w.refused(ann.try(Challenge, "Bob"), refusal.Forbidden)
		start(ann, bob, firstWins)
		ann.enter(Challenge, "Bob")
	})
}

func TestBlockKeepsAwayPairingsSeatsAndChatAcrossARestart(t *testing.T) {
	inWorld(t, func(w *world) {
		w.player("Eve")
		must(w.player("Ann").Block("eve"))
		w.restart(0)
		ann, eve := w.player("Ann").enter(Quick, ""), w.player("Eve").enter(Quick, "")
		wait(time.Minute)
		w.places("waiting waiting", ann, eve)
		w.equal("shown", len(eve.Seekers())+len(ann.Seekers())+eve.heard("Ann"), 0)
		w.refused(eve.try(Join, ann.view().Code), refusal.RoomFull)
		start(ann, eve, "")
		check(eve.Say("hello"))
		w.equal("chat", []int{ann.heard("hello"), eve.heard("hello")}, []int{0, 1})
	})
}

func TestLonelySeekerIsNotToldThatNobodyLooks(t *testing.T) {
	inWorld(t, func(w *world) {
		ann := w.player("Ann").enter(Quick, "")
		w.player("Bob").enter(Quick, "", gomoku)
		wait(LonelyAfter)
		ann.hears("Bob is waiting for Gomoku")
		ann.hears("Nobody wants the same game")
	})
}

func TestMatches(t *testing.T) {
	const drawn, secondWins = "a1 b2 c3 b1 b3 a3 c1 c2 a2", "a1 a2 b1 b2 c3 c2"
	for want, games := range map[string][]string{
		"Ann 2, Bob 0, drawn 0 The match goes to Ann.": {firstWins, secondWins},
		"Ann 0, Bob 1, drawn 2 The match goes to Bob.": {drawn, firstWins, drawn},
		"Ann 1, Bob 2, drawn 1 The match goes to Bob.": {firstWins, firstWins, drawn, firstWins},
		"Ann 0, Bob 0, drawn 6 The match ends level.":  {drawn, drawn, drawn, drawn, drawn, drawn},
	} {
		t.Run(want, func(t *testing.T) {
			inWorld(t, func(w *world) {
				ann, bob := w.player("Ann"), w.player("Bob")
				start(ann, bob, "", hostFirst, func(o *Options) { o.BestOf = 3 })
				for _, cells := range games {
					play(ann, bob, cells)
					w.restart(0)
					ann, bob = ann.again().enter(Return, ""), bob.again().enter(Return, "")
					wait(room.BetweenGames)
				}
				w.equal("score", wording.RoomScore(ann.view().Scene)+" "+wording.MatchEnding(ann.view().Scene), want)
				check(ann.Do(room.Rematch))
				check(bob.Do(room.Rematch))
				w.equal("the next match", []any{wording.RoomScore(ann.view().Scene), ann.view().MatchResult()}, []any{"Ann 0, Bob 0, drawn 0", match.Undecided})
			})
		})
	}
}

func TestMatchOutlastsADropBetweenGamesAndCannotBeStalled(t *testing.T) {
	inWorld(t, func(w *world) {
		ann, bob := start(w.player("Ann"), w.player("Bob"), firstWins, hostFirst, timed, func(o *Options) { o.BestOf = 3 })
		ann.Depart()
		bob.Depart()
		wait(time.Hour)
		ann, bob = ann.again().enter(Return, ""), bob.again().enter(Resume, "")
		wait(0)
		check(bob.Do(match.Resign))
		w.equal("match", wording.MatchEnding(ann.view().Scene), "The match goes to Ann.")
	})
}

func TestProposalIsNotAcceptedUnseen(t *testing.T) {
	inWorld(t, func(w *world) {
		ann, bob := start(w.player("Ann"), w.player("Bob"), firstWins)
		same := ann.view().Format()
		trap := same
		trap.Clock.Initial = time.Second
		check(ann.Propose(trap))
		w.refused(bob.Do(room.Rematch), refusal.Stale)
		check(bob.Propose(same))
		w.places("over", bob)
		check(ann.Do(room.Rematch))
		w.equal("format", bob.view().Format(), same)
	})
}

func TestBlockOutlastsRegistrationAndReachesGuestsWhoLeft(t *testing.T) {
	inWorld(t, func(w *world) {
		ann, eve := w.player("Ann"), must(w.arrive(key("Eve")))
		check(eve.Use("Eve", ""))
		eve.enter(Stay, "")
		w.guest("Gus").enter(Challenge, "Ann").Depart()
		must(ann.Block("eve"))
		must(ann.Block("gus"))
		w.equal("challenges", len(ann.Challenges()), 0)
		w.restart(0)
		w.places("waiting waiting", ann.again().enter(Quick, ""), w.player("Eve").enter(Quick, ""))
	})
}

func TestDeclineIsToldTogetherWithTheClosingAndOnlyThen(t *testing.T) {
	inWorld(t, func(w *world) {
		bob := w.player("Bob")
		ann := w.player("Ann").enter(Challenge, "Bob")
		code := ann.view().Code
		w.sql(`CREATE TRIGGER fault BEFORE DELETE ON rooms BEGIN SELECT raise(ABORT, 'fault'); END`)
		w.refused(errorOf(bob.Decline(code)), refusal.Storage)
		w.equal("told of a decline that failed", ann.heard("declined"), 0)
		w.mendWrites()
		must(bob.Decline(code))
		updates := must(ann.Updates())
		w.equal("one update", []any{len(updates), updates[0].View.Scene == nil, updates[0].Events[0].Kind}, []any{1, true, room.Declined})
	})
}
