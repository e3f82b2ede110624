package terminal

import (
	"strings"
	"time"

	"github.com/charmbracelet/x/ansi"
)

// Glyphs is what a terminal can draw a screen with. Each includes those before it.
type Glyphs int

// The sets of glyphs.
const (
	ASCII      Glyphs = iota
	FullBlocks        // box lines, arrows, █ and ░
	HalfBlocks        // ▀ and ▄ too
)

// GlyphsOf gives the glyphs of the terminal that a client's TERM names.
func GlyphsOf(term string) Glyphs {
	switch {
	case strings.HasPrefix(term, "vt") && !strings.HasPrefix(term, "vte"): // DEC's terminals predate UTF-8
		return ASCII
	case mentions(term, "linux"):
		return FullBlocks
	default:
		return HalfBlocks
	}
}

// WideMsg tells the model that box characters take more than one column on this terminal. It should
// draw with ASCII, and fit text with a Ruler that is Wide. It comes once at most, after the first frame.
type WideMsg struct{}

// askWidth is the only query that is ever sent. It is made in the second row, since a report
// from the first is spelt like F3.
const askWidth = "\x1b[2H─" + ansi.RequestCursorPositionReport

// reportWait is how long the answer to askWidth may be on its way. Only a program that ends
// sooner waits for it, so that it is read here and not by the player's shell.
const reportWait = time.Second
