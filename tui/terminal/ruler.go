package terminal

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/charmbracelet/x/ansi"
	"golang.org/x/text/width"
)

// Ruler measures the most columns that a terminal may give unstyled text.
//
// A frame is laid out by graphemes, as ansi.StringWidth counts them. But xterm and tmux add up the letters
// within a grapheme, so that सीता takes four columns and not two. Such text spills into the blanks after it,
// and is cut only by the next column. Text that was fitted with a Ruler has those blanks.
type Ruler struct {
	Wide bool // letters of ambiguous width, such as Greek and Cyrillic, take two columns
}

// Width gives the columns to leave for text.
func (r Ruler) Width(text string) (columns int) {
	for text != "" {
		c := firstCell(text)
		text, columns = text[len(c.text):], columns+c.width+r.spill(c)
	}
	return columns
}

// Truncate shortens text to a width, and ends it with tail if anything was cut.
func (r Ruler) Truncate(text string, columns int, tail string) string {
	if r.Width(text) <= columns {
		return text
	}
	short := ansi.Truncate(text, columns, tail)
	for tried := columns; tried > 0 && r.Width(short) > columns; {
		tried--
		short = ansi.Truncate(text, tried, tail)
	}
	return short
}

// Wrap breaks text into lines of a width.
func (r Ruler) Wrap(text string, columns int) []string {
	for tried := columns; ; tried -= 1 + tried/16 {
		lines := strings.Split(ansi.Wrap(text, max(2, tried), ""), "\n")
		if tried <= 2 || !slices.ContainsFunc(lines, func(line string) bool { return r.Width(line) > columns }) {
			return lines
		}
	}
}

// spill gives the columns that c may take beyond its width.
func (r Ruler) spill(c cell) int {
	if _, n := utf8.DecodeRuneInString(c.text); c.width == 0 || n == len(c.text) && (n == 1 || !r.Wide) {
		return 0
	}
	columns := 0
	for _, letter := range c.text {
		letterWidth := ansi.StringWidthWc(string(letter))
		if r.Wide && letterWidth == 1 && width.LookupRune(letter).Kind() == width.EastAsianAmbiguous {
			letterWidth = 2
		}
		columns += letterWidth
	}
	return max(0, columns-c.width)
}
