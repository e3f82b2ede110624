package board

import (
	"slices"
	"strings"

	"tictacssh/engine"
	"tictacssh/tui/canvas"
)

var cursorCorners = canvas.Outline{"╔", "╗", "╚", "╝"}

func drawCursor(c *canvas.Canvas, cell canvas.Area) {
	if cell.Height < 3 {
		drawBrackets(c, cell, canvas.Bold, "[]")
	} else {
		c.Box(cell, canvas.Bold, &cursorCorners)
	}
}

func drawBrackets(c *canvas.Canvas, cell canvas.Area, ink canvas.Ink, pair string) {
	_, y := middle(cell)
	c.Put(cell.X, y, ink, pair[:1])
	c.Put(cell.X+cell.Width-1, y, ink, pair[1:])
}

// maxReversed is the most drawn marks that a winning line shows in reverse. More would not fit one packet, and get stars.
const maxReversed = 3

// drawSquare draws what stands on a square, or the given text if nothing does.
func (b *Board) drawSquare(c *canvas.Canvas, g *Grid, square engine.Move, cell canvas.Area, emptyInk canvas.Ink, empty string, fading bool) {
	x, y := middle(cell)
	side, marked := b.position.At(square).Owner()
	if !marked {
		if b.Notes != nil && b.drawNote(c, g, square, cell) {
			return
		}
		if square == b.Better {
			emptyInk, empty = canvas.Accent|canvas.Bold|canvas.Reverse, "+"
		}
		c.Place(x, y, emptyInk, empty, min(1, len(empty)))
		return
	}
	ink, mark := SideInk(side), b.marks[side]
	line := b.position.Outcome().Line
	_, deciding := slices.BinarySearch(line, square)
	// Where a scale has both, the stone is for terminals that cannot draw so small a mark.
	drawn := g.pixels > 0 && (g.stone == nil || c.HalfBlocks())
	switch {
	case square != b.Last || deciding && drawn:
	case drawn:
		c.Put(cell.X, y, ink, "»")
	case g.stone != nil:
		drawBrackets(c, cell, canvas.Bold, "()")
	default:
		drawBrackets(c, cell, ink, "()")
	}
	starred := deciding && drawn && len(line) > maxReversed
	if starred {
		drawBrackets(c, cell, ink|canvas.Bold|canvas.Reverse, "**")
	} else if deciding {
		ink |= canvas.Reverse
	}
	switch {
	case drawn && deciding && !starred:
		c.Glyph(cell, ink, mark, g.pixels, false)
	case drawn:
		c.Glyph(canvas.Rect(cell.X+1, cell.Y, cell.Width-2, cell.Height), ink, mark, g.pixels, fading)
	case g.stone != nil:
		drawStone(c, x, y, g.stone, SideInk(side), mark, deciding)
	case fading:
		c.Put(x, y, canvas.Dim, strings.ToLower(mark))
	case square == b.Last:
		c.Put(x, y, ink|canvas.Bold|canvas.Underline, mark)
	default:
		c.Place(x, y, ink|canvas.Bold, mark, 1)
	}
}

// drawStone draws a stone around the place of its letter. Without half blocks it has only the letter's row.
func drawStone(c *canvas.Canvas, x, y int, rows []string, ink canvas.Ink, mark string, deciding bool) {
	width, flank := c.WidthOf(rows[len(rows)-1]), "    "
	if deciding {
		ink, flank = canvas.Normal, "****"
	}
	left, top := x-width/2, y-slices.Index(rows, "")
	for i, row := range rows {
		if row == "" {
			solid := ink | canvas.Bold | canvas.Reverse
			c.Put(c.Put(c.Put(left, y, solid, flank[:width/2]), y, solid, mark), y, solid, flank[:width/2])
		} else if c.HalfBlocks() {
			c.Place(left, top+i, ink|canvas.Bold, row, width)
		}
	}
}
