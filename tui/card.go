package tui

import (
	"tictacssh/engine"
	"tictacssh/tui/board"
	"tictacssh/tui/canvas"
)

// The heights of a card with its clock beside the name, and of one with a large clock.
const shortCard, tallCard = 3, 4 + canvas.DigitsHeight

// card shows one side's player beside the board.
type card struct {
	side        engine.Side
	mark, name  string
	clock, note string
	onMove      bool
	hurried     bool
}

func (card *card) draw(c *canvas.Canvas, a canvas.Area) {
	if card.onMove {
		c.Put(a.X, a.Y, canvas.Bold, "›")
	}
	clockInk := canvas.Bold
	if card.hurried {
		clockInk = canvas.Warning | canvas.Bold | canvas.Reverse
	}
	name := func(x, clockX int, ink canvas.Ink) {
		c.Put(x, a.Y, ink, c.Fit(card.name, clockX-x-min(1, len(card.clock))))
	}
	if a.Height == 1 {
		x := c.Put(a.X+1, a.Y, board.SideInk(card.side)|canvas.Bold, card.mark) + 1
		name(x, c.Right(a.X+a.Width-1, a.Y, clockInk, card.clock), canvas.Normal)
		return
	}
	x := c.Put(a.X+2, a.Y, board.SideInk(card.side)|canvas.Bold|canvas.Reverse, " "+card.mark+" ") + 1
	clockX := a.X + a.Width
	if a.Height < tallCard {
		clockX = c.Right(clockX, a.Y, clockInk, card.clock)
	} else {
		c.Digits(a.X+2, a.Y+2, clockInk&^(canvas.Bold|canvas.Reverse), card.clock)
		if card.hurried {
			c.Right(clockX, a.Y+1+canvas.DigitsHeight, clockInk, " ! ")
		}
	}
	name(x, clockX, canvas.Bold)
	c.Put(x, a.Y+1, canvas.Dim, c.Fit(card.note, a.X+a.Width-x))
}
