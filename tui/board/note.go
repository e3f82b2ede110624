package board

import (
	"tictacssh/engine"
	"tictacssh/tui/canvas"
)

// Note is a remark on an empty square.
type Note struct {
	Square engine.Move
	Ink    canvas.Ink
	Forms  []string // in ASCII, from the longest down to a single character
}

// drawNote writes the longest form of a square's note that fits its cell, and reports whether it has one.
func (b *Board) drawNote(c *canvas.Canvas, g *Grid, square engine.Move, cell canvas.Area) bool {
	room := cell.Width
	if g.stepX < cell.Width || square == b.shownCursor() && cell.Height < 3 { // brackets may take both ends
		room -= 2
	}
	for _, note := range b.Notes {
		for _, form := range note.Forms {
			if _, y := middle(cell); note.Square == square && len(form) <= room {
				c.Put(cell.X+(cell.Width-len(form))/2, y, note.Ink, form)
				return true
			}
		}
	}
	return false
}
