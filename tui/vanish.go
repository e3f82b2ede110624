package tui

import "tictacssh/engine"

// vanishLook is a plain grid in which the mark that each side loses next is fading.
type vanishLook struct {
	plainLook
	vanish *engine.VanishPosition
}

func (v vanishLook) draw(c *canvas, g *grid, b *board) {
	for side := range b.fading {
		if square, goes := v.vanish.Fading(engine.Side(side)); goes && !v.Outcome().Over() {
			b.fading[side] = square
		}
	}
	v.plainLook.draw(c, g, b)
}
