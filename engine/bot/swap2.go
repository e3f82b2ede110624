package bot

import (
	"context"
	"math/rand/v2"
	"slices"

	"tictacssh/engine"
	"tictacssh/engine/bot/line"
	"tictacssh/engine/bot/search"
)

const (
	openingNodes = 50_000 // for a search in the opening, times the level. Even a weak one has to offer a fair game
	nearlyLevel  = 0.05   // the tilt within which the computer would rather add two stones than choose a colour
)

// stage is what the player to act has to do.
type stage int8

const (
	playing    stage = iota
	scattering       // place a stone, with another of their own to follow
	balancing        // place the last stone before the opponent chooses a colour
	choosing
)

func stageOf(p engine.Position) stage {
	opening, has := p.(engine.Opening)
	if !has {
		return playing
	}
	legal := p.Legal()
	opener, acts := opening.Opener()
	added := opener == engine.First && !acts // the other player is to act, and has not swapped
	switch stones := p.Variant().Squares() - len(legal); {
	case slices.Contains(legal, engine.Swap):
		return choosing
	case stones < 2, stones == 3 && added:
		return scattering
	case stones == 2, stones == 4 && added:
		return balancing
	}
	return playing
}

// open makes a move of swap2's opening. It reports false if ctx or the budget ended before a core came free.
func (p *Pool) open(ctx context.Context, r Request, random *rand.Rand) (engine.Move, bool) {
	means := search.Means{Nodes: openingNodes * max(1, r.Level.Number()), Random: random}
	find := chooseColour
	switch stageOf(r.Position) {
	case scattering:
		return line.Stray(r.Position, random), true
	case balancing:
		find = line.Balance
	}
	verdict, ok := p.run(ctx, r.Budget, means, func(means search.Means) search.Verdict { return find(r.Position, means) })
	return verdict.Move, ok
}

// chooseColour keeps the colour that is to move by playing its best move, or takes the other, or adds two stones.
func chooseColour(p engine.Position, means search.Means) search.Verdict {
	verdict := line.Search(p, means)
	if verdict.Tilt() < nearlyLevel && slices.Contains(p.Legal(), engine.Add) {
		verdict.Move = engine.Add
	} else if verdict.Chances < 0.5 {
		verdict.Move = engine.Swap
	}
	return verdict
}
