package lobby

import (
	"fmt"
	"testing"
	"time"

	"tictacssh/lobby/match"
	"tictacssh/lobby/refusal"
)

func (w *world) seeker(name string, rating int, options ...option) *client {
	c := w.player(name)
	w.sql(fmt.Sprintf(`INSERT INTO ratings (player, game, value, deviation, volatility, games, opponents, provisional, played, settled_until)
		VALUES (%d, 'classic', %d, 60, 0.06, 20, 10, false, 0, 9e15)`, c.Profile().ID.Player, rating))
	return c.enter(Quick, "", options...)
}

func TestQuickPrefersCloseRatingsAndWidens(t *testing.T) {
	inWorld(t, func(w *world) {
		low, high, top := w.seeker("Low", 1300), w.seeker("High", 1600), w.seeker("Top", 2000)
		others := []*client{w.seeker("Timed", 1300, timed), w.seeker("Casual", 1300, casual), w.seeker("Gomoku", 1300, gomoku)}
		w.equal("the closer of two in reach", w.seeker("Mid", 1480).view().Opponent().Name, "High")
		wait(4 * time.Second)
		w.places("waiting playing waiting", low, high, top)
		wait(2 * time.Second)
		w.equal("after widening", low.view().Opponent().Name, "Top")
		w.places("waiting waiting waiting", others...)
		w.equal("rooms", w.Stats().Rooms, 5)
	})
}

func TestLonelySeekerIsOfferedTheComputerAndTakesAnyone(t *testing.T) {
	inWorld(t, func(w *world) {
		gone := w.seeker("Gone", 1500)
		gone.Depart()
		ann := w.seeker("Ann", 100)
		wait(LonelyAfter - time.Millisecond)
		w.equal("lonely early", ann.view().Lonely, false)
		wait(time.Hour)
		w.equal("lonely", ann.view().Lonely, true)
		ann.hears("play the computer")
		w.equal("opponent", w.seeker("Top", 3000).view().Opponent().Name, "Ann")

		check(ann.Enter(w.Context(), DefaultOptions().ComputerInstead(ann.enter(Quick, "", gomoku).view())))
		w.equal("instead", []any{ann.view().Opponent().Computer, ann.view().Variant.Width, len(w.queue)}, []any{true, 15, 0})
	})
}

func TestNoShowIsAborted(t *testing.T) {
	inWorld(t, func(w *world) {
		ann, bob := w.seeker("Ann", 1500, timed), w.seeker("Bob", 1500, timed)
		play(ann, bob, "a1")
		wait(match.NoShowAfter)
		w.equal("ending", []any{ann.view().Reason, must(ann.ratings())[0].Games}, []any{match.NoFirstMove, 20})
	})
}

func TestQueueLastsOnlyAsLongAsItsConnections(t *testing.T) {
	inWorld(t, func(w *world) {
		ann := w.seeker("Ann", 1500)
		w.places("playing waiting", w.player("Bob").enter(Join, ann.view().Code), w.seeker("Cyd", 1500))
		w.restart(0)
		w.equal("rooms", w.Stats().Rooms, 1)

		dee := w.seeker("Dee", 1500)
		w.breakWrites()
		w.refused(w.player("Cyd").try(Quick, ""), refusal.Storage)
		dee.hears("could not do that")
		w.equal("left over", []int{w.Stats().Rooms, len(w.queue)}, []int{1, 0})
	})
}

func TestGhostIsNotPaired(t *testing.T) {
	inWorld(t, func(w *world) {
		ghost := w.seeker("Ghost", 1500)
		ghost.silent.Store(true)
		ann := w.seeker("Ann", 1500)
		w.places("waiting menu", ann, ghost)

		far := w.seeker("Far", 2100) // in reach after 4 s, when either may look first
		far.silent.Store(true)
		wait(LonelyAfter)
		w.places("waiting menu", ann, far)
		w.places("playing", w.seeker("Bob", 1500))
	})
}

func TestSeekerIsToldOfOnlyAFewOthers(t *testing.T) {
	inWorld(t, func(w *world) {
		ann := w.player("Ann").enter(Quick, "")
		for i := range 2 * maxSeekers {
			w.guest("Gus").enter(Quick, "", func(o *Options) { o.Clock.Initial = time.Duration(1+i) * time.Minute })
		}
		w.equal("told and shown", []int{ann.heard("Gus is waiting"), len(ann.Seekers())}, []int{maxSeekers, maxSeekers})
	})
}
