package canvas

import (
	"math"
	"strings"
	"sync"

	"tictacssh/tui/terminal"
)

// font draws A to Z in five rows of five pixels, a base-32 digit for each row.
var font = strings.Fields(`
	ehvhh uhuhu fgggf uhhhu vgugv vgugg fgjhf hhvhh v444v 722ic hisih ggggv hrlhh
	hpljh ehhhe uhugg ehlid uhuih fge1u v4444 hhhhe hhha4 hhlrh ha4ah ha444 v248v`)

// glyph is a mark drawn large, to fill a cell. Half blocks make its pixels square.
type glyph struct {
	letter        byte
	pixels        int // across and down
	width, height int // of the cell
	fading        bool
	glyphs        terminal.Glyphs
}

var drawn sync.Map // glyph to its rows: a few hundred at most

// rows returns the cell's rows, each of its whole width.
func (g glyph) rows() []string {
	if rows, ok := drawn.Load(g); ok {
		return rows.([]string)
	}
	rows := make([]string, g.height)
	for y := range rows {
		for x := range g.width {
			rows[y] += g.block(g.lit(x, 2*y), g.lit(x, 2*y+1))
		}
	}
	drawn.Store(g, rows)
	return rows
}

func (g glyph) block(top, bottom bool) string {
	switch {
	case !top && !bottom:
		return " "
	case g.fading:
		return "░"
	case g.glyphs == terminal.ASCII || g.tiny():
		return string(g.letter)
	case g.glyphs == terminal.FullBlocks:
		return "█"
	}
	return HalfBlock(top, bottom)
}

// HalfBlock returns the character that shows two pixels, one above the other.
func HalfBlock(top, bottom bool) string {
	switch {
	case top && bottom:
		return "█"
	case top:
		return "▀"
	case bottom:
		return "▄"
	}
	return " "
}

// side returns the pixels across a letter of the font: a whole multiple of its own five, if the cell has room.
func (g glyph) side() int {
	if side := (g.pixels + 2) / 5 * 5; side <= g.width {
		return side
	}
	return g.pixels
}

// tiny reports whether the mark is too small to draw in whole rows, and is written as its letter.
func (g glyph) tiny() bool { return g.glyphs != terminal.HalfBlocks && g.side() < 10 }

// lit reports whether a pixel of the cell is on. X and O are geometry, so they are smooth at any size above the font's.
func (g glyph) lit(x, y int) bool {
	size := float64(g.pixels)
	across, down := math.Abs(float64(x)+0.5-float64(g.width)/2), math.Abs(float64(y-(2*g.height-g.pixels)/2)+0.5-size/2)
	stroke := math.Round(size/5 - 0.01)
	// Without half blocks only whole rows are sharp, and the font keeps to those.
	switch fine := g.glyphs == terminal.HalfBlocks && !g.fading && g.pixels > 5; {
	case fine && g.letter == 'X':
		return max(across, down) < size/2 && math.Abs(across-down) < stroke
	case fine && g.letter == 'O':
		radius := math.Hypot(across, down)
		return radius < size/2+0.1 && radius > size/2-stroke-0.1
	}
	if g.tiny() {
		return x == (g.width-1)/2 && y/2 == g.height/2
	}
	side := g.side()
	x, y = x-(g.width-side)/2, y-(2*g.height-side)/2
	if min(x, y) < 0 || max(x, y) >= side {
		return false
	}
	sample := func(at int) int { return (2*at + 1) * 5 / (2 * side) }
	bits := strings.IndexByte("0123456789abcdefghijklmnopqrstuv", font[g.letter-'A'][sample(y)])
	return bits>>(4-sample(x))&1 == 1
}

// Glyph fills a cell with the first letter of a mark, A to Z, drawn some pixels across and down.
func (c *Canvas) Glyph(cell Area, ink Ink, mark string, pixels int, fading bool) {
	g := glyph{letter: mark[0], pixels: pixels, width: cell.Width, height: cell.Height, fading: fading, glyphs: c.glyphs}
	for y, row := range g.rows() {
		c.Place(cell.X, cell.Y+y, ink, row, cell.Width)
	}
}
