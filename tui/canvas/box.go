package canvas

import (
	"strings"

	"tictacssh/tui/terminal"
)

// Outline is the characters of a box: its four corners in reading order, a side, and a line as long as any window is wide.
type Outline [6]string

// The outlines.
var (
	Single = Outline{"┌", "┐", "└", "┘", "│", across("─")}
	Double = Outline{"╔", "╗", "╚", "╝", "║", across("═")}
)

func across(piece string) string { return strings.Repeat(piece, terminal.MaxWidth) }

// Line draws a thin line from one column up to another.
func (c *Canvas) Line(from, to, y int, ink Ink) { c.rule(from, to, y, ink, Single[5]) }

// rule flows around whatever is in its way, such as a title.
func (c *Canvas) rule(from, to, y int, ink Ink, rule string) {
	from, to = max(0, from), min(to, c.Width, terminal.MaxWidth)
	if from >= to || !c.Contains(from, y) || rule == "" {
		return
	}
	if _, free := c.slot(from, y, to-from); free {
		c.Place(from, y, ink, rule[:(to-from)*len(rule)/terminal.MaxWidth], to-from)
	} else if middle := (from + to) / 2; middle > from {
		c.rule(from, middle, y, ink, rule)
		c.rule(middle, to, y, ink, rule)
	}
}

// Box draws along the edge of an area, and leaves out the empty parts of an outline.
func (c *Canvas) Box(a Area, ink Ink, outline *Outline) {
	put := func(x, y, part int) { c.Place(x, y, ink, outline[part], min(1, len(outline[part]))) }
	right := a.X + a.Width - 1
	for i, y := range [...]int{a.Y, a.Y + a.Height - 1} {
		put(a.X, y, 2*i)
		c.rule(a.X+1, right, y, ink, outline[5])
		put(right, y, 2*i+1)
	}
	for y := a.Y + 1; y < a.Y+a.Height-1; y++ {
		put(a.X, y, 4)
		put(right, y, 4)
	}
}
