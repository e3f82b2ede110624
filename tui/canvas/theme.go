package canvas

import (
	"strings"

	"github.com/charmbracelet/colorprofile"
	"github.com/charmbracelet/x/ansi"

	"tictacssh/tui/terminal"
)

// Ink is a colour role with any of the attributes.
type Ink uint8

// The colour roles, of which an ink has one, and the attributes that can be added to it.
const (
	Normal Ink = iota
	Dim
	FirstInk
	SecondInk
	Accent
	Warning
	Good
	Bad

	Bold      Ink = 8
	Reverse   Ink = 16
	Underline Ink = 32
	Stark     Ink = 64 // white on black whatever the terminal's own colours are, for a camera
	inks          = 128
)

// palette holds the escape sequence that selects each ink. It is made once, not for each frame.
type palette [inks]string

// The colours are mid-tones, which read on light and on dark backgrounds alike.
var (
	richPalette = newPalette(map[Ink]ansi.Color{
		Dim: ansi.IndexedColor(244), FirstInk: ansi.IndexedColor(197), SecondInk: ansi.IndexedColor(32),
		Accent: ansi.IndexedColor(29), Warning: ansi.IndexedColor(166), Good: ansi.IndexedColor(28), Bad: ansi.IndexedColor(160),
	}, ansi.IndexedColor(231), ansi.IndexedColor(16))
	basicPalette = newPalette(map[Ink]ansi.Color{FirstInk: ansi.Red, SecondInk: ansi.BrightBlue, Accent: ansi.Magenta, Warning: ansi.Red, Good: ansi.Green, Bad: ansi.Red}, ansi.BrightWhite, ansi.Black)
	monoPalette  = newPalette(nil, nil, nil)
)

func newPalette(colours map[Ink]ansi.Color, white, black ansi.Color) *palette {
	var p palette
	for i := range Ink(inks) {
		style := ansi.Style{}.Reset()
		if colour, ok := colours[i%Bold]; ok {
			style = style.ForegroundColor(colour)
		}
		if i&Stark != 0 && white != nil {
			style = style.ForegroundColor(white).BackgroundColor(black)
		}
		if i&Bold != 0 {
			style = style.Bold()
		}
		if i&Reverse != 0 {
			style = style.Reverse(true)
		}
		if i&Underline != 0 {
			style = style.Underline(true)
		}
		p[i] = style.String()
	}
	return &p
}

// Theme is what a terminal can show, and how it measures text.
type Theme struct {
	palette *palette
	glyphs  terminal.Glyphs
	ruler   terminal.Ruler
}

// NewTheme returns the richest theme that a terminal allows. One with a wide ruler is ASCII, or its boards would not line up.
func NewTheme(colours colorprofile.Profile, glyphs terminal.Glyphs, ruler terminal.Ruler) Theme {
	t := Theme{richPalette, glyphs, ruler}
	if ruler.Wide {
		t.glyphs = terminal.ASCII
	}
	if colours <= colorprofile.Ascii {
		t.palette = monoPalette
	} else if colours == colorprofile.ANSI {
		t.palette = basicPalette
	}
	return t
}

// Coloured reports whether inks have their colours.
func (t Theme) Coloured() bool { return t.palette != monoPalette }

// HalfBlocks reports whether pixels can be square, which small drawings need.
func (t Theme) HalfBlocks() bool { return t.glyphs == terminal.HalfBlocks }

// toASCII replaces every glyph that the screens draw with, by one of the same width. Players' own text stays.
var toASCII = strings.NewReplacer(
	"─", "-", "│", "|", "┼", "+", "┌", "+", "┐", "+", "└", "+", "┘", "+", "├", "+", "┬", "+", "½", "=",
	"═", "=", "║", "#", "╔", "#", "╗", "#", "╚", "#", "╝", "#",
	"█", "#", "▀", "\"", "▄", "o", "░", ":", "·", ".", "•", "*", "‹", "<", "›", ">", "»", ">", "…", ".", "←", "<", "→", ">", "↑", "^", "↓", "v",
)
