package bot

import (
	"context"
	"time"

	"tictacssh/engine"
	"tictacssh/engine/bot/search"
	"tictacssh/engine/bot/solved"
)

// Review names the move that decided a game: the last one that made the result worse for its player.
type Review struct {
	Exact         bool          // the game is solved, so this is no estimate
	Found         bool          // false if no move changed the result, and then the rest is unset
	Index         int           // into the moves, from 0
	Better        engine.Move   // what would have kept Before
	Before, After engine.Status // the result with best play before and after the move
}

// Review looks back over a game, which need not have been played out.
// The error is that of ctx, or the refusal of a move that is not legal.
func (p *Pool) Review(ctx context.Context, v engine.Variant, moves []engine.Move, budget time.Duration) (Review, error) {
	p.searches.Add(1)
	defer p.searches.Add(-1)
	positions := []engine.Position{v.Start()}
	for i, move := range moves {
		next, err := positions[i].Play(move)
		if err != nil {
			return Review{}, err
		}
		positions = append(positions, next)
	}
	exact, deadline, random := solved.Covers(v.Game), time.Now().Add(budget*9/10), search.Seeded(0)
	result := positions[len(moves)].Outcome().Status
	// Walking backwards, the table already knows how each position turned out.
	for i := len(moves); i >= 0 && ctx.Err() == nil && (exact || time.Now().Before(deadline)); i-- {
		position, side := positions[i], positions[i].Turn()
		if stageOf(position) != playing { // before the colours are chosen, no stone is a mistake of its colour's
			break
		}
		if position.Outcome().Over() || result == side.Win() {
			continue
		}
		// A lost game is proved lost quickly back to near its mistake. A drawn one may need every position searched.
		searchesLeft := min(i/2+1, 4)
		if result == engine.Tie {
			searchesLeft = i + 1
		}
		verdict, ok := p.judge(ctx, position, time.Until(deadline)/time.Duration(searchesLeft), search.Means{Random: random})
		switch {
		case !ok:
		case result == engine.Ongoing:
			result = verdict.Expect
		case search.Merit(verdict.Expect, side) > search.Merit(result, side) && verdict.Move != moves[i]:
			return Review{Exact: exact, Found: true, Index: i, Better: verdict.Move, Before: verdict.Expect, After: result}, ctx.Err()
		}
	}
	return Review{Exact: exact}, ctx.Err()
}
