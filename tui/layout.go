package tui

import (
	"tictacssh/tui/board"
	"tictacssh/tui/canvas"
)

const (
	minPanel, maxPanel = 26, 34
	panelGap           = 3
	tallPanel          = 2*tallCard + 16 // has room for large clocks, the moves and the chat
)

// layout places a board and what stands around it. A wide window has the players and the moves on the left
// and the log on the right; a usual one has all on the right; a narrow one has the players in the header's place.
type layout struct {
	board.Grid
	header, status, cards, moves, log canvas.Area
}

// extras is what a screen would show beside the board, given the room. The board's place does not depend on it.
type extras struct{ largeClocks, moves bool }

// layOut is small enough to be inlined, which keeps the layout off the heap.
func layOut(b *board.Board, space canvas.Area, wanted extras) *layout {
	l := new(layout)
	l.arrange(b, space, wanted)
	return l
}

func (l *layout) arrange(b *board.Board, space canvas.Area, wanted extras) {
	body := space.Below(2)
	l.Grid = b.Fit(space.Width-minPanel-panelGap-1, body.Height)
	beside := l.Whole() && body.Height >= 3*shortCard || space.Width >= 76
	if alone := b.Fit(space.Width, body.Height); !beside || space.Width < 60 && alone.Width > l.Width {
		l.Grid = alone
		l.Area = body.Centred(l.Width, l.Height)
		l.cards, l.status = canvas.Rect(1, 0, space.Width-2, 1), canvas.Rect(0, max(1, l.Y-2), space.Width, 1)
		return
	}

	band := body.Centred(body.Width, max(l.Height, 16))
	if spare := body.Height - band.Height; spare >= 2 {
		band.Y = max(band.Y, body.Y+2) // leaves a blank row on both sides of the status
	}
	l.Area = band.Centred(l.Width, l.Height)
	cardsHeight := 2 * shortCard
	if side := min(maxPanel, l.X-panelGap-1); side >= minPanel {
		if wanted.largeClocks && band.Height >= 2*tallCard+8 {
			cardsHeight = 2 * tallCard
		}
		left := canvas.Rect(l.X-panelGap-side, band.Y+1, side, band.Height-1)
		l.cards, l.log = left.Top(cardsHeight), canvas.Rect(l.X+l.Width+panelGap, left.Y, side, left.Height)
		if wanted.moves {
			l.moves = left.Below(cardsHeight)
		}
	} else {
		if wanted.largeClocks && band.Height >= tallPanel {
			cardsHeight = 2 * tallCard
		}
		side = min(maxPanel, space.Width-l.Width-panelGap-2)
		l.X = (space.Width - l.Width - panelGap - side) / 2
		right := canvas.Rect(l.X+l.Width+panelGap, band.Y, side, band.Height)
		l.cards, l.log = right.Top(cardsHeight), right.Below(cardsHeight)
		if wanted.moves && l.log.Height >= 16 {
			l.moves = l.log.Top(l.log.Height / 3)
		}
		l.log = l.log.Below(l.moves.Height + 1)
	}
	l.header, l.status = canvas.Rect(1, 0, space.Width-2, 1), canvas.Rect(l.X, max(1, band.Y-2), l.Width, 1)
}

// draw draws the board, and around it the header, the status line and the cards.
func (l *layout) draw(c *canvas.Canvas, b *board.Board, title, aside string, status message, cards *[2]card) {
	if a := l.header; a.Width > 0 {
		x, end := drawWordmark(c, a.X, a.Y)+2, a.X+a.Width
		if x = c.Put(x, a.Y, canvas.Normal, c.Fit(title, end-x)); x+2+c.WidthOf(aside) <= end {
			c.Right(end, a.Y, canvas.Dim, aside)
		}
	}
	// The status is centred over the board, and runs wider where it must.
	text := c.Fit(status.text, c.Width)
	width := c.WidthOf(text)
	c.Put(max(0, min(l.status.X+(l.status.Width-width)/2, c.Width-width)), l.status.Y, status.ink, text)
	b.Draw(c, &l.Grid)
	for i := range cards {
		a := l.cards.Below(i * l.cards.Height / 2).Top(l.cards.Height / 2)
		if l.cards.Height == 1 {
			a = canvas.Rect(l.cards.X+i*(l.cards.Width+1)/2, 0, l.cards.Width/2, 1)
		}
		cards[i].draw(c, a)
	}
}

// either returns yes if a condition holds, and otherwise no.
func either[T any](condition bool, yes, no T) T {
	if condition {
		return yes
	}
	return no
}
