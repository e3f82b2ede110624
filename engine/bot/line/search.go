package line

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"

	"tictacssh/engine"
	"tictacssh/engine/bot/search"
)

const (
	idleness      = 20 // what a move loses in appeal if the search would not consider it
	widest        = 50 // moves tried at the root
	onlyMoveDepth = 8  // enough for the score of a position that leaves no choice
)

// Prepare builds the tables for five in a row, which a first search would otherwise spend its time on.
func Prepare() {
	trained()
	patternTable()
	rulesOf(engine.Gomoku.Variant()).pairTable()
	rulesOf(engine.Swap2.Variant()).pairTable()
}

// Glance rates moves by the network's first impression.
func Glance(p Position) []search.Hunch {
	b := newBoard(trained(), p, 0)
	var hunches []search.Hunch
	candidates := b.candidates()
	for _, move := range b.ranked(&b.empty) {
		square, appeal := move.Move(), float64(move.Rank())/appealLogit
		if !candidates.has(square) {
			appeal -= idleness
		}
		hunches = append(hunches, search.Hunch{
			Move:   engine.Move(square),
			Wins:   b.mover()[wins].has(square),
			Loses:  b.opponent()[wins].any() && !b.opponent()[wins].has(square),
			Appeal: appeal,
		})
	}
	return hunches
}

// ranked returns the squares of a set, ranked by their appeal and by nearness to the centre.
func (b *board) ranked(s *set) (moves []search.Ranked) {
	squares, appeals := new(rater).rate(b, s)
	for i, square := range squares {
		place := b.places[square]
		outward := distance(2*place.column, uint8(b.variant.Width-1)) + distance(2*place.row, uint8(b.variant.Height-1))
		moves = append(moves, search.Rank(int(square), appeals[i]-int32(outward*outward)/4))
	}
	return moves
}

// Search deepens an alpha-beta search until it must stop or the result is clear. It plays a win by threats the quickest way.
func Search(p Position, means search.Means) search.Verdict { return trained().Search(p, means) }

// Search is the function of that name, with this network in place of the trained one.
func (net *Network) Search(p Position, means search.Means) search.Verdict {
	t := &tree{board: newBoard(net, p, maxPly), table: means.Table}
	stride := 300
	if t.pairs == nil {
		stride = 5000 / (t.length * t.length) // working out shapes costs about the square of the length
	}
	t.Meter = search.NewMeter(means, stride)
	if square, won := t.quickestForcing(math.MaxInt, huntShare); won {
		return search.Proof(engine.Move(square), 1, t.turn)
	}
	root := search.NewRoot(&t.Meter, means, t.rootMoves(means.Random), func(move, place, depth, alpha, beta int) int {
		if depth = (depth - 1) * onePly; alpha+1 == beta {
			return t.scout(move, depth, t.reduction(place, 0, depth, false), alpha)
		}
		return t.after(move, depth, alpha, beta)
	})
	for depth := 1; !root.Decided() && !t.Stopped() && depth <= min(t.empties, maxPly); depth++ {
		if root.Deepen(depth); len(root.Moves) == 1 && depth >= onlyMoveDepth && t.selective() {
			break
		}
	}
	move, proved := root.Moves[0], !t.selective() && !t.Stopped()
	if root.Score > search.Decided {
		if square, won := t.quickestForcing(search.Win-root.Score, 1); won {
			move = square
		}
	}
	return root.Verdict(engine.Move(move), t.turn, proved)
}

// rootMoves lists the moves worth a search, the best-looking first. There is always one.
func (t *tree) rootMoves(random *rand.Rand) (moves []int) {
	candidates := t.candidates()
	if !candidates.any() {
		if candidates = t.opponent()[unstoppable]; !candidates.any() {
			candidates = t.empty
		}
	}
	ranked := t.ranked(&candidates)
	search.Shuffle(ranked, random)
	slices.SortStableFunc(ranked, func(a, b search.Ranked) int { return cmp.Compare(b.Rank(), a.Rank()) })
	for _, move := range ranked[:min(len(ranked), widest)] {
		moves = append(moves, move.Move())
	}
	return moves
}
