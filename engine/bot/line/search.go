package line

import (
	"math"
	"math/rand/v2"
	"slices"

	"tictacssh/engine"
	"tictacssh/engine/bot/search"
)

const (
	attackTime = 0.3 // the share of time that may go on looking for a win by threats
	lead       = 800 // the estimate from which a side usually wins
)

// Glance rates moves by their patterns, and by nearness to the centre.
func Glance(p engine.Position, _ *rand.Rand) []search.Hunch {
	b := newBoard(p)
	var hunches []search.Hunch
	for _, move := range p.Legal() {
		square := b.square(move)
		hunches = append(hunches, search.Hunch{
			Move:   move,
			Wins:   b.rating(b.mover(), square).threat == wins,
			Loses:  b.opponent().count[wins] > 0 && b.rating(b.opponent(), square).threat != wins,
			Appeal: float64(b.appeal(square)) + b.centrality(square),
		})
	}
	return hunches
}

// centrality runs from 0 in a corner to about 8 in the centre, which is too little to outweigh a real shape.
func (b *board) centrality(square int) float64 {
	across, down := float64(b.variant.Width-1), float64(b.variant.Height-1)
	return 8 - 4*math.Abs(float64(2*(square%stride))/across-1) - 4*math.Abs(float64(2*(square/stride))/down-1)
}

// Search looks for a win by threats, and then deepens an alpha-beta search until time is up or the result is clear.
func Search(p engine.Position, means search.Means) search.Verdict {
	length := p.Variant().Line // a move costs about its square
	t := &tree{board: newBoard(p), table: means.Table, Meter: search.Meter{Clock: means.Clock, Stride: 5000 / (length * length)}}
	if square, plies := t.quickestForcing(math.MaxInt, attackTime); plies > 0 {
		return search.Verdict{Move: t.move(square), Expect: p.Turn().Win(), Proved: true}
	}
	root := search.Root{Meter: &t.Meter, Moves: t.rootMoves(p, means.Random)}
	refuted := map[int]int{} // the scores of moves that lose to threats
	root.Value = func(move, depth, alpha, beta int) int {
		if score, lost := refuted[move]; lost {
			return score
		}
		if t.selective() && depth > 2 && alpha+1 == beta && slices.Index(root.Moves, move) > 3 {
			depth--
		}
		return t.after(move, depth, alpha, beta, 0)
	}
	for depth := 1; !root.Decided() && !t.Stopped() && depth <= t.empties; depth++ {
		root.Deepen(depth)
		for t.selective() && !root.Decided() && !t.Stopped() {
			plies := t.refutation(root.Moves[0])
			if plies == 0 {
				break
			}
			refuted[root.Moves[0]] = 1 + plies - search.Win
			root.Moves = append(root.Moves[1:], root.Moves[0])
			root.Deepen(depth)
		}
	}
	return search.Verdict{Move: t.move(root.Moves[0]), Expect: root.Expect(p.Turn(), lead), Proved: !t.selective() && !t.Stopped()}
}

// rootMoves lists the moves worth a search, the best-looking first. There is always one.
func (t *tree) rootMoves(p engine.Position, random *rand.Rand) []int {
	candidates := t.candidates()
	moves := candidates.appendTo(nil)
	if len(moves) == 0 {
		return []int{t.square(p.Legal()[0])}
	}
	search.Shuffle(moves, random)
	look := func(square int) int { return int(t.appeal(square)) + int(t.centrality(square)/2) }
	slices.SortStableFunc(moves, func(a, b int) int { return look(b) - look(a) })
	return moves[:min(len(moves), widest)]
}

// refutation returns in how many plies the opponent wins by threats after a move, or 0 if a modest search finds no such win.
func (t *tree) refutation(move int) int {
	t.play(move)
	defer t.undo(move)
	_, plies := t.quickestForcing(t.Nodes+200+t.Nodes/4, 1)
	return plies
}
