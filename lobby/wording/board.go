package wording

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"

	"tictacssh/engine"
)

// Move says a move as a sentence.
func Move(name string, v engine.Variant, move engine.Move) string {
	return name + " plays " + v.CellName(move) + "."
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
	for _, remark := range remarks(position, marks) {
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
	list := func(squares []engine.Move) string {
		return cmp.Or(strings.Join(v.CellNames(squares), ", "), "nothing") + "."
	}
	lines := []string{marks[0] + " has " + list(held[0]), marks[1] + " has " + list(held[1])}
	if open := position.Legal(); len(open) > 0 && len(open) <= maxSpoken {
		lines = append(lines, "Open: "+list(open))
	}
	return strings.Join(append(lines, remarks(position, marks)...), "\n")
}

// maxSpoken is the longest list of open cells that is worth listening to.
const maxSpoken = 16

func remarks(position engine.Position, marks [2]string) []string {
	v, outcome := position.Variant(), position.Outcome()
	var lines []string
	switch p := position.(type) {
	case *engine.UltimatePosition:
		return ultimateRemarks(p, marks)
	case *engine.VanishPosition:
		for side, mark := range marks {
			if square, goes := p.Fading(engine.Side(side)); goes && !outcome.Over() {
				lines = append(lines, fmt.Sprintf("The %s on %s goes next.", mark, v.CellName(square)))
			}
		}
	}
	if outcome.Line != nil {
		lines = append(lines, "The line is "+strings.Join(v.CellNames(outcome.Line), ", ")+".")
	}
	return lines
}

func ultimateRemarks(p *engine.UltimatePosition, marks [2]string) []string {
	var lines []string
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
	switch target, sent := p.Target(); {
	case p.Outcome().Over():
	case sent:
		lines = append(lines, fmt.Sprintf("The next move is on the %s board, %s to %s.", engine.BoardName(target),
			p.Variant().CellName(engine.UltimateSquare(target, 0)), p.Variant().CellName(engine.UltimateSquare(target, engine.Boards-1))))
	default:
		lines = append(lines, "The next move is on any open board.")
	}
	return lines
}
