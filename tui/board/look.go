package board

import (
	"slices"

	"tictacssh/engine"
	"tictacssh/tui/canvas"
)

// look is how one kind of position is drawn and aimed at. A game needs its own only if a grid of marks does not show all of it.
type look interface {
	scales() []scale
	draw(c *canvas.Canvas, g Grid, b Board) // copies, or each frame would put its own on the heap
	// start returns where the cursor starts the viewer's turn, given where it was.
	start(cursor engine.Move) engine.Move
	// confine returns the square nearest to one that the cursor may rest on when the viewer is to move.
	confine(square engine.Move) engine.Move
	// digit returns the square that a field from 0 to 8 means, and whether it plays it or only aims.
	digit(field int, b *Board) (square engine.Move, play bool)
	// advice is a few words to the player on move, or none.
	advice(cursor engine.Move) string
}

func lookOf(position engine.Position) look {
	switch p := position.(type) {
	case *engine.UltimatePosition:
		return ultimateLook{p}
	case *engine.VanishPosition:
		return vanishLook{plainLook{p}, p}
	}
	return plainLook{position}
}

// plainLook is a grid of marks.
type plainLook struct{ engine.Position }

func (plainLook) start(cursor engine.Move) engine.Move   { return cursor }
func (plainLook) confine(square engine.Move) engine.Move { return square }
func (plainLook) advice(engine.Move) string              { return "" }

func (p plainLook) scales() []scale {
	switch v := p.Variant(); {
	case v.HasFields():
		return fieldScales
	case isLarge(v):
		return largeScales
	}
	return smallScales
}

func (p plainLook) digit(field int, _ *Board) (engine.Move, bool) {
	if !p.Variant().HasFields() {
		return NoSquare, false
	}
	return engine.Move(field), true
}

func (plainLook) draw(c *canvas.Canvas, g Grid, b Board) { drawMarks(c, &g, &b) }

// fieldName returns the digit that stands for a field from 0 to 8.
func fieldName(field int) string { return "123456789"[field : field+1] }

func drawMarks(c *canvas.Canvas, g *Grid, b *Board, fading ...engine.Move) {
	g.drawRules(c)
	for square, cell := range g.squares {
		empty := "·"
		switch {
		case !g.labelled:
			empty = fieldName(int(square))
		case g.ruled:
			empty = ""
		case isStarPoint(g.variant, square):
			empty = "•"
		}
		b.drawSquare(c, g, square, cell, canvas.Dim, empty, slices.Contains(fading, square))
	}
}

// vanishLook is a plain grid in which the mark that each side loses next is fading.
type vanishLook struct {
	plainLook
	vanish *engine.VanishPosition
}

func (v vanishLook) draw(c *canvas.Canvas, g Grid, b Board) {
	fading := [2]engine.Move{NoSquare, NoSquare}
	for side := range fading {
		// The last move starts no fading, and leaves the opponent's as it was drawn.
		if square, goes := v.vanish.Fading(engine.Side(side)); goes && (!v.Outcome().Over() || engine.Side(side) == v.Turn()) {
			fading[side] = square
		}
	}
	drawMarks(c, &g, &b, fading[:]...)
}
