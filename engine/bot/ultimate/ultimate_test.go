package ultimate

import (
	"math"
	"math/bits"
	"math/rand/v2"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"tictacssh/engine"
	"tictacssh/engine/bot/search"
)

func TestBoardAgreesWithEngine(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		p := engine.Ultimate.Variant().Start()
		for b := NewBoard(p); ; {
			moves, squares, winners := b.Moves(nil), []engine.Move{}, []Move{}
			for _, move := range moves {
				squares = append(squares, Square(move))
				if search.After(p, Square(move)).Outcome().Status == p.Turn().Win() {
					winners = append(winners, move)
				}
			}
			if slices.Sort(squares); !slices.Equal(squares, p.Legal()) || b.Status() != p.Outcome().Status || b.Turn() != p.Turn() {
				t.Fatalf("moves %v and status %d, want %v and %d", squares, b.Status(), p.Legal(), p.Outcome().Status)
			}
			if move, wins := b.WinningMove(); wins != (len(winners) > 0) || wins && !slices.Contains(winners, move) {
				t.Fatalf("winning move %d (%t), want one of %v", move, wins, winners)
			}
			if p.Outcome().Over() {
				return
			}
			if b != NewBoard(p) {
				t.Fatalf("played to %+v, but converted to %+v", b, NewBoard(p))
			}
			// Evenly spaced chances must pick each legal move once, or playouts are not uniform.
			for i, want := range moves {
				if got := b.randomMove(uint64((2*i + 1) << 31 / len(moves))); got != want {
					t.Fatalf("random move %d is %d, want %d", i, got, want)
				}
			}
			move := rapid.SampledFrom(moves).Draw(t, "move")
			b.Play(move)
			p = search.After(p, Square(move))
		}
	})
}

func TestNodeKeepsUpWithItsBoard(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		for n := newNode(NewBoard(engine.Ultimate.Variant().Start())); n.playable != 0; {
			if _, wins := n.WinningMove(); wins != (n.playable&n.deciders(n.turn) != 0) {
				t.Fatalf("deciders %b on %+v, where a win at once is %t", n.deciders(n.turn), n.Board, wins)
			}
			boards, leading := rapid.Uint16Range(0, all).Draw(t, "boards"), 0
			var from uint16
			for board, free := range n.free {
				leading += bits.OnesCount16(free & boards)
				from |= some(free&boards) << board
			}
			if got := n.vacant.leadingTo(boards); got != from {
				t.Fatalf("boards %b lead to %b, want %b", got, boards, from)
			}
			if got := n.entriesTo(boards); int(got) != leading {
				t.Fatalf("%d fields lead to %b, want %d", got, boards, leading)
			}
			parent := n
			n.follow(&parent, rapid.SampledFrom(n.Moves(nil)).Draw(t, "move"))
			if want := newNode(n.Board); n != want {
				t.Fatalf("followed to %+v, want %+v", n, want)
			}
		}
	})
}

func TestATurnedOrMirroredPositionIsJudgedAlike(t *testing.T) {
	turn := func(place int) int { return 3*(place%3) + 2 - place/3 }
	mirror := func(place int) int { return place/3*3 + 2 - place%3 }
	rapid.Check(t, func(t *rapid.T) {
		image := rapid.SampledFrom([]func(int) int{turn, mirror}).Draw(t, "image")
		start := NewBoard(engine.Ultimate.Variant().Start())
		for b, other := start, start; b.playable != 0; {
			lead, draw := trained().judge(new(newNode(b)))
			if otherLead, otherDraw := trained().judge(new(newNode(other))); lead != otherLead || draw != otherDraw {
				t.Fatalf("%v and %v on %+v, but %v and %v on its image", lead, draw, b, otherLead, otherDraw)
			}
			move := rapid.SampledFrom(b.Moves(nil)).Draw(t, "move")
			b.Play(move)
			other.Play(image(move>>4)<<4 | image(move&15))
		}
	})
}

func minimax(p engine.Position) int {
	if p.Outcome().Over() {
		return search.Merit(p.Outcome().Status, p.Turn())
	}
	best := -1
	for _, move := range p.Legal() {
		if best = max(best, -minimax(search.After(p, move))); best == 1 {
			break
		}
	}
	return best
}

func losingShare(p engine.Position) float64 {
	safe := slices.DeleteFunc(p.Legal(), func(m engine.Move) bool { return minimax(search.After(p, m)) == 1 })
	return float64(len(p.Legal())-len(safe)) / float64(max(1, len(p.Legal())))
}

func TestSearchProvesEndings(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	means := search.Means{Clock: func() float64 { return 0 }, Table: search.NewTable(1 << 16), Random: random, Contempt: 80}
	for results := map[int]int{}; min(results[-1], results[0], results[1]) < 15; {
		p := engine.Ultimate.Variant().Start()
		for left := math.MaxInt; left > 10 && !p.Outcome().Over(); {
			p = search.After(p, p.Legal()[random.IntN(len(p.Legal()))])
			left = newNode(NewBoard(p)).left
		}
		if p.Outcome().Over() {
			continue
		}
		got, want := Search(p, means), minimax(p)
		if !got.Proved || got.Expect != search.Result(want, p.Turn()) || -minimax(search.After(p, got.Move)) != want {
			t.Fatalf("verdict %+v on %+v, want merit %d", got, NewBoard(p), want)
		}
		for _, move := range p.Legal() {
			if next := search.After(p, move); want == 0 && minimax(next) == 0 && losingShare(next) > losingShare(search.After(p, got.Move)) {
				t.Fatalf("on %+v, move %d draws too and has more losing replies than %d", NewBoard(p), move, got.Move)
			}
		}
		results[want]++
	}
}
