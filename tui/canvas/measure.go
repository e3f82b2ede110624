package canvas

import (
	"strings"
	"unicode/utf8"
)

// isASCII spares most text the tables of widths.
func isASCII(text string) bool {
	for i := range len(text) {
		if text[i] >= utf8.RuneSelf {
			return false
		}
	}
	return true
}

// spell returns text as it will be sent, where that changes its width.
func (t Theme) spell(text string) string {
	if t.ruler.Wide {
		return toASCII.Replace(text)
	}
	return text
}

// WidthOf returns the columns to leave for unstyled text.
func (t Theme) WidthOf(text string) int {
	if isASCII(text) {
		return len(text)
	}
	return t.ruler.Width(t.spell(text))
}

// Fit shortens text to a width.
func (t Theme) Fit(text string, width int) string {
	if len(text) <= width {
		return text
	}
	return t.ruler.Truncate(t.spell(text), max(0, width), t.spell("…"))
}

// Wrap breaks text into lines of a width.
func (t Theme) Wrap(text string, width int) []string {
	if len(text) <= width && !strings.Contains(text, "\n") {
		return []string{text}
	}
	return t.ruler.Wrap(t.spell(text), width)
}
