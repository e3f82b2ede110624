package board

import (
	"strconv"

	"tictacssh/engine"
	"tictacssh/tui/canvas"
)

// The room that coordinates take.
const labelWidth, labelHeight = 3, 1

// Grid is where the squares of a board lie on the screen. It may show only some of them.
type Grid struct {
	scale
	canvas.Area
	variant               engine.Variant
	labelled              bool
	columns, rows         int
	firstColumn, firstRow int
}

// fitGrid picks the largest scale at which the whole board fits. If there is none it shows the part around a square.
func fitGrid(v engine.Variant, labelled bool, scales []scale, width, height int, around engine.Move) Grid {
	g := Grid{variant: v, labelled: labelled, columns: v.Width, rows: v.Height}
	for _, g.scale = range scales {
		if g.measure(); g.Width <= width && g.Height <= height {
			return g
		}
	}
	g.columns = max(1, g.columns-(max(0, g.Width-width)+g.stepX-1)/g.stepX)
	g.rows = max(1, g.rows-max(0, g.Height-height))
	column, row := v.Place(around)
	g.firstColumn = min(max(0, column-g.columns/2), v.Width-g.columns)
	g.firstRow = min(max(0, row-g.rows/2), v.Height-g.rows)
	g.measure()
	return g
}

func (g *Grid) measure() {
	g.X, g.Y = 0, 0
	last := g.cell(g.firstColumn+g.columns-1, g.firstRow+g.rows-1)
	g.Width, g.Height = last.X+last.Width+g.groupX/2, last.Y+last.Height+g.groupY/2
	if g.edged {
		g.Width, g.Height = g.Width+1, g.Height+1
	}
}

// Whole reports whether every square is shown.
func (g *Grid) Whole() bool { return g.columns == g.variant.Width && g.rows == g.variant.Height }

func (g *Grid) cell(column, row int) canvas.Area {
	column, row = column-g.firstColumn, row-g.firstRow
	cell := canvas.Rect(
		g.X+column*g.stepX+column/3*g.groupX+g.groupX/2, g.Y+row*g.stepY+row/3*g.groupY+g.groupY/2,
		g.cellWidth, g.cellHeight,
	)
	if g.labelled {
		cell.X, cell.Y = cell.X+labelWidth, cell.Y+labelHeight
	}
	if g.edged {
		cell.X, cell.Y = cell.X+1, cell.Y+1
	}
	return cell
}

// middle returns where a cell's letter goes.
func middle(cell canvas.Area) (x, y int) {
	return cell.X + (cell.Width-1)/2, cell.Y + (cell.Height-1)/2
}

// squares yields each square that is shown, and its cell.
func (g *Grid) squares(yield func(engine.Move, canvas.Area) bool) {
	for row := g.firstRow; row < g.firstRow+g.rows; row++ {
		for column := g.firstColumn; column < g.firstColumn+g.columns; column++ {
			if !yield(g.variant.Square(column, row), g.cell(column, row)) {
				return
			}
		}
	}
}

// SquareAt returns the square at a cell of the screen, such as one that was clicked.
func (g *Grid) SquareAt(x, y int) (engine.Move, bool) {
	for square, cell := range g.squares {
		if g.stepX < g.cellWidth {
			cell.X, cell.Width = cell.X+1, g.stepX
		}
		if cell.Contains(x, y) {
			return square, true
		}
	}
	return 0, false
}

func (g *Grid) drawRules(c *canvas.Canvas) {
	if g.edged {
		c.Box(canvas.Rect(g.X+labelWidth, g.Y+labelHeight, g.Width-labelWidth, g.Height-labelHeight), canvas.Dim, &canvas.Single)
	}
	if !g.ruled {
		return
	}
	first := g.cell(0, 0)
	for y := range g.rows*g.stepY - 1 {
		between := y%g.stepY == g.cellHeight
		for column := range g.columns {
			x, joint := first.X+column*g.stepX, "│"
			if between {
				c.Line(x, x+g.cellWidth, first.Y+y, canvas.Dim)
				joint = "┼"
			}
			if column > 0 {
				c.Place(x-1, first.Y+y, canvas.Dim, joint, 1)
			}
		}
	}
}

// drawLabels writes the coordinates, with those of a square picked out, and arrows where the board goes on.
func (g *Grid) drawLabels(c *canvas.Canvas, picked engine.Move) {
	if !g.labelled {
		return
	}
	pickedColumn, pickedRow := g.variant.Place(picked)
	inkIf := func(isPicked bool) canvas.Ink {
		if isPicked && picked != NoSquare {
			return canvas.Accent | canvas.Bold
		}
		return canvas.Dim
	}
	for column := g.firstColumn; column < g.firstColumn+g.columns; column++ {
		c.Put(g.cell(column, 0).X+(g.cellWidth-1)/2, g.Y, inkIf(column == pickedColumn), engine.ColumnName(column))
	}
	for row := g.firstRow; row < g.firstRow+g.rows; row++ {
		c.Right(g.X+labelWidth-1, g.cell(0, row).Y+(g.cellHeight-1)/2, inkIf(row == pickedRow), strconv.Itoa(row+1))
	}
	for _, edge := range [...]struct {
		more  bool
		x, y  int
		arrow string
	}{
		{g.firstRow > 0, g.X + labelWidth - 1, g.Y + labelHeight, "↑"},
		{g.firstRow+g.rows < g.variant.Height, g.X + labelWidth - 1, g.Y + g.Height - 1, "↓"},
		{g.firstColumn > 0, g.X + labelWidth, g.Y, "←"},
		{g.firstColumn+g.columns < g.variant.Width, g.X + g.Width - 1, g.Y, "→"},
	} {
		if edge.more {
			c.Put(edge.x, edge.y, canvas.Bold, edge.arrow)
		}
	}
}
