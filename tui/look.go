package tui

import "tictacssh/engine"

// look is how one kind of position is drawn and aimed at. A game needs its own only if plain does not do.
type look interface {
	scales() []scale
	draw(c *canvas, g *grid, b *board)
	// open returns where the cursor starts the viewer's turn, given where it was.
	open(cursor engine.Move) engine.Move
	// reach returns the square nearest to one that the cursor may rest on when the viewer is to move.
	reach(square engine.Move) engine.Move
	// digit returns the square that a key from 1 to 9 means, and whether it plays it or only aims.
	digit(field int, aim *aim) (square engine.Move, play bool)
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

func (plainLook) scales() []scale { return lineScales }

func (plainLook) open(cursor engine.Move) engine.Move { return cursor }

func (plainLook) reach(square engine.Move) engine.Move { return square }

func (plainLook) advice(engine.Move) string { return "" }

func (p plainLook) digit(field int, _ *aim) (engine.Move, bool) {
	if !p.Variant().HasFields() {
		return noSquare, false
	}
	return engine.Move(field), true
}

func (plainLook) draw(c *canvas, g *grid, b *board) {
	g.drawRules(c)
	for square, cell := range g.squares {
		empty := ""
		if !g.labelled {
			empty = "123456789"[square : square+1]
		} else if !g.ruled {
			empty = "·"
		}
		b.drawSquare(c, g, square, cell, dim, empty)
	}
}
