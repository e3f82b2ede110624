package wording

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"tictacssh/engine"
)

// Move says a move as a sentence.
func Move(name string, v engine.Variant, move engine.Move) string {
	switch move {
	case engine.Swap:
		return name + " swaps, and takes the side of the first stone."
	case engine.Add:
		return name + " chooses to add two stones, and leaves the choice of sides to the opponent."
	}
	return name + " plays " + v.CellName(move) + "."
}

// ClosedBoard says which of Ultimate's small boards the move that led to a position has closed, if any.
func ClosedBoard(name string, position engine.Position, move engine.Move) string {
	p, ultimate := position.(*engine.UltimatePosition)
	if !ultimate {
		return ""
	}
	switch board, _ := engine.UltimatePlace(move); p.Board(board) {
	case engine.Ongoing:
		return ""
	case engine.Tie:
		return "The " + engine.BoardName(board) + " board is tied."
	default:
		return name + " takes the " + engine.BoardName(board) + " board."
	}
}

// Board prints the labelled board, and in words whatever else the rules make part of the position.
func Board(position engine.Position, marks [2]string) string {
	v := position.Variant()
	_, grouped := position.(*engine.UltimatePosition)
	labelWidth := len(strconv.Itoa(v.Height))
	var text strings.Builder
	row := func(label string, cell func(column int) string) {
		text.WriteString(strings.Repeat(" ", labelWidth-len(label)) + label)
		for column := range v.Width {
			if grouped && column > 0 && column%3 == 0 {
				text.WriteString("  ")
			}
			text.WriteByte(' ')
			text.WriteString(cell(column))
		}
	}
	row("", engine.ColumnName)
	for y := range v.Height {
		text.WriteByte('\n')
		if grouped && y > 0 && y%3 == 0 {
			text.WriteByte('\n')
		}
		row(strconv.Itoa(y+1), func(column int) string {
			if side, marked := position.At(v.Square(column, y)).Owner(); marked {
				return marks[side]
			}
			return "."
		})
	}
	for _, remark := range slices.Concat(closedBoards(position, marks), Remarks(position, marks)) {
		text.WriteString("\n" + remark)
	}
	return text.String()
}

// Cells is the board for a screen reader, which may pass over the dots and so lose the columns.
func Cells(position engine.Position, marks [2]string) string {
	v := position.Variant()
	var held [2][]engine.Move
	for square := range engine.Move(v.Squares()) {
		if side, marked := position.At(square).Owner(); marked {
			held[side] = append(held[side], square)
		}
	}
	lines := []string{marks[0] + " has " + cellList(v, held[0]), marks[1] + " has " + cellList(v, held[1])}
	if v.Game == engine.Ultimate && len(held[engine.First]) > 0 {
		lines = cellsByBoard(v, held, marks)
	}
	if open := position.Legal(); len(open) > 0 && len(open) <= maxSpoken {
		lines = append(lines, "Open: "+cellList(v, open))
	}
	return strings.Join(slices.Concat(lines, closedBoards(position, marks), Remarks(position, marks)), "\n")
}

// maxSpoken is the longest list of open cells that is worth listening to.
const maxSpoken = 16

func cellList(v engine.Variant, squares []engine.Move) string {
	return cmp.Or(strings.Join(v.CellNames(squares), ", "), "nothing") + "."
}

// cellsByBoard gives a line to each of Ultimate's small boards that holds a mark.
func cellsByBoard(v engine.Variant, held [2][]engine.Move, marks [2]string) (lines []string) {
	var within [engine.Boards][2][]engine.Move
	for side, squares := range held {
		for _, square := range squares {
			board, _ := engine.UltimatePlace(square)
			within[board][side] = append(within[board][side], square)
		}
	}
	for board, sides := range within {
		var holdings []string
		for side, squares := range sides {
			if squares != nil {
				holdings = append(holdings, marks[side]+" has "+cellList(v, squares))
			}
		}
		if holdings != nil {
			lines = append(lines, "The "+engine.BoardName(board)+" board: "+strings.Join(holdings, " "))
		}
	}
	return lines
}

// Remarks says what a position means for the next move, or which line has ended the game.
func Remarks(position engine.Position, marks [2]string) []string {
	v, outcome := position.Variant(), position.Outcome()
	var lines []string
	switch p := position.(type) {
	case *engine.UltimatePosition:
		switch target, sent := p.Target(); {
		case outcome.Over():
			return nil
		case sent:
			return []string{fmt.Sprintf("The next move is on the %s board, %s to %s.", engine.BoardName(target),
				v.CellName(engine.UltimateSquare(target, 0)), v.CellName(engine.UltimateSquare(target, engine.Boards-1)))}
		}
		return []string{"The next move is on any open board."}
	case *engine.VanishPosition:
		for side, mark := range marks {
			if square, goes := p.Fading(engine.Side(side)); goes && !outcome.Over() {
				lines = append(lines, fmt.Sprintf("The %s on %s goes next.", mark, v.CellName(square)))
			}
		}
	}
	if outcome.Line != nil {
		lines = append(lines, "The line is "+cellList(v, outcome.Line))
	}
	return lines
}

// closedBoards lists Ultimate's small boards by their results.
func closedBoards(position engine.Position, marks [2]string) (lines []string) {
	p, ultimate := position.(*engine.UltimatePosition)
	if !ultimate {
		return nil
	}
	for _, result := range []struct {
		status engine.Status
		label  string
	}{{engine.FirstWins, marks[0] + "'s boards"}, {engine.SecondWins, marks[1] + "'s boards"}, {engine.Tie, "Tied boards"}} {
		var boards []string
		for board := range engine.Boards {
			if p.Board(board) == result.status {
				boards = append(boards, engine.BoardName(board))
			}
		}
		if boards != nil {
			lines = append(lines, result.label+": "+strings.Join(boards, ", ")+".")
		}
	}
	return lines
}
