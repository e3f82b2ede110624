package tui

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"tictacssh/lobby/tournament"
	"tictacssh/lobby/wording"
	"tictacssh/tui/canvas"
)

func nameInk(v tournament.View, s tournament.Standing) canvas.Ink {
	switch {
	case s.ID == v.You:
		return urgentInk
	case !s.Plays() || v.Status == tournament.Running && v.Out(s):
		return canvas.Dim
	}
	return canvas.Normal
}

// widestName looks at no more names than a screen can show.
func widestName(c *canvas.Canvas, v tournament.View) (width int) {
	for _, s := range v.Standings[:min(len(v.Standings), 256)] {
		width = max(width, c.WidthOf(wording.Entrant(v.Page, s.ID)))
	}
	return max(6, width)
}

// The widths of the standings' columns, each with the gap before it.
const rankWidth, pointsWidth, recordWidth, stateWidth = 4, 7, 10, 10

// standingsTable is the columns that fit an area. Those that do not have no width.
type standingsTable struct {
	tournament.View
	name, record, state int
	cell, cells         int // of a league's cross table: the width of one, and how many there are
	bar                 int // in an arena, the longest that a bar of points may be
	pitch               int // rows for each entrant
}

func fitStandings(c *canvas.Canvas, a canvas.Area, v tournament.View) (t standingsTable) {
	left := a.Width - rankWidth - 1 - pointsWidth
	take := func(width int) int {
		if width > left {
			return 0
		}
		left -= width
		return width
	}
	t = standingsTable{View: v}
	count, names := len(v.Standings), widestName(c, v)
	t.name = take(min(names, 10, max(0, left)))
	if v.Format == tournament.League && left >= 3*min(count, 4) {
		t.cell, t.cells = 3, min(count, (left-1)/3)
		take(3*t.cells + 1)
	}
	t.name += take(min(names-t.name, max(0, left)))
	if t.record = take(recordWidth); v.Status != tournament.Over || slices.ContainsFunc(v.Standings, func(s tournament.Standing) bool { return !s.Plays() }) {
		t.state = take(stateWidth)
	}
	for t.cells > 0 && t.cell < 9 && take(2*t.cells) > 0 {
		t.cell += 2
	}
	if v.Format == tournament.Arena && left > 8 {
		t.bar = min(left-2, 80)
	}
	t.pitch = max(1, min(either(a.Height > 40, 4, 2), (a.Height-1)/(count+1)))
	return t
}

// drawStandings draws the table from some row on, with the visitor's own line last if it would not show. It returns how many rows do not fit.
func drawStandings(c *canvas.Canvas, a canvas.Area, v tournament.View, scroll int) (hidden int) {
	if a.Height < 2 {
		return 0
	}
	t := fitStandings(c, a, v)
	t.drawHeadings(c, a)
	a = a.Below(t.pitch)
	rows := (a.Height + t.pitch - 1) / t.pitch
	hidden = max(0, len(v.Standings)-rows)
	first, own := min(scroll, hidden), slices.IndexFunc(v.Standings, func(s tournament.Standing) bool { return s.ID == v.You })
	for row := range min(rows, len(v.Standings)) {
		place := first + row
		if row == rows-1 && own > place {
			place = own
		}
		t.drawLine(c, a.X, a.Y+row*t.pitch, place)
	}
	return hidden
}

func (t *standingsTable) drawHeadings(c *canvas.Canvas, a canvas.Area) {
	c.Put(a.X+rankWidth+1, a.Y, canvas.Dim, c.Fit("Player", t.name))
	x := a.X + rankWidth + 1 + t.name + pointsWidth
	c.Right(x, a.Y, canvas.Dim, "Points")
	x += min(1, t.cells)
	for i := range t.cells {
		// Wide columns have room for the start of a name. Narrow ones are numbered from the top.
		heading := strconv.Itoa(i + 1)
		if t.cell > 3 {
			heading = c.Fit(t.People[t.Standings[i].ID].Name, t.cell-1)
		}
		c.Centre(canvas.Rect(x+1, a.Y, t.cell-1, 1), a.Y, canvas.Dim, heading)
		x += t.cell
	}
	if t.record > 0 {
		c.Right(x+t.record, a.Y, canvas.Dim, "W-D-L")
	}
}

var resultInks = map[rune]message{
	'1': {"1", canvas.Good | canvas.Bold}, '=': {"½", canvas.Normal}, '0': {"0", canvas.Bad}, '*': {"•", canvas.Warning | canvas.Bold}, '.': {"·", canvas.Dim},
}

func (t *standingsTable) drawLine(c *canvas.Canvas, x, y, place int) {
	s := t.Standings[place]
	rankInk, ink := canvas.Dim, nameInk(t.View, s)
	if s.Rank < len(medals) && s.Points > 0 && !t.Cancelled {
		rankInk, ink = medals[s.Rank]|canvas.Bold, ink|canvas.Bold
	}
	if s.ID == t.You {
		c.Put(x, y, urgentInk, "›")
	}
	c.Right(x+rankWidth, y, rankInk, strconv.Itoa(s.Rank))
	c.Put(x+rankWidth+1, y, ink, c.Fit(wording.Entrant(t.Page, s.ID), t.name))
	x += rankWidth + 1 + t.name + pointsWidth
	c.Right(x, y, canvas.Bold, wording.Points(s.Points))
	x += min(1, t.cells)
	for i, other := range t.Standings[:t.cells] {
		spread := min(1, t.cell-3)
		left := x + 1 + (t.cell-3-spread)/2
		if i == place {
			c.Place(left, y, canvas.Dim, strings.Repeat("░", 2+spread), 2+spread)
		}
		for game, letter := range t.Meetings(s.ID, other.ID) {
			c.Place(left+game*(1+spread), y, resultInks[letter].ink, resultInks[letter].text, 1)
		}
		x += t.cell
	}
	if x += t.record; t.record > 0 {
		c.Right(x, y, canvas.Dim, fmt.Sprintf("%d-%d-%d", s.Wins, s.Draws, s.Losses))
	}
	if state := wording.EntrantState(t.Page, s); t.state > 0 && s.Streak && (state == "" || s.Playing) && t.Status == tournament.Running {
		c.Put(x+1, y, canvas.Warning|canvas.Bold, "doubles")
	} else if t.state > 0 {
		c.Put(x+1, y, either(s.Playing, canvas.Accent, canvas.Dim), state)
	}
	if best := t.Standings[0].Points; t.bar > 0 && best > 0 {
		length := int(float64(t.bar) * min(1, s.Points/max(best, 10)))
		c.Place(x+t.state+2, y, either(s.ID == t.You, canvas.Accent, rankInk&^canvas.Bold), strings.Repeat(c.BarPiece(), length), length)
	}
}
