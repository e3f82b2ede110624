package canvas

import (
	"math"
	"strings"
)

// Bar fills a share of an area from the bottom up, to the nearest half row, and at least half a row.
func (c *Canvas) Bar(a Area, ink Ink, share float64) {
	halves := 1 + int(math.Round(share*float64(2*a.Height-1)))
	for y := a.Y + a.Height - 1; y >= a.Y && halves > 0; y, halves = y-1, halves-2 {
		block := "█"
		if halves == 1 && c.HalfBlocks() {
			block = "▄"
		} else if halves == 1 {
			block = "_"
		}
		c.Place(a.X, y, ink, strings.Repeat(block, a.Width), a.Width)
	}
}

// BarPiece returns one column of a bar that lies in a row. It is thin where it can be, so that bars in adjacent rows stay apart.
func (t Theme) BarPiece() string {
	if t.HalfBlocks() {
		return "▄"
	}
	return "─"
}
