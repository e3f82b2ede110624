package bot

import (
	"context"
	"errors"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"tictacssh/engine"
)

const budget = 800 * time.Millisecond

// think stands in for a search that uses all the time that it is given, and returns how much that was.
func think(ctx context.Context, pool *Pool, budget time.Duration, running func(change int64)) (thought time.Duration) {
	const step = 100 * time.Microsecond
	turn := newTurn(budget)
	if core := pool.acquire(ctx, turn); core != nil {
		running(1)
		for clock := pool.clock(ctx, core, turn); clock() < 1; thought += step {
			time.Sleep(step)
		}
		running(-1)
		pool.release(core)
	}
	return thought
}

func TestACrowdThinksLessRatherThanWaits(t *testing.T) {
	const crowd = 200
	for cores, usable := range map[int]int64{1: 1, 2: 1, 4: 3} {
		synctest.Test(t, func(t *testing.T) {
			pool := NewPool(cores)
			var running atomic.Int64
			count := func(change int64) {
				if now := running.Add(change); now > usable {
					t.Errorf("%d searches run on %d cores", now, cores)
				}
			}
			var players sync.WaitGroup
			for range crowd {
				players.Go(func() {
					for range 3 {
						start := time.Now()
						thought := think(t.Context(), pool, budget, count)
						if took := time.Since(start); took > budget || thought < budget/crowd/3 {
							t.Errorf("%d cores: thought for %v and answered after %v", cores, thought, took)
						}
					}
				})
			}
			players.Wait()
		})
	}
}

func TestAShortClockGoesFirst(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		pool := NewPool(2)
		var players sync.WaitGroup
		for range 10 {
			players.Go(func() { think(t.Context(), pool, budget, func(int64) {}) })
		}
		time.Sleep(time.Millisecond)
		if thought := think(t.Context(), pool, 20*time.Millisecond, func(int64) {}); thought == 0 {
			t.Error("the search with the least time never ran")
		}
		players.Wait()
	})
}

func TestOnlyASharedCoreRests(t *testing.T) {
	for cores, rests := range map[int]bool{1: true, 2: false} {
		synctest.Test(t, func(t *testing.T) {
			start := time.Now()
			thought := think(t.Context(), NewPool(cores), budget, func(int64) {})
			if took := time.Since(start); took > thought != rests || thought < budget/2 {
				t.Errorf("%d cores: thought for %v of %v", cores, thought, took)
			}
		})
	}
}

func TestAnswersInTimeWithoutACore(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		pool, start := NewPool(1), time.Now()
		pool.acquire(t.Context(), newTurn(budget))
		choose(t, pool, Request{engine.Gomoku.Variant().Start(), Hard, 1, budget})
		if took := time.Since(start); took > budget || len(pool.waiting) > 0 {
			t.Errorf("answered after %v, and left %d waiting", took, len(pool.waiting))
		}
	})
}

func TestLeavingCancelsRunningAndWaitingSearches(t *testing.T) {
	pool := NewPool(1)
	ctx, leave := context.WithCancel(t.Context())
	var players sync.WaitGroup
	for _, game := range []engine.Game{engine.Ultimate, engine.Gomoku} {
		players.Go(func() {
			if _, err := pool.Choose(ctx, Request{game.Variant().Start(), Hard, 1, 24 * time.Hour}); !errors.Is(err, context.Canceled) {
				t.Errorf("%s: error %v, want cancellation", game, err)
			}
		})
	}
	for pool.Searches() < 2 {
		time.Sleep(time.Millisecond)
	}
	leave()
	players.Wait()
	if pool.Searches() != 0 || len(pool.idle) != 1 || len(pool.waiting) != 0 {
		t.Errorf("left %d searches, %d idle cores and %d waiting", pool.Searches(), len(pool.idle), len(pool.waiting))
	}
}
