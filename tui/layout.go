package tui

import (
	"strings"

	"tictacssh/engine"
	"tictacssh/tui/board"
	"tictacssh/tui/canvas"
)

const (
	minPanel, maxPanel = 26, 34
	panelGap           = 3
	cardsHeight        = 6
)

// layout places a board and what stands around it. A wide window has the players on the left and the
// log on the right; a usual one has both on the right; a narrow one has the players in the header's place.
type layout struct {
	board.Grid
	header, status, cards, log canvas.Area
}

func layOut(b *board.Board, space canvas.Area) *layout {
	l := new(layout)
	body := space.Below(2)
	l.Grid = b.Fit(space.Width-minPanel-panelGap-1, body.Height)
	beside := l.Whole() && body.Height >= cardsHeight+3 || space.Width >= 76
	if alone := b.Fit(space.Width, body.Height); !beside || space.Width < 60 && alone.Width > l.Width {
		l.Grid = alone
		l.Area = body.Centred(l.Width, l.Height)
		l.cards, l.status = canvas.Rect(1, 0, space.Width-2, 1), canvas.Rect(0, max(1, l.Y-2), space.Width, 1)
		return l
	}

	band := body.Centred(body.Width, max(l.Height, 16))
	if spare := body.Height - band.Height; spare >= 2 {
		band.Y = max(band.Y, body.Y+2) // leaves a blank row on both sides of the status
	}
	l.Area = band.Centred(l.Width, l.Height)
	if side := min(maxPanel, l.X-panelGap-1); side >= minPanel {
		l.cards = canvas.Rect(l.X-panelGap-side, band.Y+1, side, cardsHeight)
		l.log = canvas.Rect(l.X+l.Width+panelGap, band.Y+1, side, band.Height-1)
	} else {
		side = min(maxPanel, space.Width-l.Width-panelGap-2)
		l.X = (space.Width - l.Width - panelGap - side) / 2
		l.cards = canvas.Rect(l.X+l.Width+panelGap, band.Y, side, cardsHeight)
		l.log = canvas.Rect(l.cards.X, band.Y, side, band.Height).Below(cardsHeight + 1)
	}
	l.header, l.status = canvas.Rect(1, 0, space.Width-2, 1), canvas.Rect(l.X, max(1, band.Y-2), l.Width, 1)
	return l
}

// draw draws the board, and around it the header, the status line and the cards.
func (l *layout) draw(c *canvas.Canvas, b *board.Board, title, aside string, status message, cards *[2]card) {
	if a := l.header; a.Width > 0 {
		c.Put(drawWordmark(c, a.X, a.Y)+2, a.Y, canvas.Normal, title)
		c.Right(a.X+a.Width, a.Y, canvas.Dim, aside)
	}
	// The status is centred over the board, and runs wider where it must.
	text := canvas.Fit(status.text, c.Width)
	width := canvas.WidthOf(text)
	c.Put(max(0, min(l.status.X+(l.status.Width-width)/2, c.Width-width)), l.status.Y, status.ink, text)
	b.Draw(c, &l.Grid)
	for i := range cards {
		a := l.cards.Below(3 * i)
		if l.cards.Height == 1 {
			a = canvas.Rect(l.cards.X+i*(l.cards.Width+1)/2, 0, l.cards.Width/2, 1)
		}
		cards[i].draw(c, a)
	}
}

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
		c.Put(x, a.Y, ink, canvas.Fit(card.name, clockX-x-min(1, len(card.clock))))
	}
	if a.Height == 1 {
		x := c.Put(a.X+1, a.Y, board.SideInk(card.side)|canvas.Bold, card.mark) + 1
		name(x, c.Right(a.X+a.Width-1, a.Y, clockInk, card.clock), canvas.Normal)
		return
	}
	x := c.Put(a.X+2, a.Y, board.SideInk(card.side)|canvas.Bold|canvas.Reverse, " "+card.mark+" ") + 1
	name(x, c.Right(a.X+a.Width, a.Y, clockInk, card.clock), canvas.Bold)
	c.Put(x, a.Y+1, canvas.Dim, canvas.Fit(card.note, a.X+a.Width-x))
}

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
	if !large || a.Width < 9*letterWidth+4 || c.ASCII {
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
