package tui

import (
	"slices"
	"strings"
	"sync"
	"unicode/utf8"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/x/ansi"
)

// area is a rectangle of cells.
type area struct{ x, y, width, height int }

func (a area) contains(x, y int) bool {
	return x >= a.x && x < a.x+a.width && y >= a.y && y < a.y+a.height
}

// centred returns an area of at most the given size in the middle of a.
func (a area) centred(width, height int) area {
	width, height = min(width, a.width), min(height, a.height)
	return area{a.x + (a.width-width)/2, a.y + (a.height-height)/2, width, height}
}

// below returns what is left of a under its first rows.
func (a area) below(rows int) area { return area{a.x, a.y + rows, a.width, max(0, a.height-rows)} }

type span struct {
	x, width int
	ink      ink
	text     string
}

// canvas collects the text of one frame. Anything outside the window is cut off, so any size is
// safe, and where two pieces of text overlap the one put first stays.
type canvas struct {
	area
	ascii  bool
	rows   [][]span
	cursor *tea.Cursor
	frame  []byte
	last   string // the frame before, whoever it was for
}

// canvases are shared by all connections, since one is needed only while a frame is drawn.
var canvases = sync.Pool{New: func() any { return new(canvas) }}

func (c *canvas) reset(width, height int, ascii bool) {
	c.area, c.ascii, c.cursor = area{0, 0, width, height}, ascii, nil
	c.rows = slices.Grow(c.rows[:0], height)[:height]
	for y := range c.rows {
		c.rows[y] = c.rows[y][:0]
	}
}

// widthOf measures unstyled text. Most is ASCII, which needs no table.
func widthOf(text string) int {
	for i := range len(text) {
		if text[i] >= utf8.RuneSelf {
			return ansi.StringWidth(text)
		}
	}
	return len(text)
}

// fit shortens text to a width.
func fit(text string, width int) string {
	if len(text) <= width {
		return text
	}
	return ansi.Truncate(text, max(0, width), "…")
}

// wrap breaks text into lines of a width.
func wrap(text string, width int) []string {
	if len(text) <= width && !strings.Contains(text, "\n") {
		return []string{text}
	}
	return strings.Split(ansi.Wrap(text, max(2, width), ""), "\n")
}

// put writes unstyled text and returns the column after it.
func (c *canvas) put(x, y int, ink ink, text string) int {
	return c.place(x, y, span{ink: ink, text: text, width: widthOf(text)})
}

func (c *canvas) place(x, y int, s span) int {
	end := x + s.width
	if !c.contains(x, y) || s.width == 0 {
		return end
	}
	if end > c.width {
		s.text = ansi.Truncate(s.text, c.width-x, "")
		s.width = widthOf(s.text)
	}
	s.x = x
	row := c.rows[y]
	at := len(row)
	for at > 0 && row[at-1].x >= x {
		at--
	}
	if (at == 0 || row[at-1].x+row[at-1].width <= x) && (at == len(row) || x+s.width <= row[at].x) {
		c.rows[y] = slices.Insert(row, at, s)
	}
	return end
}

func (c *canvas) erase(y int) {
	if c.contains(0, y) {
		c.rows[y] = c.rows[y][:0]
	}
}

// centre writes text in the middle of a row of an area.
func (c *canvas) centre(a area, y int, ink ink, text string) {
	text = fit(text, a.width)
	c.put(a.x+(a.width-widthOf(text))/2, y, ink, text)
}

// right writes text that ends before a column, and returns where it starts.
func (c *canvas) right(end, y int, ink ink, text string) int {
	start := end - widthOf(text)
	c.put(start, y, ink, text)
	return start
}

// paragraph wraps text into an area, and returns what is left of the area.
func (c *canvas) paragraph(a area, ink ink, text string) area {
	for _, line := range wrap(text, a.width) {
		if a.height > 0 {
			c.put(a.x, a.y, ink, line)
		}
		a = a.below(1)
	}
	return a
}

var blanks = strings.Repeat(" ", 512)

func (c *canvas) render(p *palette) string {
	out := c.frame[:0]
	for y, row := range c.rows {
		if y > 0 {
			out = append(out, '\n')
		}
		x, pen := 0, normal
		for _, s := range row {
			if s.x > x && pen&(reverse|underline) != 0 {
				out, pen = append(out, p[normal]...), normal
			}
			out = append(out, blanks[:min(s.x-x, len(blanks))]...)
			if p[s.ink] != p[pen] {
				out, pen = append(out, p[s.ink]...), s.ink
			}
			out, x = append(out, s.text...), s.x+s.width
		}
		if p[pen] != p[normal] {
			out = append(out, p[normal]...)
		}
	}
	// An audience draws the same frame many times over, and can share one copy of it.
	if c.frame = out; c.last != string(out) {
		c.last = string(out)
	}
	if c.ascii {
		return toASCII.Replace(c.last)
	}
	return c.last
}
