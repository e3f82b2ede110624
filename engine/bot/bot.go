// Package bot is the computer opponent and the coach.
//
// All work happens on the caller's goroutine, and a Pool is safe for concurrent use. Only Hard
// in a game that is not solved, and the review of such a game, wait for a core or read the clock.
package bot

import (
	"context"
	"math/rand/v2"
	"time"

	"tictacssh/engine"
	"tictacssh/engine/bot/generic"
	"tictacssh/engine/bot/line"
	"tictacssh/engine/bot/search"
	"tictacssh/engine/bot/solved"
	"tictacssh/engine/bot/ultimate"
)

// Request asks for a move.
type Request struct {
	Position engine.Position // a game that is not over
	Level    Level
	Seed     uint64 // decides among moves that seem equal
	Budget   time.Duration
}

// player is how the computer goes about one kind of game.
type player struct {
	glance func(engine.Position, *rand.Rand) []search.Hunch
	search func(engine.Position, search.Means) search.Verdict
}

func playerOf(game engine.Game) player {
	switch game {
	case engine.Ultimate:
		return player{ultimate.Glance, ultimate.Search}
	case engine.Gomoku, engine.Custom:
		return player{line.Glance, line.Search}
	}
	return player{generic.Glance, generic.Search}
}

// Choose returns a move within the budget, however busy the pool is. The only error is that of ctx,
// unless the game is already over.
func (p *Pool) Choose(ctx context.Context, r Request) (engine.Move, error) {
	p.searches.Add(1)
	defer p.searches.Add(-1)
	if r.Position.Outcome().Over() {
		return 0, engine.GameOver.Refuse("The game is over.")
	}
	random := seeded(r.Seed)
	if r.Level == Hard {
		if verdict, ok := p.judge(ctx, r.Position, r.Budget, random); ok {
			return verdict.Move, ctx.Err()
		}
	}
	if err := ctx.Err(); err != nil {
		return 0, err
	}
	return casual(r.Level, playerOf(r.Position.Variant().Game).glance(r.Position, random), random), nil
}

// judge finds the best move. It reports false if ctx or the budget ended before a core came free.
func (p *Pool) judge(ctx context.Context, position engine.Position, budget time.Duration, random *rand.Rand) (search.Verdict, bool) {
	if solved.Covers(position.Variant().Game) {
		return solved.Best(position, random), true
	}
	turn := newTurn(budget)
	core := p.acquire(ctx, turn)
	if core == nil {
		return search.Verdict{}, false
	}
	defer p.release(core)
	if core.table == nil {
		core.table = search.NewTable(min(maxTable, allTables/p.cores))
	}
	means := search.Means{Clock: p.clock(ctx, core, turn), Table: core.table, Random: random}
	return playerOf(position.Variant().Game).search(position, means), true
}

func seeded(seed uint64) *rand.Rand { return rand.New(rand.NewPCG(seed, search.Mix(seed))) }
