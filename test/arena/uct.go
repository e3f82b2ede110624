package main

import (
	"math"
	"math/rand/v2"
	"time"

	"tictacssh/engine"
	"tictacssh/engine/bot/search"
	"tictacssh/engine/bot/ultimate"
)

// exploration is UCB1's constant, for rewards from 0 to 1.
const exploration = 0.7

type uctNode struct {
	move, firstChild, children int32
	visits, reward             float32 // for the side that made the move
}

// uct is plain UCT for Ultimate: UCB1, uniformly random playouts and the most visited move.
// It runs on the computer's own bitboard, so that the match compares searches and not boards.
type uct struct {
	nodes  []uctNode
	moves  []ultimate.Move
	source *rand.PCG
}

func plainUCT(budget time.Duration) contestant {
	u := &uct{}
	return func(p engine.Position, seed uint64) engine.Move {
		u.nodes, u.source = append(u.nodes[:0], uctNode{}), rand.NewPCG(seed, 1)
		board := ultimate.NewBoard(p)
		for start := time.Now(); time.Since(start) < budget; {
			for range 100 {
				u.visit(0, board)
			}
		}
		best := u.bestChild(0, func(n uctNode) float32 { return n.visits })
		return ultimate.Square(int(u.nodes[best].move))
	}
}

// visit plays one game through a node, whose position is given, and returns its result.
func (u *uct) visit(at int32, board ultimate.Board) engine.Status {
	mover, result := board.Turn().Other(), board.Status()
	switch {
	case result != engine.Ongoing:
	case u.nodes[at].visits == 0:
		result = board.Playout(u.source)
	default:
		if u.nodes[at].children == 0 {
			u.expand(at, &board)
		}
		doubt := float32(exploration * exploration * math.Log(float64(u.nodes[at].visits)))
		child := u.bestChild(at, func(n uctNode) float32 {
			if n.visits == 0 {
				return math.MaxFloat32
			}
			return n.reward/n.visits + float32(math.Sqrt(float64(doubt/n.visits)))
		})
		board.Play(int(u.nodes[child].move))
		result = u.visit(child, board)
	}
	u.nodes[at].visits++
	u.nodes[at].reward += float32(1+search.Merit(result, mover)) / 2
	return result
}

func (u *uct) expand(at int32, board *ultimate.Board) {
	u.moves = board.Moves(u.moves[:0])
	search.Shuffle(u.moves, rand.New(u.source))
	u.nodes[at].firstChild, u.nodes[at].children = int32(len(u.nodes)), int32(len(u.moves))
	for _, move := range u.moves {
		u.nodes = append(u.nodes, uctNode{move: int32(move)})
	}
}

func (u *uct) bestChild(at int32, worth func(uctNode) float32) int32 {
	first := u.nodes[at].firstChild
	best, bestWorth := first, float32(-1)
	for child := first; child < first+u.nodes[at].children; child++ {
		if w := worth(u.nodes[child]); w > bestWorth {
			best, bestWorth = child, w
		}
	}
	return best
}
