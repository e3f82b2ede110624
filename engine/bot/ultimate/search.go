package ultimate

import (
	"math/rand/v2"

	"tictacssh/engine"
	"tictacssh/engine/bot/search"
)

const glancePlayouts = 12 // for each move

// Glance rates each move by a few random games.
func Glance(p engine.Position, random *rand.Rand) []search.Hunch {
	var hunches []search.Hunch
	board, source := NewBoard(p), rand.NewPCG(random.Uint64(), random.Uint64())
	for _, move := range board.Moves(nil) {
		next := board
		next.Play(move)
		hunch := search.Hunch{Move: Square(move), Wins: next.Status() == p.Turn().Win()}
		_, hunch.Loses = next.WinningMove()
		for range glancePlayouts {
			hunch.Appeal += float64(search.Merit(next.Playout(source), p.Turn())) / 2
		}
		hunches = append(hunches, hunch)
	}
	return hunches
}

// Search deepens an alpha-beta search until it must stop or has proved the result.
func Search(p engine.Position, means search.Means) search.Verdict { return trained().Search(p, means) }

// Search is the function of that name, with this network in place of the trained one.
func (net *Network) Search(p engine.Position, means search.Means) search.Verdict {
	t := newTree(net, NewBoard(p), means)
	n := &t.frames[0]
	if move, wins := n.WinningMove(); wins {
		return search.Proof(Square(move), 1, p.Turn())
	}
	moves := n.Moves(nil)
	search.Shuffle(moves, means.Random)
	root := search.NewRoot(&t.Meter, means, moves, func(move, place, depth, alpha, beta int) int {
		if alpha+1 == beta {
			return t.scout(move, place, depth, alpha, 0)
		}
		return t.after(move, depth, alpha, beta, 0)
	})
	proved := false
	for depth := 1; !proved && !t.Stopped(); depth++ {
		// A level score near the end may hide a loss among the moves that were cut short, so go for the proof.
		if root.Score == t.draw(n.turn) && depth+drawReach >= n.left {
			depth = max(depth, n.left)
		}
		root.Deepen(depth)
		proved = !t.Stopped() && (root.Decided() || depth >= n.left)
	}
	move := root.Moves[0]
	if proved && !root.Decided() {
		move = t.trap(root.Moves)
	}
	return root.Verdict(Square(move), p.Turn(), proved)
}

// trap picks, of the moves that keep a proved draw, the one with the greatest share of losing replies.
// The first move must keep it, and is the answer if the search must stop.
func (t *tree) trap(moves []Move) Move {
	loses := func(move Move, ply int) bool {
		n := &t.frames[ply]
		draw := t.draw(n.turn)
		return t.after(move, n.left, draw-1, draw, ply) < draw
	}
	best, bestShare := moves[0], 0.0
	for _, move := range moves {
		if loses(move, 0) {
			continue
		}
		next := &t.frames[1]
		next.follow(&t.frames[0].node, move)
		replies, losing := next.Moves(nil), 0
		for _, reply := range replies {
			if loses(reply, 1) {
				losing++
			}
		}
		if share := float64(losing) / float64(max(1, len(replies))); share > bestShare && !t.Stopped() {
			best, bestShare = move, share
		}
	}
	return best
}
