package engine

import (
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

// play returns the position after moves written as cells, with spaces between.
func play(t *testing.T, p Position, cells string) Position {
	t.Helper()
	for cell := range strings.FieldsSeq(cells) {
		move, err := Standard.Parse(p.Variant(), cell)
		if err != nil {
			t.Fatal(err)
		}
		p = mustPlay(t, p, move)
	}
	return p
}

func names(v Variant, moves []Move) string { return strings.Join(v.CellNames(moves), " ") }

func checkOutcome(t *testing.T, p Position, status Status, reason Reason, line string) {
	t.Helper()
	o := p.Outcome()
	if got := names(p.Variant(), o.Line); o.Status != status || o.Reason != reason || got != line {
		t.Errorf("status %d, reason %q, line %q; want %d, %q, %q", o.Status, o.Reason, got, status, reason, line)
	}
}

func TestLineGames(t *testing.T) {
	const ninthMoveLine = "a1 b1 c1 a2 b2 c2 b3 a3 c3"
	classic, gomoku := Classic.Variant(), Gomoku.Variant()
	for _, c := range []struct {
		name    string
		variant Variant
		moves   string
		status  Status
		reason  Reason
		line    string
	}{
		{"second player wins", classic, "a1 b1 c1 b2 a2 b3", SecondWins, LineMade, "b1 b2 b3"},
		{"full board", classic, "a1 b1 c1 b2 a2 c2 b3 a3 c3", Tie, BoardFull, ""},
		{"ninth move wins", classic, ninthMoveLine, FirstWins, LineMade, "a1 b2 c3"},
		{"two lines at once", classic, "b1 b2 c1 c2 a2 b3 a3 c3 a1", FirstWins, LineMade, "a1 b1 c1 a2 a3"},
		{"ninth move loses at misere", Misere.Variant(), ninthMoveLine, SecondWins, LineMade, "a1 b2 c3"},
		{"fillup ignores a line", FillUp.Variant(), "a1 a2 b1 b2 c1", Ongoing, "", ""},
		{"fillup names no winner", FillUp.Variant(), ninthMoveLine, Tie, BoardFull, ""},
		{"four is not enough", gomoku, "a1 a3 b1 b3 c1 c3 d1 d3", Ongoing, "", ""},
		{"five into the last corner", gomoku, "k11 a1 l12 a2 m13 a3 n14 a4 o15", FirstWins, LineMade, "k11 l12 m13 n14 o15"},
		{"overline of six", gomoku, "a1 a3 b1 c3 c1 e3 e1 g3 f1 i3 d1", FirstWins, LineMade, "a1 b1 c1 d1 e1 f1"},
		{
			"overline of nine", gomoku, "a1 c1 a2 c3 a3 c5 a4 c7 a6 e1 a7 e3 a8 e5 a9 e7 a5",
			FirstWins, LineMade, "a1 a2 a3 a4 a5 a6 a7 a8 a9",
		},
		{"no line round the edge", gomoku, "m1 a9 n1 c9 o1 e9 a2 g9 b2", Ongoing, "", ""},
		{"line longer than the height", Variant{Custom, 4, 3, 4}, "a1 a2 b1 b2 c1 c2 d1", FirstWins, LineMade, "a1 b1 c1 d1"},
	} {
		t.Run(c.name, func(t *testing.T) {
			checkOutcome(t, play(t, c.variant.Start(), c.moves), c.status, c.reason, c.line)
		})
	}
}

// scanLines finds lines the slow way, by trying every stretch of the board.
func scanLines(v Variant, cells []Cell) []Move {
	var found []Move
	for start, cell := range cells {
		for _, step := range [][2]int{{1, 0}, {0, 1}, {1, 1}, {1, -1}} {
			var run []Move
			x, y := start%v.Width, start/v.Width
			for ; cell != Empty && x < v.Width && y >= 0 && y < v.Height && cells[y*v.Width+x] == cell; x, y = x+step[0], y+step[1] {
				run = append(run, Move(y*v.Width+x))
			}
			if len(run) >= v.Line {
				found = append(found, run...)
			}
		}
	}
	slices.Sort(found)
	return slices.Compact(found)
}

func TestCustomGamesEndAtTheFirstLine(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		side := rapid.IntRange(MinSide, 8)
		v := Variant{Game: Custom, Width: side.Draw(t, "width"), Height: side.Draw(t, "height")}
		v.Line = rapid.IntRange(MinSide, max(v.Width, v.Height)).Draw(t, "line")
		for _, s := range randomGame(t, v).snapshots {
			line, want := scanLines(v, s.cells), Ongoing
			if line != nil {
				want = s.turn.Other().Win()
			} else if !slices.Contains(s.cells, Empty) {
				want = Tie
			}
			if s.status != want || !slices.Equal(s.line, line) {
				t.Fatalf("%+v: want status %d and line %v", s, want, line)
			}
		}
	})
}

func TestNumbersOfTheClassicConsoles(t *testing.T) {
	if got := []Status{Tie, First.Win(), Second.Win(), Ongoing}; !slices.Equal(got, []Status{0, 1, 2, 3}) {
		t.Errorf("statuses %v", got)
	}
	if got := []Cell{Empty, First.Cell(), Second.Cell()}; !slices.Equal(got, []Cell{0, 1, -1}) {
		t.Errorf("cells %v", got)
	}
	for _, side := range []Side{First, Second} {
		owner, marked := side.Cell().Owner()
		winner, won := side.Win().Winner()
		if owner != side || winner != side || !marked || !won {
			t.Errorf("side %d: owner %d, %t; winner %d, %t", side, owner, marked, winner, won)
		}
	}
	if _, marked := Empty.Owner(); marked {
		t.Error("an empty cell has an owner")
	}
}
