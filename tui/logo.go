package tui

import (
	"strings"

	"tictacssh/tui/canvas"
)

var nameParts = [...]struct {
	word string
	ink  canvas.Ink
}{{"tic", canvas.FirstInk}, {"tac", canvas.SecondInk}, {"ssh", canvas.Normal}}

// drawWordmark writes the program's name in one row, and returns the column after it.
func drawWordmark(c *canvas.Canvas, x, y int) int {
	for _, part := range nameParts {
		x = c.Put(x, y, part.ink|canvas.Bold, part.word)
	}
	return x
}

// drawLogo writes the program's name in three rows, or in one where that is all the room, and returns what is left of the area.
func drawLogo(c *canvas.Canvas, a canvas.Area, large bool) canvas.Area {
	const letterWidth = 6
	if !large || a.Width < 9*letterWidth+4 || !c.HalfBlocks() {
		drawWordmark(c, a.Centred(9, 1).X, a.Y)
		return a.Below(1)
	}
	cell := canvas.Rect(a.Centred(9*letterWidth+3, 1).X, a.Y, letterWidth, 3)
	for _, part := range nameParts {
		for i := range part.word {
			c.Glyph(cell, part.ink, strings.ToUpper(part.word[i:]), 5, false)
			cell.X += letterWidth
		}
		cell.X += 2
	}
	return a.Below(3)
}
