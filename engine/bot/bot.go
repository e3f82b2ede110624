// Package bot is the computer opponent and the coach.
//
// All work happens on the caller's goroutine, and a Pool is safe for concurrent use. Only the levels
// above Medium in a game that is not solved and swap2's opening wait for a core or stop by the clock.
// Reviews and analyses queue among themselves, and slow down while games need the cores.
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

const (
	briefNodes = 500     // a search of no more positions is over too soon to be worth queueing
	ownTable   = 1 << 20 // bytes, at most, for a search with a limit of positions
)

// Request asks for a move.
type Request struct {
	Position engine.Position // a game that is not over
	Level    Level
	Seed     uint64 // decides among moves that seem equal
	Budget   time.Duration
}

// Contempt is what a draw at Ultimate costs the computer at its best, so that it keeps the game alive.
const Contempt = search.Logit * 3 / 5

// player is how the computer goes about one kind of game.
type player struct {
	glance func(engine.Position, *rand.Rand) []search.Hunch
	search func(engine.Position, search.Means) search.Verdict
	effort func(skill) effort
}

func playerOf(game engine.Game) player {
	switch game {
	case engine.Ultimate:
		return player{ultimate.Glance, ultimate.Search, func(s skill) effort { return s.ultimate }}
	case engine.Gomoku, engine.Swap2, engine.Custom:
		return player{
			func(p engine.Position, _ *rand.Rand) []search.Hunch { return line.Glance(p) },
			func(p engine.Position, means search.Means) search.Verdict { return line.Search(p, means) },
			func(s skill) effort { return s.lines },
		}
	}
	return player{generic.Glance, generic.Search, func(s skill) effort { return s.small }}
}

// Choose returns a move within the budget, however busy the pool is. The only error is that of ctx,
// unless the game is already over.
func (p *Pool) Choose(ctx context.Context, r Request) (engine.Move, error) {
	p.searches.Add(1)
	defer p.searches.Add(-1)
	if r.Position.Outcome().Over() {
		return 0, engine.GameOver.Refuse("The game is over.")
	}
	random, player := search.Seeded(r.Seed), playerOf(r.Position.Variant().Game)
	effort, luck := player.effort(r.Level.skill()), random.Float64()
	if stageOf(r.Position) != playing {
		if move, ok := p.open(ctx, r, random); ok {
			return move, ctx.Err()
		}
	} else if luck >= effort.careless+effort.hasty {
		if verdict, ok := p.judge(ctx, r.Position, r.Budget, effort.means(random)); ok {
			return verdict.Move, ctx.Err()
		}
	}
	if err := ctx.Err(); err != nil {
		return 0, err
	}
	return impulse(player.glance(r.Position, random), luck < effort.careless, random), nil
}

// judge finds the best move. It reports false if ctx or the budget ended before a core came free.
func (p *Pool) judge(ctx context.Context, position engine.Position, budget time.Duration, means search.Means) (search.Verdict, bool) {
	if solved.Covers(position.Variant().Game) {
		return solved.Best(position, means.Random), true
	}
	return p.run(ctx, budget, means, func(means search.Means) search.Verdict {
		return playerOf(position.Variant().Game).search(position, means)
	})
}

// run gives a search its table and, unless it is brief, a core and a clock.
func (p *Pool) run(ctx context.Context, budget time.Duration, means search.Means, find func(search.Means) search.Verdict) (search.Verdict, bool) {
	if means.Nodes == 0 || means.Nodes > briefNodes {
		turn := newTurn(budget)
		core := p.acquire(ctx, turn)
		if core == nil {
			return search.Verdict{}, false
		}
		defer p.release(core)
		if core.table == nil {
			core.table = search.NewTable(min(TableBytes, allTables/p.cores))
		}
		means.Clock, means.Table = p.clock(ctx, core, turn), core.table
	}
	if means.Nodes > 0 { // what stronger searches left in the core's table would lift the level
		means.Table = search.NewTable(min(ownTable, 8*means.Nodes))
	}
	return find(means), true
}
