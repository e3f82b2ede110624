package canvas

import (
	"strings"

	"github.com/charmbracelet/colorprofile"
	"github.com/charmbracelet/x/ansi"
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

	Bold      Ink = 8
	Reverse   Ink = 16
	Underline Ink = 32
	inks          = 64
)

// palette holds the escape sequence that selects each ink. It is made once, not for each frame.
type palette [inks]string

// The colours are mid-tones, which read on light and on dark backgrounds alike.
var (
	richPalette = newPalette(map[Ink]ansi.Color{
		Dim: ansi.IndexedColor(244), FirstInk: ansi.IndexedColor(197), SecondInk: ansi.IndexedColor(32),
		Accent: ansi.IndexedColor(29), Warning: ansi.IndexedColor(166),
	})
	basicPalette = newPalette(map[Ink]ansi.Color{FirstInk: ansi.Red, SecondInk: ansi.BrightBlue, Accent: ansi.Magenta, Warning: ansi.Red})
	monoPalette  = newPalette(nil)
)

func newPalette(colours map[Ink]ansi.Color) *palette {
	var p palette
	for i := range Ink(inks) {
		style := ansi.Style{}.Reset()
		if colour, ok := colours[i%Bold]; ok {
			style = style.ForegroundColor(colour)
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

// Theme is what a terminal can show.
type Theme struct {
	palette *palette
	ASCII   bool
}

// NewTheme returns the richest theme that a colour depth and a player's settings allow.
func NewTheme(colours colorprofile.Profile, noColor, ascii bool) Theme {
	switch {
	case noColor || colours <= colorprofile.Ascii:
		return Theme{monoPalette, ascii}
	case colours == colorprofile.ANSI:
		return Theme{basicPalette, ascii}
	}
	return Theme{richPalette, ascii}
}

// toASCII replaces every glyph that the screens draw with, by one of the same width. Players' own text stays.
var toASCII = strings.NewReplacer(
	"─", "-", "│", "|", "┼", "+", "┌", "+", "┐", "+", "└", "+", "┘", "+",
	"═", "=", "║", "#", "╔", "#", "╗", "#", "╚", "#", "╝", "#",
	"█", "#", "▀", "\"", "▄", "o", "░", ":", "·", ".", "‹", "<", "›", ">", "»", ">", "…", ".", "←", "<", "→", ">", "↑", "^", "↓", "v",
)
