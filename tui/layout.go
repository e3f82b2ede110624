package tui

import (
	"tictacssh/engine"
)

const (
	minPanel, maxPanel = 26, 34
	panelGap           = 3
	cardsHeight        = 6
)

// layout places a board and what stands around it. A wide window has the players on the left and the
// log on the right; a usual one has both on the right; a narrow one has the players in the header's place.
type layout struct {
	grid
	header, status, cards, log area
}

func layOut(b *board, space area) *layout {
	l := new(layout)
	body := space.below(2)
	l.grid = b.fit(space.width-minPanel-panelGap-1, body.height)
	beside := l.whole() && body.height >= cardsHeight+3 || space.width >= 76
	if alone := b.fit(space.width, body.height); !beside || space.width < 60 && alone.width > l.width {
		l.grid = alone
		l.area = body.centred(l.width, l.height)
		l.cards, l.status = area{1, 0, space.width - 2, 1}, area{0, max(1, l.y-2), space.width, 1}
		return l
	}

	band := body.centred(body.width, max(l.height, 16))
	if spare := body.height - band.height; spare >= 2 {
		band.y = max(band.y, body.y+2) // leaves a blank row on both sides of the status
	}
	l.area = band.centred(l.width, l.height)
	if side := min(maxPanel, l.x-panelGap-1); side >= minPanel {
		l.cards = area{l.x - panelGap - side, band.y + 1, side, cardsHeight}
		l.log = area{l.x + l.width + panelGap, band.y + 1, side, band.height - 1}
	} else {
		side = min(maxPanel, space.width-l.width-panelGap-2)
		l.x = (space.width - l.width - panelGap - side) / 2
		l.cards = area{l.x + l.width + panelGap, band.y, side, cardsHeight}
		l.log = area{l.cards.x, band.y, side, band.height}.below(cardsHeight + 1)
	}
	l.header, l.status = area{1, 0, space.width - 2, 1}, area{l.x, max(1, band.y-2), l.width, 1}
	return l
}

// drawStatus centres a line over the board, and lets it run wider where it must.
func (l *layout) drawStatus(c *canvas, status message) {
	text := fit(status.text, c.width)
	width := widthOf(text)
	c.put(max(0, min(l.status.x+(l.status.width-width)/2, c.width-width)), l.status.y, status.ink, text)
}

func drawHeader(c *canvas, a area, title, aside string) {
	if a.width == 0 {
		return
	}
	x := c.wordmark(a.x, a.y)
	c.put(x+2, a.y, normal, title)
	c.right(a.x+a.width, a.y, dim, aside)
}

// card is what stands beside the board for one side.
type card struct {
	side        engine.Side
	mark, name  string
	clock, note string
	onMove      bool
	hurried     bool
}

func (l *layout) drawCards(c *canvas, cards [2]card) {
	for i, card := range cards {
		a := l.cards.below(3 * i)
		if l.cards.height == 1 {
			a = area{l.cards.x + i*(l.cards.width+1)/2, 0, l.cards.width / 2, 1}
		}
		card.draw(c, a)
	}
}

func (card *card) draw(c *canvas, a area) {
	if card.onMove {
		c.put(a.x, a.y, bold, "›")
	}
	clockInk := bold
	if card.hurried {
		clockInk = warning | bold | reverse
	}
	name := func(x, clockX int, ink ink) { c.put(x, a.y, ink, fit(card.name, clockX-x-min(1, len(card.clock)))) }
	if a.height == 1 {
		x := c.put(a.x+1, a.y, sideInk(card.side)|bold, card.mark) + 1
		name(x, c.right(a.x+a.width-1, a.y, clockInk, card.clock), normal)
		return
	}
	x := c.put(a.x+2, a.y, sideInk(card.side)|bold|reverse, " "+card.mark+" ") + 1
	name(x, c.right(a.x+a.width, a.y, clockInk, card.clock), bold)
	c.put(x, a.y+1, dim, fit(card.note, a.x+a.width-x))
}
