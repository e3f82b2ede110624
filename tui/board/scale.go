package board

import (
	"slices"

	"tictacssh/engine"
)

// scale is one size at which a board can be drawn. Where the step is less than a cell's width,
// cells share the columns that their brackets use.
type scale struct {
	cellWidth, cellHeight int
	stepX, stepY          int      // from one cell to the next
	pixels                int      // of a drawn mark; 0 for a letter
	stone                 []string // what a letter is set in, if anything
	ruled, edged          bool     // with lines between the cells; with one around them all
	groupX, groupY        int      // extra room around each three cells
}

// The rows of each size of stone. The empty one is solid, and holds the letter.
var (
	smallStone  = []string{"", "▀▀▀"}
	mediumStone = []string{"▄███▄", "", "▀███▀"}
	largeStone  = []string{"  ▄▄▄▄▄  ", "▄███████▄", "", "▀███████▀", "  ▀▀▀▀▀  "}
)

// Each list of scales runs from the largest down.
var (
	drawnScales = []scale{
		{cellWidth: 28, cellHeight: 13, stepX: 29, stepY: 14, pixels: 18, ruled: true},
		{cellWidth: 16, cellHeight: 7, stepX: 17, stepY: 8, pixels: 8, ruled: true},
		{cellWidth: 14, cellHeight: 5, stepX: 15, stepY: 6, pixels: 8, ruled: true},
		{cellWidth: 10, cellHeight: 3, stepX: 11, stepY: 4, pixels: 6, ruled: true},
	}
	letterScales = []scale{
		{cellWidth: 3, cellHeight: 1, stepX: 4, stepY: 2, ruled: true},
		{cellWidth: 3, cellHeight: 1, stepX: 3, stepY: 1, edged: true},
		{cellWidth: 3, cellHeight: 1, stepX: 3, stepY: 1},
		{cellWidth: 3, cellHeight: 1, stepX: 2, stepY: 1},
	}
	// A character is twice as tall as it is wide, so these steps are square.
	stoneScales = []scale{
		{cellWidth: 11, cellHeight: 5, stepX: 10, stepY: 5, stone: largeStone, edged: true},
		{cellWidth: 7, cellHeight: 3, stepX: 6, stepY: 3, stone: mediumStone, edged: true},
		{cellWidth: 5, cellHeight: 2, stepX: 4, stepY: 2, stone: smallStone, edged: true},
	}

	fieldScales = slices.Concat(drawnScales, letterScales[:1], letterScales[2:])
	smallScales = slices.Concat(drawnScales, stoneScales[1:2], letterScales)
	largeScales = slices.Concat(stoneScales, letterScales[1:])

	// These give each small board a frame, except the last.
	ultimateScales = []scale{
		{cellWidth: 16, cellHeight: 7, stepX: 16, stepY: 7, pixels: 10, stone: mediumStone, groupX: 2, groupY: 2},
		{cellWidth: 10, cellHeight: 5, stepX: 10, stepY: 5, pixels: 8, stone: mediumStone, groupX: 4, groupY: 2},
		{cellWidth: 7, cellHeight: 3, stepX: 7, stepY: 3, pixels: 5, stone: mediumStone, groupX: 2, groupY: 2},
		{cellWidth: 5, cellHeight: 2, stepX: 5, stepY: 2, stone: smallStone, groupX: 2, groupY: 2},
		{cellWidth: 3, cellHeight: 1, stepX: 3, stepY: 1, groupX: 4, groupY: 2},
		{cellWidth: 3, cellHeight: 1, stepX: 3, stepY: 1, groupX: 2},
	}
)

// isLarge reports whether a board is played with stones on points, rather than with marks between lines.
func isLarge(v engine.Variant) bool { return max(v.Width, v.Height) >= 9 }

// isStarPoint reports whether a square is one of those that help the eye across a large board.
func isStarPoint(v engine.Variant, square engine.Move) bool {
	nearEdge := func(at, side int) bool { return side >= 9 && min(at, side-1-at) == min(3, side/4) }
	column, row := v.Place(square)
	return nearEdge(column, v.Width) && nearEdge(row, v.Height) || isLarge(v) && 2*column+1 == v.Width && 2*row+1 == v.Height
}
