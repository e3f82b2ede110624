package plain

import (
	"fmt"
	"strconv"
	"strings"

	"tictacssh/engine"
)

// moveText says a move as a sentence.
func moveText(name string, v engine.Variant, move engine.Move) string {
	return name + " plays " + v.CellName(move) + "."
}

// boardText prints the labelled board, and in words whatever else the rules make part of the position.
func boardText(position engine.Position, marks [2]string) string {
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
