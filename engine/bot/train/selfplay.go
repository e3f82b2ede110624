package main

import (
	"math/rand/v2"

	"tictacssh/engine"
	"tictacssh/engine/bot/network"
	"tictacssh/engine/bot/search"
)

const (
	maxTilt    = 0.3  // how far from level an opening may be
	strayShare = 0.04 // of moves. A search meets far more bad moves than good play would show the network
	longest    = 140  // plies, after which a game counts as drawn
)

// game is a game of self-play.
type game struct {
	Opening []engine.Move
	Plies   []ply
	Result  engine.Status
}

// ply is a searched position and what was played there.
type ply struct {
	Best, Played engine.Move
	Chances      float32
}

func (c course) selfPlay(weights *network.Weights, r round, random *rand.Rand) (games []game) {
	find, means := c.searcher(weights), search.Means{Nodes: r.nodes, Table: search.NewTable(1 << 19), Random: random}
	for len(games) < r.games {
		g := game{Opening: c.opening(random)}
		p, err := c.variant.Replay(g.Opening)
		if err != nil || find(p, search.Means{Nodes: r.nodes / 4, Table: means.Table, Random: random}).Tilt() > maxTilt {
			continue
		}
		for !p.Outcome().Over() && len(g.Plies) < longest {
			verdict := find(p, means)
			played := verdict.Move
			if random.Float64() < strayShare {
				played = c.stray(p, random)
			}
			g.Plies, p = append(g.Plies, ply{verdict.Move, played, float32(verdict.Chances)}), search.After(p, played)
		}
		g.Result = p.Outcome().Status
		games = append(games, g)
	}
	return games
}

// target is what the head should say of a position: the chances themselves, and not their logit.
type target [network.Outputs]float32

// open reports whether the choice of move still matters. In a won or lost position one is as good as another.
func (t target) open() bool { return 0.02 < t[network.Lead] && t[network.Lead] < 0.98 }

// targets blends each ply's search with those after it, as far as the best moves were played.
// Foresight is the weight of what followed: the λ of TD(λ).
func (g game) targets(foresight float32) []target {
	targets, later := make([]target, len(g.Plies)), target{network.Lead: 0.5, network.Draw: 1}
	if _, won := g.Result.Winner(); won {
		later = target{} // the side to move at the end has lost
	}
	for i := len(targets) - 1; i >= 0; i-- {
		chances := g.Plies[i].Chances
		if g.Plies[i].Played == g.Plies[i].Best {
			chances += foresight * (1 - later[network.Lead] - chances)
		}
		later[network.Lead] = chances
		targets[i] = later
	}
	return targets
}
