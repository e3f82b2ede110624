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
		_, hunch.Loses = next.winningMove()
		for range glancePlayouts {
			hunch.Appeal += float64(1 + search.Merit(next.Playout(source), p.Turn()))
		}
		hunches = append(hunches, hunch)
	}
	return hunches
}

// Search deepens an alpha-beta search until time is up or it has proved the result.
func Search(p engine.Position, means search.Means) search.Verdict {
	n := newNode(NewBoard(p))
	if move, wins := n.winningMove(); wins {
		return search.Verdict{Move: Square(move), Expect: p.Turn().Win(), Proved: true}
	}
	t := &tree{Meter: search.Meter{Clock: means.Clock, Stride: 1000}, table: means.Table, odds: smallOdds(), side: n.turn}
	root := search.Root{Meter: &t.Meter, Moves: n.Moves(nil), Value: func(move, depth, alpha, beta int) int {
		return t.after(n, move, depth, alpha, beta, 0)
	}}
	search.Shuffle(root.Moves, means.Random)
	proved := false
	for depth := 1; !proved && !t.Stopped(); depth++ {
		root.Deepen(depth)
		proved = !t.Stopped() && (root.Decided() || depth >= n.left)
	}
	move := root.Moves[0]
	if proved && !root.Decided() {
		move = t.trap(n, root.Moves)
	}
	return search.Verdict{Move: Square(move), Expect: root.Expect(p.Turn(), lead), Proved: proved}
}

// trap picks, of the moves that keep a proved draw, the one with the greatest share of losing replies.
// The first move must keep it, and is the answer if time is up.
func (t *tree) trap(n *node, moves []Move) Move {
	loses := func(n *node, move Move) bool {
		draw := t.draw(n.turn)
		return t.after(n, move, n.left, draw-1, draw, 0) < draw
	}
	best, bestShare := moves[0], 0.0
	for _, move := range moves {
		if loses(n, move) {
			continue
		}
		var next node
		next.follow(n, move)
		replies, losing := next.Moves(nil), 0
		for _, reply := range replies {
			if loses(&next, reply) {
				losing++
			}
		}
		if share := float64(losing) / float64(max(1, len(replies))); share > bestShare && !t.Stopped() {
			best, bestShare = move, share
		}
	}
	return best
}
