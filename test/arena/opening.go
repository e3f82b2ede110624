package main

import (
	"math/rand/v2"

	"tictacssh/engine"
	"tictacssh/engine/bot/line"
	"tictacssh/engine/bot/search"
	"tictacssh/engine/bot/ultimate"
)

const (
	judgeNodes = 30_000 // positions searched to tell whether an opening is level
	maxTilt    = 0.06   // how far from level its chances may be
	attempts   = 200    // after which any opening will do, for some boards have no level one
)

// opening returns a few random moves after which our own search rates the sides level:
// four in Ultimate, three to six on a board of lines, and none on 3x3, where they would decide the game.
func opening(v engine.Variant, random *rand.Rand) (moves []engine.Move) {
	judge := func(p engine.Position, means search.Means) search.Verdict { return line.Search(p, means) }
	propose := func() []engine.Move { return line.Scatter(v, 3+random.IntN(4), random) }
	switch {
	case v.Game == engine.Ultimate:
		judge, propose = ultimate.Search, func() []engine.Move { return search.RandomMoves(v.Start(), 4, random) }
	case v.Squares() <= 9:
		return nil
	}
	table := search.NewTable(1 << 18)
	level := func(p engine.Position, nodes int, tilt float64) bool {
		return judge(p, search.Means{Nodes: nodes, Table: table, Random: random}).Tilt() <= tilt
	}
	for attempt := 0; ; attempt++ {
		moves = propose()
		p, err := v.Replay(moves)
		// A quick look spares most of the searches.
		if err == nil && !p.Outcome().Over() && (attempt > attempts || level(p, judgeNodes/30, 2*maxTilt) && level(p, judgeNodes, maxTilt)) {
			return moves
		}
	}
}
