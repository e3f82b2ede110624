package line

import (
	"cmp"
	"math/rand/v2"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"tictacssh/engine"
	"tictacssh/engine/bot/network"
	"tictacssh/engine/bot/search"
)

func custom(width, height, line int) engine.Variant {
	return engine.Variant{Game: engine.Custom, Width: width, Height: height, Line: line}
}

func endless(tableBytes int) search.Means {
	return search.Means{Clock: func() float64 { return 0 }, Table: search.NewTable(tableBytes), Random: rand.New(rand.NewPCG(1, 2))}
}

func limited(nodes int) search.Means {
	return search.Means{Nodes: nodes, Table: search.NewTable(1 << 16), Random: search.Seeded(1)}
}

func winningMoves(p engine.Position) []engine.Move {
	return slices.DeleteFunc(p.Legal(), func(m engine.Move) bool {
		return search.After(p, m).Outcome().Status != p.Turn().Win()
	})
}

func (s *set) moves() (moves []engine.Move) {
	for square := range s.all {
		moves = append(moves, engine.Move(square))
	}
	return moves
}

type state struct {
	views    [2]view
	cells    [squares]network.Cell
	turn     engine.Side
	empties  int
	key      uint64
	estimate int
}

// state leaves out the cells of marked squares, which depend on the order of play.
func (b *board) state() state {
	s := state{views: b.views, turn: b.turn, empties: b.empties, key: b.key, estimate: b.estimate()}
	for square := range b.empty.all {
		s.cells[square] = b.cells[square]
	}
	return s
}

func anyVariant(t *rapid.T) engine.Variant {
	if rapid.IntRange(0, 3).Draw(t, "kind") == 0 {
		return engine.Swap2.Variant()
	}
	side := rapid.IntRange(engine.MinSide, engine.MaxSide)
	width, height := side.Draw(t, "width"), side.Draw(t, "height")
	return custom(width, height, rapid.IntRange(engine.MinSide, max(width, height)).Draw(t, "line"))
}

func TestBoardAgreesWithEngine(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		const plies = 60
		p := anyVariant(t).Start()
		b, random := newBoard(trained(), p, plies), search.Seeded(rapid.Uint64().Draw(t, "seed"))
		for played := range plies {
			// Half of the moves build on the mover's best shape, so that long lines come about too.
			moves := b.empty.moves()
			search.Shuffle(moves, random)
			move := moves[0]
			if random.IntN(2) == 0 {
				move = slices.MaxFunc(moves, func(x, y engine.Move) int { return cmp.Compare(b.threat(b.turn, int(x)), b.threat(b.turn, int(y))) })
			}
			before, square, rated := b.state(), int(move), b.threat(b.turn, int(move))
			b.play(square)
			if b.undo(); b.state() != before {
				t.Fatalf("undo of %d left a trace", move)
			}
			earlier := b.mover()[wins].count()
			b.play(square)
			if p = search.After(p, move); p.Outcome().Over() {
				if won := p.Outcome().Status != engine.Tie; won != (rated == wins) {
					t.Fatalf("move %d was rated %d, and the result is %d", move, rated, p.Outcome().Status)
				}
				return
			}
			if made := b.opponent()[wins].count(); earlier == 0 && (rated >= makesFour != (made > 0) || rated >= unstoppable != (made > 1)) {
				t.Fatalf("move %d was rated %d, and made %d ways to win", move, rated, made)
			}
			if played%4 > 0 && !b.mover()[wins].any() {
				continue
			}
			if got, want := b.mover()[wins].moves(), winningMoves(p); !slices.Equal(got, want) {
				t.Fatalf("winning moves %v, want %v", got, want)
			}
			if b.state() != newBoard(trained(), p, 0).state() {
				t.Fatalf("after %d the board differs from one made afresh", move)
			}
		}
	})
}

func TestBlocksAreTheMovesThatStopEveryOpenFour(t *testing.T) {
	random, checked := search.Seeded(1), 0
	for game := 0; checked < 100; game++ {
		p := []engine.Game{engine.Gomoku, engine.Swap2}[game%2].Variant().Start()
		for ; !p.Outcome().Over(); p = search.After(p, Stray(p, random)) {
			b := newBoard(nil, p, 1)
			if !b.opponent()[unstoppable].any() || b.opponent()[wins].any() {
				continue
			}
			checked++
			blocks := b.blocks()
			for _, move := range b.empty.moves() {
				b.play(int(move))
				stopped := !b.mover()[unstoppable].any()
				if b.undo(); stopped && !blocks.has(int(move)) {
					t.Fatalf("in game %d, %d is a block too, besides %v", game, move, blocks.moves())
				}
			}
		}
	}
}

func TestShapes(t *testing.T) {
	for exact, shapes := range map[bool]map[string]shape{
		false: {
			"....*....": openOne, "...o*....": one, "..o.*..o.": dead, "...x*....": openTwo, "..ox*....": two,
			"..xx*....": openThree, ".x.x*....": openThree, ".oxx*....": three, "o.xx*.o..": three, "x.x.*....": three,
			".xxx*....": openFour, "oxxx*....": four, "xx.x*....": four, ".x.x*x.x.": openFour, "..xx*xx..": five, ".xxx*xx..": five,
		},
		true: {"..xx*xx..": five, ".xxx*xx..": dead, ".xxx*.x..": four, ".xxx*....": openFour, "oxxx*.x..": dead},
	} {
		for text, want := range shapes {
			var marks track
			for i, mark := range text {
				marks |= map[rune]track{'x': 1, 'o': 2}[mark] << (2 * i)
			}
			if got, _ := (rules{5, exact}).read(marks, 4, engine.First); got.shape() != want {
				t.Errorf("%s is shape %d, want %d (exact: %t)", text, got.shape(), want, exact)
			}
		}
	}
}

func TestOnlyGomokuCountsSixInARow(t *testing.T) {
	for game, wins := range map[engine.Game]bool{engine.Gomoku: true, engine.Swap2: false} {
		v := game.Variant()
		p := v.Start()
		for i, column := range []int{4, 5, 6, 8, 9} {
			p = search.After(search.After(p, v.Square(column, 7)), v.Square(3*i, 0))
		}
		if got := Search(p, limited(2000)); (got.Move == v.Square(7, 7)) != wins {
			t.Errorf("%s: played %s", game, v.CellName(got.Move))
		}
	}
}

func TestALimitOfPositionsMakesASearchRepeatable(t *testing.T) {
	v := engine.Gomoku.Variant()
	p, err := v.Replay(Scatter(v, 4, search.Seeded(1)))
	if err != nil {
		t.Fatal(err)
	}
	if first, second := Search(p, limited(5000)), Search(p, limited(5000)); first != second {
		t.Errorf("%+v, and then %+v", first, second)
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
