// Package solved plays classic, misere and vanish perfectly. The first use of a game solves it
// through engine, and others who need that game meanwhile wait. Nothing here reads the clock.
package solved

import (
	"cmp"
	"math/rand/v2"
	"slices"
	"sync"

	"tictacssh/engine"
	"tictacssh/engine/bot/search"
)

var graphs = map[engine.Game]func() *graph{
	engine.Classic: sync.OnceValue(func() *graph { return explore(engine.Classic) }),
	engine.Misere:  sync.OnceValue(func() *graph { return explore(engine.Misere) }),
	engine.Vanish:  sync.OnceValue(func() *graph { return explore(engine.Vanish) }),
}

// Covers reports whether this package plays the game.
func Covers(game engine.Game) bool { return graphs[game] != nil }

// Best returns the quickest win, else a draw, else the slowest loss.
// Among equals it picks one that leaves the opponent the most ways to go wrong.
func Best(p engine.Position, random *rand.Rand) search.Verdict {
	moves, worth := graphs[p.Variant().Game]().best(p)
	return search.Proof(moves[random.IntN(len(moves))], int(worth), p.Turn())
}

// best returns every move that Best may pick, and their value.
func (g *graph) best(p engine.Position) (moves []engine.Move, bestWorth value) {
	bestWorth, mostTraps := -won, 0
	for _, move := range p.Legal() {
		next := search.After(p, move)
		worth, traps := g.exact(next).earlier(), g.mistakes(next)
		switch cmp.Or(cmp.Compare(worth, bestWorth), cmp.Compare(traps, mostTraps)) {
		case 1:
			moves, bestWorth, mostTraps = []engine.Move{move}, worth, traps
		case 0:
			moves = append(moves, move)
		}
	}
	return moves, bestWorth
}

func (g *graph) node(p engine.Position) int32 { return g.index[key(p)] }

// mistakes counts the moves that make the result worse for the side to move.
func (g *graph) mistakes(p engine.Position) (count int) {
	result := cmp.Compare(g.values[g.node(p)], 0)
	for _, move := range p.Legal() {
		if -cmp.Compare(g.values[g.node(search.After(p, move))], 0) < result {
			count++
		}
	}
	return count
}

// exact returns the value of a position in its own game. In vanish a win may come too late,
// or lead through a position that has stood twice already and so must be solved again as a draw.
func (g *graph) exact(p engine.Position) value {
	if p.Outcome().Over() {
		return ending(p)
	}
	vanish, ok := p.(*engine.VanishPosition)
	if !ok {
		return g.values[g.node(p)]
	}
	var drawn []int32
	for values := g.values; ; values = g.solve(drawn) {
		worth := values[g.node(p)]
		if worth == 0 || vanish.Played()+worth.plies() > engine.VanishMoveLimit {
			return 0
		}
		repeated := g.repetitions(p, values, map[int32]bool{})
		if len(repeated) == 0 {
			return worth
		}
		drawn = append(drawn, repeated...)
	}
}

// repetitions plays the quickest win against every defence, and returns the positions that draw on the way.
func (g *graph) repetitions(p engine.Position, values []value, seen map[int32]bool) (repeated []int32) {
	node := g.node(p)
	if seen[node] {
		return nil
	}
	seen[node] = true
	if p.Outcome().Reason == engine.Repetition {
		return []int32{node}
	}
	for _, move := range p.Legal() {
		switch next := search.After(p, move); {
		case values[node] < 0:
			repeated = slices.Concat(repeated, g.repetitions(next, values, seen))
		case values[g.node(next)].earlier() == values[node]:
			return g.repetitions(next, values, seen)
		}
	}
	return repeated
}
