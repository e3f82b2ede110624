// Package canvas places styled text in a frame, and renders the frame for a terminal's colours and characters.
package canvas

import (
	"bytes"
	"slices"
	"strings"
	"sync"
	"unsafe"

	"charm.land/bubbles/v2/key"
	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/x/ansi"

	"tictacssh/tui/terminal"
)

// Area is a rectangle of cells.
type Area struct{ X, Y, Width, Height int }

// Rect returns the area with a top left corner and a size.
func Rect(x, y, width, height int) Area { return Area{x, y, width, height} }

// Contains reports whether a cell is in the area.
func (a Area) Contains(x, y int) bool {
	return x >= a.X && x < a.X+a.Width && y >= a.Y && y < a.Y+a.Height
}

// Centred returns an area of at most the given size in the middle of a.
func (a Area) Centred(width, height int) Area {
	width, height = min(width, a.Width), min(height, a.Height)
	return Area{a.X + (a.Width-width)/2, a.Y + (a.Height-height)/2, width, height}
}

// Below returns what is left of a under its first rows.
func (a Area) Below(rows int) Area { return Area{a.X, a.Y + rows, a.Width, max(0, a.Height-rows)} }

// Top returns at most the first rows of a.
func (a Area) Top(rows int) Area { return Area{a.X, a.Y, a.Width, min(rows, a.Height)} }

type span struct {
	x, width int
	ink      Ink
	text     string
}

// Canvas collects the text of one frame. Anything outside the window is cut off, so any size is
// safe, and where two pieces of text overlap the one put first stays.
type Canvas struct {
	Area
	Theme
	Cursor *tea.Cursor  // where the terminal's own cursor shows, if anywhere
	Keys   [16]key.Help // room for a list of keys, which would otherwise be most of a frame's garbage
	rows   [][]span
	frame  []byte
	spelt  bytes.Buffer // frame in ASCII
}

// canvases are shared by all connections, since one is needed only while a frame is drawn.
var canvases = sync.Pool{New: func() any { return new(Canvas) }}

// New returns an empty canvas. Release it when the frame is done.
func New(width, height int, theme Theme) *Canvas {
	c := canvases.Get().(*Canvas)
	c.Area, c.Theme, c.Cursor = Area{0, 0, width, height}, theme, nil
	c.rows = slices.Grow(c.rows[:0], height)[:height]
	for y := range c.rows {
		c.rows[y] = c.rows[y][:0]
	}
	return c
}

// Release gives the canvas back for other frames to use.
func (c *Canvas) Release() { canvases.Put(c) }

// Put writes unstyled text and returns the column after the most room that it may take.
func (c *Canvas) Put(x, y int, ink Ink, text string) int {
	if isASCII(text) {
		return c.Place(x, y, ink, text, len(text))
	}
	end := x + c.WidthOf(text)
	if end > c.Width {
		text = c.ruler.Truncate(c.spell(text), max(0, c.Width-x), "")
	}
	c.Place(x, y, ink, text, ansi.StringWidth(text))
	return end
}

// Place is Put for text whose width is known, and the same on every terminal.
func (c *Canvas) Place(x, y int, ink Ink, text string, width int) int {
	s, end := span{x, width, ink, text}, x+width
	if !c.Contains(x, y) || s.width == 0 {
		return end
	}
	if end > c.Width {
		s.text = ansi.Truncate(s.text, c.Width-x, "")
		s.width = ansi.StringWidth(s.text)
	}
	if at, free := c.slot(x, y, s.width); free && at == len(c.rows[y]) {
		c.rows[y] = append(c.rows[y], s)
	} else if free {
		c.rows[y] = slices.Insert(c.rows[y], at, s)
	}
	return end
}

// slot returns where in a row of the window some cells belong, and whether they are all free.
func (c *Canvas) slot(x, y, width int) (at int, free bool) {
	row := c.rows[y]
	for at = len(row); at > 0 && row[at-1].x >= x; {
		at--
	}
	return at, (at == 0 || row[at-1].x+row[at-1].width <= x) && (at == len(row) || x+width <= row[at].x)
}

// Padded is Put with a space before the text, and after it one, or as many as fill a width.
func (c *Canvas) Padded(x, y int, ink Ink, text string, width int) int {
	end := c.Put(c.Place(x, y, ink, " ", 1), y, ink, text)
	return c.Put(end, y, ink, blanks[:min(max(1, x+width-end), len(blanks))])
}

// Erase clears a row.
func (c *Canvas) Erase(y int) {
	if c.Contains(0, y) {
		c.rows[y] = c.rows[y][:0]
	}
}

// Centre writes text in the middle of a row of an area.
func (c *Canvas) Centre(a Area, y int, ink Ink, text string) {
	text = c.Fit(text, a.Width)
	c.Put(a.X+(a.Width-c.WidthOf(text))/2, y, ink, text)
}

// Right writes text that ends before a column, and returns where it starts.
func (c *Canvas) Right(end, y int, ink Ink, text string) int {
	start := end - c.WidthOf(text)
	c.Put(start, y, ink, text)
	return start
}

// Paragraph wraps text into an area, and returns what is left of the area.
func (c *Canvas) Paragraph(a Area, ink Ink, text string) Area {
	for _, line := range c.Wrap(text, a.Width) {
		if a.Height > 0 {
			c.Put(a.X, a.Y, ink, line)
		}
		a = a.Below(1)
	}
	return a
}

var blanks = strings.Repeat(" ", 512)

// Render returns the frame as rows of text with escape sequences. The text is valid only until Release.
func (c *Canvas) Render() string {
	out, p := c.frame[:0], c.palette
	for y, row := range c.rows {
		if y > 0 {
			out = append(out, '\n')
		}
		x, pen := 0, Normal
		for _, s := range row {
			if s.x > x && pen&(Reverse|Underline|Stark) != 0 {
				out, pen = append(out, p[Normal]...), Normal
			}
			out = append(out, blanks[:min(s.x-x, len(blanks))]...)
			if p[s.ink] != p[pen] {
				out, pen = append(out, p[s.ink]...), s.ink
			}
			out, x = append(out, s.text...), s.x+s.width
		}
		if p[pen] != p[Normal] {
			out = append(out, p[Normal]...)
		}
	}
	if c.frame = out; c.glyphs == terminal.ASCII {
		c.spelt.Reset()
		_, _ = toASCII.WriteString(&c.spelt, stringOf(out)) // a buffer takes it all
		out = c.spelt.Bytes()
	}
	return stringOf(out)
}

func stringOf(b []byte) string { return unsafe.String(unsafe.SliceData(b), len(b)) }
