package engine

import (
	"slices"
	"testing"

	"pgregory.net/rapid"
)

// Small boards, as their nine fields in reading order.
const (
	blank     = "........."
	wonByX    = "XXXOO...."
	wonByO    = "OOOXX...."
	drawn     = "XOXXOOOXX"
	xDraws    = "XOXXOOOX." // X's move on the last field fills the board with no line
	xWins     = "OO....XX." // X's move on the last field makes a line
	xWinsFull = "XOXOXOOX." // and here fills the board as well
)

// judge gives the result of nine cells the slow way.
func judge(cells []Cell) Status {
	if line := scanLines(threeByThree, cells); line != nil {
		owner, _ := cells[line[0]].Owner()
		return owner.Win()
	}
	if slices.Contains(cells, Empty) {
		return Ongoing
	}
	return Tie
}

func fieldsOf(p Position, board int) []Cell {
	fields := make([]Cell, Boards)
	for field := range fields {
		fields[field] = p.At(UltimateSquare(board, field))
	}
	return fields
}

// setUp returns a position in which X, the first side, has a free move.
func setUp(boards [Boards]string) *UltimatePosition {
	p := Ultimate.Variant().Start().(*UltimatePosition)
	for board, fields := range boards {
		for field, mark := range fields {
			p.cells[UltimateSquare(board, field)] = map[rune]Cell{'X': FirstMark, 'O': SecondMark}[mark]
		}
		p.boards[board] = judge(fieldsOf(p, board))
	}
	return p
}

// In each case X plays c3, the last field of the top left board, which points at the bottom right one.
func TestUltimateClosingABoard(t *testing.T) {
	const topRow = "a1 b1 c1 d1 e1 f1 g1 h1 i1 a2 b2 c2 d2 e2 f2 g2 h2 i2 a3 b3 c3 d3 e3 f3 g3 h3 i3"
	for _, c := range []struct {
		name        string
		boards      [Boards]string
		board, game Status
		reason      Reason
		line        string
		legal       int
	}{
		{"a drawn board is nobody's", [Boards]string{xDraws, wonByX, wonByX}, Tie, Ongoing, "", "", 9},
		{"a drawn board does not join a line", [Boards]string{xWins, drawn, wonByX}, FirstWins, Ongoing, "", "", 9},
		{"three drawn boards are no line", [Boards]string{xDraws, drawn, drawn}, Tie, Ongoing, "", "", 9},
		{"a line on the last field wins the board", [Boards]string{xWinsFull}, FirstWins, Ongoing, "", "", 9},
		{"sent to a drawn board", [Boards]string{0: xWins, 8: drawn}, FirstWins, Ongoing, "", "", 63},
		{"sent to a won board", [Boards]string{0: blank, 8: wonByO}, Ongoing, Ongoing, "", "", 71},
		{"three boards win", [Boards]string{xWins, wonByX, wonByX}, FirstWins, FirstWins, LineMade, topRow, 0},
		{
			"a line with the last open board wins",
			[Boards]string{xWins, wonByX, wonByX, wonByO, wonByO, drawn, drawn, drawn, wonByO},
			FirstWins, FirstWins, LineMade, topRow, 0,
		},
		{
			"more boards do not win",
			[Boards]string{xWins, wonByX, wonByO, wonByO, drawn, wonByX, wonByX, wonByX, drawn},
			FirstWins, Tie, BoardFull, "", 0,
		},
		{
			"the last open board is drawn",
			[Boards]string{xDraws, wonByX, wonByX, wonByO, wonByO, drawn, drawn, drawn, wonByO},
			Tie, Tie, BoardFull, "", 0,
		},
	} {
		t.Run(c.name, func(t *testing.T) {
			p := play(t, setUp(c.boards), "c3").(*UltimatePosition)
			checkOutcome(t, p, c.game, c.reason, c.line)
			if p.Board(0) != c.board || len(p.Legal()) != c.legal {
				t.Errorf("board status %d with %d legal moves, want %d with %d", p.Board(0), len(p.Legal()), c.board, c.legal)
			}
		})
	}
}

func TestUltimateRefusalsNameTheBoard(t *testing.T) {
	for want, p := range map[string]Position{
		"You must play on the top right board, g1 to i3.": play(t, Ultimate.Variant().Start(), "f4"),
		"The top left board is closed.":                   setUp([Boards]string{wonByO}),
	} {
		if _, err := p.Play(UltimateSquare(0, 8)); CodeOf(err) != WrongBoard || err.Error() != want {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestUltimateFollowsFromItsSquares(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		r := randomGame(t, Ultimate.Variant())
		for i, move := range r.moves {
			p := r.positions[i+1].(*UltimatePosition)
			owners, open := make([]Cell, Boards), false
			for board := range Boards {
				status := judge(fieldsOf(p, board))
				if p.Board(board) != status {
					t.Fatalf("board %d has status %d, want %d", board, p.Board(board), status)
				}
				if winner, won := status.Winner(); won {
					owners[board] = winner.Cell()
				}
				open = open || status == Ongoing
			}
			want := judge(owners)
			if want == Ongoing && !open {
				want = Tie
			}
			_, field := UltimatePlace(move)
			target, sent := p.Target()
			if p.Outcome().Status != want || sent != (p.Board(field) == Ongoing) || sent && target != field {
				t.Fatalf("after field %d: status %d (want %d), target %d, %t", field, p.Outcome().Status, want, target, sent)
			}
		}
	})
}
