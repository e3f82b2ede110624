package tui

import (
	"strconv"

	"tictacssh/engine"
	"tictacssh/engine/bot"
	"tictacssh/tui/board"
	"tictacssh/tui/canvas"
)

// moveList is a game's moves, two to a row.
type moveList struct {
	variant engine.Variant
	moves   []engine.Move
	marks   [2]string
	current int        // the number, from 1, of the move that is picked out; 0 for none
	review  bot.Review // whose marks get their signs
}

// draw shows the page that holds the move with a number. Pages overlap by a row.
// Scrolling instead would repaint every row at every other move.
func (m *moveList) draw(c *canvas.Canvas, a canvas.Area, number int) {
	const columnWidth = 13
	if a.Height < 2 {
		return
	}
	firstRow := max(0, (number-1)/2-1) / (a.Height - 1) * (a.Height - 1)
	side := engine.First // marks alternate, whoever places them
	for i, move := range m.moves[:min(len(m.moves), 2*(firstRow+a.Height))] {
		if i/2 >= firstRow {
			m.drawMove(c, a.X+3+i%2*columnWidth, a.Y+i/2-firstRow, i+1, side)
		}
		if !move.IsChoice() {
			side = side.Other()
		}
	}
}

func (m *moveList) drawMove(c *canvas.Canvas, x, y, number int, side engine.Side) {
	move, ink := m.moves[number-1], canvas.Normal
	if number == m.current {
		ink = canvas.Reverse | canvas.Bold
	}
	c.Right(x, y, canvas.Dim, strconv.Itoa(number))
	if move.IsChoice() {
		x = c.Put(x+1, y, ink, m.variant.CellName(move))
	} else { // in pieces, which need no allocation
		column, row := m.variant.Place(move)
		c.Put(x+1, y, board.SideInk(side), m.marks[side])
		x = c.Put(c.Put(x+3, y, ink, engine.ColumnName(column)), y, ink, strconv.Itoa(row+1))
	}
	if mark, marked := m.review.MarkOf(number - 1); marked {
		c.Put(x, y, canvas.Warning|canvas.Bold, markSigns[mark.Kind])
	}
}
