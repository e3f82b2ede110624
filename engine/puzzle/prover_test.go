package puzzle

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"tictacssh/engine"
)

// winsWithin is the definition of "win in n", with no table and no move left out.
func winsWithin(p engine.Position, n int) bool {
	return n > 0 && slices.ContainsFunc(p.Legal(), func(m engine.Move) bool { return winsBy(p, m, n) })
}

func winsBy(p engine.Position, move engine.Move, n int) bool {
	next, win := after(p, move), p.Turn().Win()
	if next.Outcome().Over() {
		return next.Outcome().Status == win
	}
	return !slices.ContainsFunc(next.Legal(), func(reply engine.Move) bool {
		then := after(next, reply)
		return then.Outcome().Status != win && !winsWithin(then, n-1)
	})
}

func quickestByDefinition(p engine.Position, most int) int {
	for n := 1; n <= most; n++ {
		if winsWithin(p, n) {
			return n
		}
	}
	return 0
}

func TestTheProverAgreesWithTheRules(t *testing.T) {
	t.Parallel()
	for _, game := range []engine.Game{engine.Classic, engine.Misere, engine.Vanish, engine.Ultimate} {
		random, found := rand.New(rand.NewPCG(1, 2)), map[int]int{}
		for range 60 * thoroughness {
			var positions []engine.Position
			for p := game.Variant().Start(); !p.Outcome().Over(); p = after(p, p.Legal()[random.IntN(len(p.Legal()))]) {
				positions = append(positions, p)
			}
			p := positions[len(positions)-1-random.IntN(min(len(positions), 7))]
			want := quickestByDefinition(p, 3)
			if got := newProver(newBoard(p), math.MaxInt).quickest(3); got != want {
				t.Fatalf("%s: win in %d, want %d: %+v", game, got, want, p)
			}
			found[want]++
		}
		if found[0] == 0 || found[2] == 0 {
			t.Errorf("%s: the positions are too much alike: %v", game, found)
		}
	}
}

// everyMove is a gomoku board that knows no threats.
type everyMove struct{ *gomoku }

func (everyMove) fewest() int                                        { return 1 }
func (e everyMove) attacks(moves []engine.Move, _ int) []engine.Move { return e.defences(moves) }
func (e everyMove) defences(moves []engine.Move) []engine.Move       { return e.empty.appendTo(moves) }

// crowded returns a board of gomoku that is full of threats, and has so few empty squares that all can be tried.
func crowded(random *rand.Rand, empty int) *gomoku {
	v := engine.Gomoku.Variant()
	for {
		g := newGomoku(v.Start())
		left, top, holes := random.IntN(10), random.IntN(10), random.Perm(36)[:empty]
		for square := range engine.Move(v.Squares()) {
			column, row := v.Place(square)
			side := engine.Side((column/2 + row) % 2) // which makes no line
			if x, y := column-left, row-top; x >= 0 && x < 6 && y >= 0 && y < 6 {
				if side = engine.Side(random.IntN(5) / 3); slices.Contains(holes, 6*y+x) {
					continue
				}
			}
			g.change(square, side, 0)
		}
		if !g.has(engine.First, five) && !g.has(engine.Second, five) && !g.has(engine.First, 4) {
			return g
		}
	}
}

func TestGomokuLeavesOutNoMoveThatMatters(t *testing.T) {
	t.Parallel()
	random, found := rand.New(rand.NewPCG(3, 4)), map[int]int{}
	for trial := range 150 * thoroughness {
		g := crowded(random, 12+trial%5)
		want := newProver(everyMove{g}, math.MaxInt).quickest(5)
		if got := newProver(g, math.MaxInt).quickest(5); got != want {
			t.Fatalf("trial %d: win in %d, want %d", trial, got, want)
		}
		found[want]++
	}
	if found[0] == 0 || found[2] == 0 || found[3] == 0 || found[4] == 0 {
		t.Errorf("the positions are too much alike: %v", found)
	}
	t.Log(found)
}

func parse(t *testing.T, game engine.Game, cells ...string) (moves []engine.Move) {
	t.Helper()
	for _, cell := range cells {
		move, err := engine.Standard.Parse(game.Variant(), cell)
		if err != nil {
			t.Fatal(err)
		}
		moves = append(moves, move)
	}
	return moves
}

func TestAFourDelaysAnOpenThree(t *testing.T) {
	t.Parallel()
	// X has an open three on row 8, but must first block O's four on row 1, far from any mark of its own.
	p := replay(engine.Gomoku, parse(t, engine.Gomoku, "g8", "a1", "h8", "b1", "i8", "c1", "o15", "o12", "a15", "d1"))
	if got := newProver(newBoard(p), math.MaxInt).quickest(3); got != 0 {
		t.Errorf("O blocks the three next, yet a win in %d", got)
	}
	p = replay(engine.Gomoku, parse(t, engine.Gomoku, "g8", "a1", "h8", "b1", "i8", "c1", "m11", "o4", "m12", "a12", "m13", "d1"))
	if got := newProver(newBoard(p), math.MaxInt).quickest(3); got != 3 {
		t.Errorf("with two threes, a win in %d", got)
	}
}
