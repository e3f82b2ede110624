package engine

import "slices"

// Boards is the number of small boards in Ultimate, and of fields in each. Both count from 0 in reading order.
const Boards = 9

// anyBoard is the target of a free move.
const anyBoard = -1

// threeByThree is the shape of a small board, and of the nine taken together.
var threeByThree = Variant{Width: 3, Height: 3, Line: 3}

var boardNames = [Boards]string{
	"top left", "top middle", "top right",
	"middle left", "centre", "middle right",
	"bottom left", "bottom middle", "bottom right",
}

// BoardName says where one of Ultimate's small boards lies, such as "top left".
func BoardName(board int) string { return boardNames[board] }

// UltimateSquare returns the square of the 9x9 grid that is a field of a small board.
func UltimateSquare(board, field int) Move {
	return Move((board/3*3+field/3)*9 + board%3*3 + field%3)
}

// UltimatePlace is the inverse of UltimateSquare.
func UltimatePlace(m Move) (board, field int) {
	column, row := int(m)%9, int(m)/9
	return row/3*3 + column/3, row%3*3 + column%3
}

// UltimatePosition is a position of Ultimate. Its winning line is every square of the three boards.
type UltimatePosition struct {
	grid
	boards [Boards]Status
	target int
}

func startUltimate(v Variant) Position {
	p := &UltimatePosition{grid: emptyGrid(v), target: anyBoard}
	for board := range p.boards {
		p.boards[board] = Ongoing
	}
	return p
}

// Board returns the result of a small board. One that is not Ongoing is closed.
func (p *UltimatePosition) Board(board int) Status { return p.boards[board] }

// Target returns the board that the side to move is sent to. It is false for a free move.
func (p *UltimatePosition) Target() (int, bool) { return p.target, p.target != anyBoard }

// Playable reports whether the side to move may play on a small board.
func (p *UltimatePosition) Playable(board int) bool {
	return !p.outcome.Over() && p.boards[board] == Ongoing && (p.target == anyBoard || p.target == board)
}

// Legal implements Position.
func (p *UltimatePosition) Legal() []Move {
	return slices.DeleteFunc(p.grid.Legal(), func(m Move) bool {
		board, _ := UltimatePlace(m)
		return !p.Playable(board)
	})
}

// Play implements Position.
func (p *UltimatePosition) Play(m Move) (Position, error) {
	if err := vacant(p, m); err != nil {
		return nil, err
	}
	board, field := UltimatePlace(m)
	if !p.Playable(board) {
		return nil, p.wrongBoard(board)
	}
	next := &UltimatePosition{grid: p.marked(m), boards: p.boards, target: field}
	next.judgeBoard(board, field)
	if next.boards[field] != Ongoing {
		next.target = anyBoard
	}
	if next.boards[board] != Ongoing {
		next.judgeGame(board)
	}
	return next, nil
}

func (p *UltimatePosition) wrongBoard(board int) error {
	if p.target == anyBoard {
		return WrongBoard.Refuse("The %s board is closed.", BoardName(board))
	}
	return WrongBoard.Refuse("You must play on the %s board, %s to %s.", BoardName(p.target),
		p.variant.CellName(UltimateSquare(p.target, 0)), p.variant.CellName(UltimateSquare(p.target, Boards-1)))
}

// judgeBoard settles the small board in which a field was just marked.
func (p *UltimatePosition) judgeBoard(board, marked int) {
	var fields [Boards]Cell
	for field := range fields {
		fields[field] = p.cells[UltimateSquare(board, field)]
	}
	switch {
	case linesThrough(threeByThree, fields[:], Move(marked)) != nil:
		p.boards[board] = p.turn.Other().Win()
	case !slices.Contains(fields[:], Empty):
		p.boards[board] = Tie
	}
}

// judgeGame settles the game after a small board has closed.
func (p *UltimatePosition) judgeGame(closed int) {
	var owners [Boards]Cell
	for board, status := range p.boards {
		if winner, won := status.Winner(); won {
			owners[board] = winner.Cell()
		}
	}
	var line []Move
	if owners[closed] != Empty {
		for _, board := range linesThrough(threeByThree, owners[:], Move(closed)) {
			for field := range Boards {
				line = append(line, UltimateSquare(int(board), field))
			}
		}
	}
	switch {
	case line != nil:
		slices.Sort(line)
		p.outcome = Outcome{Status: p.boards[closed], Reason: LineMade, Line: line}
	case !slices.Contains(p.boards[:], Ongoing):
		p.outcome = Outcome{Status: Tie, Reason: BoardFull}
	}
}
