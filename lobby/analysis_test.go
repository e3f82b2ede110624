package lobby

import (
	"fmt"
	"testing"
	"time"

	"tictacssh/engine"
	"tictacssh/lobby/account"
	"tictacssh/lobby/match"
	"tictacssh/lobby/refusal"
	"tictacssh/lobby/store"
	"tictacssh/lobby/tournament"
)

func treeOf(game engine.Game, moves string) *engine.Tree {
	tree := engine.NewTree(game.Variant())
	check(tree.PlayList(moves))
	return tree
}

func (c *client) analyse(game engine.Game, moves string) error {
	return errorOf(c.Analyse(c.w.Context(), treeOf(game, moves).Position()))
}

func (c *client) playOn(moves string) error {
	return c.Enter(c.w.Context(), DefaultOptions().PlayOn(treeOf(engine.Classic, moves)))
}

func TestNoHelpWithOnesOwnRunningGame(t *testing.T) {
	inWorld(t, func(w *world) {
		ann, bob := start(w.player("Ann"), w.player("Bob"), "a1 b1", hostFirst)
		second := w.player("Ann")
		w.refused(second.analyse(engine.Classic, "c3 c2"), refusal.Forbidden)
		w.refused(second.playOn("a1 b1"), refusal.Forbidden)
		check(second.analyse(engine.Classic, "b2"))
		check(w.player("Cat").analyse(engine.Classic, "a1 b1"))

		second.enter(Local, "", hostFirst)
		play(second, second, "a1 b1")
		wait(time.Second)
		check(second.Do(match.Resign))
		copied := must(second.history(1)).Items[0]
		w.refused(errorOf(second.Review(w.Context(), &copied, nil)), refusal.Forbidden)

		check(bob.Do(match.Resign))
		check(ann.analyse(engine.Classic, "a1 b1"))
		check(errorOf(second.Review(w.Context(), &copied, nil)))
	})
}

func TestNoHintInACopyOfOnesRunningGame(t *testing.T) {
	inWorld(t, func(w *world) {
		ann := w.player("Ann")
		check(ann.playOn("a1 b1"))
		check(errorOf(ann.Hint(w.Context())))
		start(w.player("Ann"), w.player("Bob"), "a1 b1", hostFirst)
		w.refused(errorOf(ann.Hint(w.Context())), refusal.Forbidden)
	})
}

func TestTheLastGameCanBeReviewedDuringItsRematch(t *testing.T) {
	inWorld(t, func(w *world) {
		ann, bob := start(w.player("Ann"), w.player("Bob"), firstWins, hostFirst)
		last := must(ann.history(1)).Items[0]
		wait(time.Second)
		start(ann, bob, "a1", hostFirst)
		check(errorOf(ann.Review(w.Context(), &last, nil)))
	})
}

func TestGivenMovesAreNeitherReviewedNorCredited(t *testing.T) {
	inWorld(t, func(w *world) {
		ann := w.player("Ann")
		w.refused(ann.playOn(firstWins), engine.GameOver)
		check(ann.playOn("a1 b1 b2 c3 a3"))
		w.equal("her turn, as the second side", []bool{ann.view().YourTurn(), ann.view().You == match.Responder}, []bool{true, true})
		check(ann.playOn("a1 b1 b2 c3 a3 a2"))
		check(ann.move("c1"))
		record := must(ann.history(1)).Items[0]
		w.equal("the record", []int{record.Given, int(record.Result)}, []int{6, int(match.OpenerWins)})
		w.equal("marks", len(must(ann.Review(w.Context(), &record, nil)).Marks), 0)
		w.equal("results", len(must(w.Archive.Store.Results(ann.Profile().ID.Player))), 0)
		w.equal("levels beaten", len(must(w.Archive.Beaten(ann.Profile().ID))), 0)
	})
}

func TestAReviewIsKeptAndGoesWithItsGame(t *testing.T) {
	inWorld(t, func(w *world) {
		ann, bob := start(w.player("Ann"), w.player("Bob"), firstWins, hostFirst)
		record := must(ann.history(1)).Items[0]
		made := must(ann.Review(w.Context(), &record, nil))
		record.Moves = nil // which a new review would show
		w.equal("the kept review", must(bob.Review(w.Context(), &record, nil)), made)
		check(ann.Forget())
		check(bob.Forget())
		wait(time.Minute)
		w.sql(`CREATE TABLE none_left (reviews CHECK (reviews = 0)); INSERT INTO none_left SELECT count(*) FROM reviews`)
	})
}

func TestConnectingAgainRenewsNoAllowance(t *testing.T) {
	inWorld(t, func(w *world) {
		w.studies = newStudies(true, 1)
		waited := func(c *client, times int) time.Duration {
			defer c.Depart()
			began := time.Now()
			for range times - 3 {
				check(c.payForTurn(w.Context())) // what an analysis spends, without its search
			}
			for range 3 {
				check(c.analyse(engine.Vanish, "b2 a1 c3"))
			}
			return time.Since(began).Round(time.Second / 10)
		}
		w.equal("a burst", waited(w.player("Ann"), studyBurst), time.Duration(0))
		w.equal("the same key again", waited(w.player("Ann"), 3), 3*studyEvery)
		wait(time.Hour)
		for range addressStudyBurst / studyBurst {
			w.equal("a new guest", waited(must(w.arrive(account.Caller{})), studyBurst), time.Duration(0))
		}
		w.equal("one more from that address", waited(must(w.arrive(account.Caller{})), 4), 4*addressStudyEvery)
	})
}

func TestMoreConnectionsTakeNoMoreOfTheComputersQueue(t *testing.T) {
	inWorld(t, func(w *world) {
		w.studies = newStudies(true, 1)
		turns, end := make(chan string, 10), make(chan struct{})
		for _, c := range []*client{w.player("Eve"), w.player("Eve"), w.player("Eve"), w.guest("Gus"), w.guest("Hal")} {
			go func() {
				defer must(c.takeTurn(w.Context()))()
				turns <- c.Profile().Name
				<-end
			}()
			wait(0)
		}
		w.equal("places of one address", len(turns), 1)
		check(w.stranger("Ann").analyse(engine.Vanish, "b2"))
		var order []string
		for range 5 {
			order = append(order, <-turns)
			end <- struct{}{}
			wait(0)
		}
		w.equal("order", order, []string{"Eve", "Gus", "Hal", "Eve", "Eve"})
	})
}

func TestAStudyEndsWhenTheNextGameBegins(t *testing.T) {
	inWorld(t, func(w *world) {
		ann := w.player("Ann").enter(Open, "")
		for range 3 {
			w.studies.playerTurns.Bucket(ann.Handle()).ReserveN(time.Now(), studyBurst)
		}
		answer := make(chan error)
		go func() { answer <- ann.analyse(engine.Vanish, "") }()
		wait(time.Second)
		w.player("Bob").enter(Join, ann.Room().Scene().Code)
		w.refused(<-answer, match.NotNow)
	})
}

func TestAStudyEndsWhenATournamentGameBegins(t *testing.T) {
	inWorld(t, func(w *world) {
		ann, bob := w.player("Ann"), w.player("Bob")
		bob.enter(Join, ann.organise(tournament.League))
		for range 3 {
			w.studies.playerTurns.Bucket(bob.Handle()).ReserveN(time.Now(), studyBurst)
		}
		answer := make(chan error)
		go func() { answer <- bob.analyse(engine.Vanish, "") }()
		check(ann.StartTournament())
		w.refused(<-answer, match.NotNow)
		w.places("playing", bob)
	})
}

func TestWaitToCompareWithLongGamesEndsWhenTheNextGameBegins(t *testing.T) {
	inWorld(t, func(w *world) {
		ann := w.player("Ann")
		for range freelyCompared/8 + 1 {
			start(ann, w.guest("Gus"), "a1 b2 c3 b1 b3 a3 c1 c2")
		}
		ann.enter(Open, "")
		for range 3 {
			w.studies.playerTurns.Bucket(ann.Handle()).ReserveN(time.Now(), studyBurst)
		}
		answer := make(chan error)
		go func() { answer <- ann.playOn("a2") }()
		wait(time.Second)
		w.player("Bob").enter(Join, ann.Room().Scene().Code)
		w.refused(<-answer, match.NotNow)
	})
}

func TestOnlyTheLatestReviewsAreKept(t *testing.T) {
	inWorld(t, func(w *world) {
		ann, bob := w.player("Ann"), w.player("Bob")
		var ids []string
		for i := range 3 {
			start(ann, bob, firstWins, hostFirst)
			record := must(ann.history(1)).Items[0]
			check(errorOf(ann.Review(w.Context(), &record, nil)))
			if ids = append(ids, record.ID); i == 1 {
				w.sql(fmt.Sprint(`UPDATE reviews SET number = `, store.KeptReviews, ` WHERE number = 2`))
			}
		}
		for i, want := range []error{store.ErrNotFound, nil, nil} {
			w.equal(fmt.Sprint("review ", i), errorOf(w.Archive.Store.Review(ids[i])), want)
		}
	})
}
