// Package generic plays any game through engine.Position alone, so that a new game has an opponent from the start.
package generic

import (
	"math/rand/v2"
	"slices"

	"tictacssh/engine"
	"tictacssh/engine/bot/search"
)

const (
	maxRounds  = 2000 // random games for each move, beyond which the average barely shifts
	maxPlayout = 1000 // moves after which a random game counts as drawn
)

// Glance looks two plies ahead. It has no taste: every move has the same appeal.
func Glance(p engine.Position, _ *rand.Rand) []search.Hunch {
	var hunches []search.Hunch
	win, loss := p.Turn().Win(), p.Turn().Other().Win()
	for _, move := range p.Legal() {
		next := search.After(p, move)
		punishes := func(reply engine.Move) bool { return search.After(next, reply).Outcome().Status == loss }
		hunches = append(hunches, search.Hunch{
			Move:  move,
			Wins:  next.Outcome().Status == win,
			Loses: next.Outcome().Status == loss || slices.ContainsFunc(next.Legal(), punishes),
		})
	}
	return hunches
}

// Search takes a win, or else the safe move that does best in random games.
func Search(p engine.Position, means search.Means) search.Verdict {
	hunches, side := Glance(p, means.Random), p.Turn()
	if i := slices.IndexFunc(hunches, func(h search.Hunch) bool { return h.Wins }); i >= 0 {
		return search.Proof(hunches[i].Move, 1, side)
	}
	safe := slices.DeleteFunc(slices.Clone(hunches), func(h search.Hunch) bool { return h.Loses })
	if len(safe) == 0 {
		return search.Proof(hunches[0].Move, -1, side)
	}
	search.Shuffle(safe, means.Random)
	totals, games := make([]int, len(safe)), 0
	for meter := search.NewMeter(means, 1); games < maxRounds*len(safe) && !meter.Count(); games++ {
		i := games % len(safe)
		totals[i] += search.Merit(playout(search.After(p, safe[i].Move), means.Random), side)
	}
	best := slices.Index(totals, slices.Max(totals))
	lead := float64(totals[best]) / float64(games/len(safe)+1)
	// Random games flatter both sides, so only a lead of four in five foretells a result.
	return search.Verdict{Move: safe[best].Move, Chances: (1 + lead) / 2, Expect: search.Result(int(lead/0.8), side)}
}

func playout(p engine.Position, random *rand.Rand) engine.Status {
	for played := 0; played < maxPlayout && !p.Outcome().Over(); played++ {
		p = search.After(p, search.AnyMove(p, random))
	}
	return p.Outcome().Status
}
