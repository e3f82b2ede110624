package solved

import (
	"tictacssh/engine"
	"tictacssh/engine/bot/search"
)

// value is a position's worth to the side to move: 0 for a draw, won-n for a win in n plies, n-won for a loss.
type value int8

const won value = 127

// earlier returns the worth, to the other side, of the move that leads to a position of value v.
func (v value) earlier() value {
	switch {
	case v > 0:
		return 1 - v
	case v < 0:
		return -1 - v
	}
	return 0
}

// plies returns how long a won or lost game lasts.
func (v value) plies() int { return int(won - max(v, -v)) }

// ending returns the value of a finished game.
func ending(p engine.Position) value {
	return won * value(search.Merit(p.Outcome().Status, p.Turn()))
}

// key tells positions apart, leaving aside how they came about.
func key(p engine.Position) (k uint32) {
	if vanish, ok := p.(*engine.VanishPosition); ok {
		for _, side := range []engine.Side{p.Turn(), p.Turn().Other()} {
			k <<= 4
			for _, mark := range vanish.Marks(side) {
				k = k<<4 | uint32(mark+1)
			}
		}
		return k
	}
	for square := range engine.Move(p.Variant().Squares()) {
		k = k*3 + uint32(p.At(square)+1)
	}
	return k
}

// graph is every position of a game. It never changes once it is built.
type graph struct {
	index   map[uint32]int32 // by key
	parents [][]int32
	moves   []int8  // how many each position has
	values  []value // as if no rule limited repetition or length
}

// explore visits every position by its shortest game, in which nothing repeats.
func explore(game engine.Game) *graph {
	start := game.Variant().Start()
	g := &graph{index: map[uint32]int32{key(start): 0}, parents: [][]int32{nil}}
	for queue := []engine.Position{start}; len(queue) > 0; queue = queue[1:] {
		moves := queue[0].Legal()
		for _, move := range moves {
			next := search.After(queue[0], move)
			k := key(next)
			child, seen := g.index[k]
			if !seen {
				child = int32(len(g.parents))
				g.index[k], g.parents, queue = child, append(g.parents, nil), append(queue, next)
			}
			g.parents[child] = append(g.parents[child], int32(len(g.moves)))
		}
		g.moves, g.values = append(g.moves, int8(len(moves))), append(g.values, ending(queue[0]))
	}
	g.values = g.solve(nil)
	return g
}

// solve works back from the endings, nearest first. The drawn positions, and all that it never reaches, are draws.
func (g *graph) solve(drawn []int32) []value {
	values, undecided := make([]value, len(g.values)), append([]int8(nil), g.moves...)
	for _, node := range drawn {
		undecided[node] = 0
	}
	var queue []int32
	for node, moves := range g.moves {
		if moves == 0 && g.values[node] != 0 {
			values[node], queue = g.values[node], append(queue, int32(node))
		}
	}
	for i := 0; i < len(queue); i++ {
		worth := values[queue[i]].earlier()
		for _, parent := range g.parents[queue[i]] {
			if undecided[parent] == 0 {
				continue
			}
			if undecided[parent]--; worth > 0 || undecided[parent] == 0 {
				values[parent], undecided[parent], queue = worth, 0, append(queue, parent)
			}
		}
	}
	return values
}
