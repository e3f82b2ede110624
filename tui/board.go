package tui

import (
	"slices"
	"strings"

	"tictacssh/engine"
)

const noSquare engine.Move = -1

// board is a position and what to point out on it. Nothing is told by colour alone: the cursor has
// corners or brackets, the last move has a pointer or round brackets, and a winning line is in reverse.
type board struct {
	position engine.Position
	marks    [2]string
	cursor   engine.Move
	last     engine.Move
	better   engine.Move
	fading   [2]engine.Move
	aiming   bool // the viewer is to move
	labelled bool // with coordinates even on 3x3, in place of the fields' digits
}

func newBoard(position engine.Position, moves []engine.Move, marks [2]string) board {
	b := board{position: position, marks: marks, cursor: noSquare, last: noSquare, better: noSquare, fading: [2]engine.Move{noSquare, noSquare}}
	if len(moves) > 0 {
		b.last = moves[len(moves)-1]
	}
	return b
}

// fit lays the board out in a space, keeping the cursor or else the last move in sight.
func (b *board) fit(width, height int) grid {
	around := b.cursor
	if around == noSquare {
		around = max(b.last, 0)
	}
	v := b.position.Variant()
	return fitGrid(v, b.labelled || !v.HasFields(), lookOf(b.position).scales(), width, height, around)
}

func (b *board) draw(c *canvas, g *grid) {
	// The cursor goes first, so that it stays where cells share their brackets.
	for square, cell := range g.squares {
		if square == b.cursor {
			drawCursor(c, cell)
		}
	}
	g.drawLabels(c, b.cursor)
	lookOf(b.position).draw(c, g, b)
}

func drawCursor(c *canvas, cell area) {
	right, bottom := cell.x+cell.width-1, cell.y+cell.height-1
	if cell.height == 1 {
		c.put(cell.x, cell.y, bold, "[")
		c.put(right, cell.y, bold, "]")
		return
	}
	c.put(cell.x, cell.y, bold, "╔")
	c.put(right, cell.y, bold, "╗")
	c.put(cell.x, bottom, bold, "╚")
	c.put(right, bottom, bold, "╝")
}

// drawSquare draws what stands on a square, or the given text if nothing does.
func (b *board) drawSquare(c *canvas, g *grid, square engine.Move, cell area, emptyInk ink, empty string) {
	middleX, middleY := cell.x+(cell.width-1)/2, cell.y+cell.height/2
	side, marked := b.position.At(square).Owner()
	if !marked {
		if square == b.better {
			emptyInk, empty = accent|bold|reverse, "+"
		}
		c.place(middleX, middleY, span{ink: emptyInk, text: empty, width: min(1, len(empty))})
		return
	}
	ink, mark, fading := sideInk(side), b.marks[side], b.fading[side] == square
	_, deciding := slices.BinarySearch(b.position.Outcome().Line, square)
	switch {
	case square != b.last || deciding && g.pixels > 0:
	case g.pixels > 0:
		c.put(cell.x, middleY, ink, "»")
	default:
		c.put(cell.x, middleY, ink, "(")
		c.put(cell.x+cell.width-1, middleY, ink, ")")
	}
	if deciding {
		ink |= reverse
	}
	switch {
	case g.pixels > 0 && deciding:
		c.glyph(cell, ink, mark, g.pixels, false)
	case g.pixels > 0:
		c.glyph(area{cell.x + 1, cell.y, cell.width - 2, cell.height}, ink, mark, g.pixels, fading)
	case fading:
		c.put(middleX, middleY, dim, strings.ToLower(mark))
	case square == b.last:
		c.put(middleX, middleY, ink|bold|underline, mark)
	default:
		c.place(middleX, middleY, span{ink: ink | bold, text: mark, width: 1})
	}
}
