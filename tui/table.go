package tui

import (
	"slices"

	"tictacssh/tui/canvas"
)

const columnGap = 2

// column is one column of a list that is a table. The most important come first, since a narrow window drops the last.
type column struct {
	heading string
	numbers bool // aligned on the right
	width   int  // set by fitTable
}

// table is the columns that fit a window.
type table []column

func fitTable(theme canvas.Theme, columns []column, items []item, width int) table {
	t := table(slices.Clone(columns))
	for i := range t {
		t[i].width = theme.WidthOf(t[i].heading)
	}
	for _, item := range items {
		for i, cell := range item.cells {
			t[0].width, t[i+1].width = max(t[0].width, theme.WidthOf(item.label)), max(t[i+1].width, theme.WidthOf(cell.text))
		}
	}
	for len(t) > 2 && t.width() > width {
		t = t[:len(t)-1]
	}
	return t
}

func (t table) width() int {
	width := -columnGap
	for _, column := range t {
		width += column.width + columnGap
	}
	return width
}

func (t table) drawHeadings(c *canvas.Canvas, x, y int) {
	for _, column := range t {
		x = column.draw(c, x, y, message{column.heading, canvas.Dim})
	}
}

func (t table) drawRow(c *canvas.Canvas, x, y int, label message, cells []message) {
	label.text = " " + label.text + " " // as in any list, where the selected one is in reverse
	c.Put(x-1, y, label.ink, label.text)
	x += t[0].width + columnGap
	for i, cell := range cells[:min(len(cells), len(t)-1)] {
		x = t[i+1].draw(c, x, y, cell)
	}
}

// draw writes a cell, and returns where the next column starts.
func (column column) draw(c *canvas.Canvas, x, y int, cell message) int {
	if column.numbers {
		c.Right(x+column.width, y, cell.ink, cell.text)
	} else {
		c.Put(x, y, cell.ink, cell.text)
	}
	return x + column.width + columnGap
}
