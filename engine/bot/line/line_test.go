package line

import (
	"math/rand/v2"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"tictacssh/engine"
	"tictacssh/engine/bot/search"
)

func custom(width, height, line int) engine.Variant {
	return engine.Variant{Game: engine.Custom, Width: width, Height: height, Line: line}
}

func endless(tableBytes int) search.Means {
	return search.Means{Clock: func() float64 { return 0 }, Table: search.NewTable(tableBytes), Random: rand.New(rand.NewPCG(1, 2))}
}

func winningMoves(p engine.Position) []engine.Move {
	return slices.DeleteFunc(p.Legal(), func(m engine.Move) bool {
		return search.After(p, m).Outcome().Status != p.Turn().Win()
	})
}

func (b *board) movesOf(s set) (moves []engine.Move) {
	for _, square := range s.appendTo(nil) {
		moves = append(moves, b.move(square))
	}
	return moves
}

type state struct {
	views   [2]view
	turn    engine.Side
	empties int
	key     uint64
}

func (b *board) state() state { return state{b.views, b.turn, b.empties, b.key} }

// sameAs compares all but the patterns of marked squares, which depend on the order of play.
func (b *board) sameAs(other *board, p engine.Position) bool {
	copied := *other
	for move := range engine.Move(p.Variant().Squares()) {
		for side := range b.views {
			if square := b.square(move); p.At(move) != engine.Empty {
				copied.views[side].patterns[square] = b.views[side].patterns[square]
			}
		}
	}
	return b.state() == copied.state()
}

func TestBoardAgreesWithEngine(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		side := rapid.IntRange(engine.MinSide, engine.MaxSide)
		width, height := side.Draw(t, "width"), side.Draw(t, "height")
		p := custom(width, height, rapid.IntRange(engine.MinSide, max(width, height)).Draw(t, "line")).Start()
		b, random := newBoard(p), rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 0))
		for played := range 60 {
			// Half of the moves build on the mover's best shape, so that long lines come about too.
			moves := p.Legal()
			search.Shuffle(moves, random)
			move := moves[0]
			if random.IntN(2) == 0 {
				worth := func(m engine.Move) int { return int(b.rating(b.mover(), b.square(m)).worth) }
				move = slices.MaxFunc(moves, func(a, b engine.Move) int { return worth(a) - worth(b) })
			}
			before, square, rated := b.state(), b.square(move), b.rating(b.mover(), b.square(move)).threat
			b.play(square)
			if b.undo(square); b.state() != before {
				t.Fatalf("undo of %d left a trace", move)
			}
			earlier := b.mover().count[wins]
			b.play(square)
			if p = search.After(p, move); p.Outcome().Over() {
				if won := p.Outcome().Status != engine.Tie; won != (rated == wins) {
					t.Fatalf("move %d was rated %d, and the result is %d", move, rated, p.Outcome().Status)
				}
				return
			}
			if made := b.opponent().count[wins]; earlier == 0 && (rated >= makesFour != (made > 0) || rated >= unstoppable != (made > 1)) {
				t.Fatalf("move %d was rated %d, and made %d ways to win", move, rated, made)
			}
			if played%4 > 0 && b.mover().count[wins] == 0 {
				continue
			}
			if got, want := b.movesOf(b.mover().having[wins]), winningMoves(p); !slices.Equal(got, want) {
				t.Fatalf("winning moves %v, want %v", got, want)
			}
			if !b.sameAs(newBoard(p), p) {
				t.Fatalf("after %d the board differs from one made afresh", move)
			}
		}
	})
}

func TestShapes(t *testing.T) {
	for track, want := range map[string]shape{
		"....*....": openOne, "...o*....": one, "..o.*..o.": dead, "...x*....": openTwo, "..ox*....": two,
		"..xx*....": openThree, ".x.x*....": openThree, ".oxx*....": three, "o.xx*.o..": three, "x.x.*....": three,
		".xxx*....": openFour, "oxxx*....": four, "xx.x*....": four, ".x.x*x.x.": openFour, "..xx*xx..": five, ".xxx*xx..": five,
	} {
		var own, blocked uint64
		for bit, mark := range track {
			switch mark {
			case 'x':
				own |= 1 << bit
			case 'o':
				blocked |= 1 << bit
			}
		}
		if got := shapeOf(own, blocked, 5); got != want {
			t.Errorf("%s is shape %d, want %d", track, got, want)
		}
	}
}

func TestValuesOfSmallBoards(t *testing.T) {
	for v, want := range map[engine.Variant]engine.Status{
		custom(3, 3, 3): engine.Tie, custom(4, 3, 3): engine.FirstWins, custom(4, 4, 3): engine.FirstWins, custom(4, 4, 4): engine.Tie,
	} {
		checkValue(t, v, want)
	}
}

func checkValue(t *testing.T, v engine.Variant, want engine.Status) {
	t.Helper()
	if got := Search(v.Start(), endless(8<<20)); !got.Proved || got.Expect != want {
		t.Errorf("%v: verdict %+v, want a proof of %d", v, got, want)
	}
}

func minimax(p engine.Position, alpha, beta int) int {
	if p.Outcome().Over() {
		return search.Merit(p.Outcome().Status, p.Turn())
	}
	for _, move := range p.Legal() {
		if alpha = max(alpha, -minimax(search.After(p, move), -beta, -alpha)); alpha >= beta {
			break
		}
	}
	return alpha
}

// One table serves every board here, as it does in a pool.
func TestSearchAgreesWithMinimax(t *testing.T) {
	means := endless(1 << 16)
	rapid.Check(t, func(t *rapid.T) {
		p := rapid.SampledFrom([]engine.Variant{custom(4, 3, 3), custom(3, 4, 3), custom(4, 4, 4), custom(5, 3, 4), custom(5, 4, 4)}).Draw(t, "board").Start()
		for len(p.Legal()) > 9 {
			next := search.After(p, rapid.SampledFrom(p.Legal()).Draw(t, "move"))
			if next.Outcome().Over() {
				break
			}
			p = next
		}
		if len(p.Legal()) > 9 {
			t.Skip("too early an end")
		}
		got, want := Search(p, means), minimax(p, -1, 1)
		if !got.Proved || got.Expect != search.Result(want, p.Turn()) || -minimax(search.After(p, got.Move), -1, 1) != want {
			t.Fatalf("verdict %+v, want merit %d", got, want)
		}
	})
}
