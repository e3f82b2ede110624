package tui

import (
	"strings"

	"github.com/charmbracelet/colorprofile"
	"github.com/charmbracelet/x/ansi"

	"tictacssh/engine"
)

// ink is a colour role with any of the attributes.
type ink uint8

const (
	normal ink = iota
	dim
	firstInk
	secondInk
	accent
	warning

	bold      ink = 8
	reverse   ink = 16
	underline ink = 32
	inks          = 64
)

func sideInk(side engine.Side) ink { return firstInk + ink(side) }

// palette holds the escape sequence that selects each ink. It is made once, not for each frame.
type palette [inks]string

// The colours are mid-tones, which read on light and on dark backgrounds alike.
var (
	richPalette = newPalette(map[ink]ansi.Color{
		dim: ansi.IndexedColor(244), firstInk: ansi.IndexedColor(197), secondInk: ansi.IndexedColor(32),
		accent: ansi.IndexedColor(29), warning: ansi.IndexedColor(166),
	})
	basicPalette = newPalette(map[ink]ansi.Color{firstInk: ansi.Red, secondInk: ansi.BrightBlue, accent: ansi.Magenta, warning: ansi.Red})
	monoPalette  = newPalette(nil)
)

func newPalette(colours map[ink]ansi.Color) *palette {
	var p palette
	for i := range ink(inks) {
		style := ansi.Style{}.Reset()
		if colour, ok := colours[i%bold]; ok {
			style = style.ForegroundColor(colour)
		}
		if i&bold != 0 {
			style = style.Bold()
		}
		if i&reverse != 0 {
			style = style.Reverse(true)
		}
		if i&underline != 0 {
			style = style.Underline(true)
		}
		p[i] = style.String()
	}
	return &p
}

type theme struct {
	palette *palette
	ascii   bool
}

func newTheme(colours colorprofile.Profile, noColor, ascii bool) theme {
	switch {
	case noColor || colours <= colorprofile.Ascii:
		return theme{monoPalette, ascii}
	case colours == colorprofile.ANSI:
		return theme{basicPalette, ascii}
	}
	return theme{richPalette, ascii}
}

// toASCII replaces every glyph that the screens draw with, by one of the same width. Players' own text stays.
var toASCII = strings.NewReplacer(
	"─", "-", "│", "|", "┼", "+", "┌", "+", "┐", "+", "└", "+", "┘", "+",
	"═", "=", "║", "#", "╔", "#", "╗", "#", "╚", "#", "╝", "#",
	"█", "#", "▀", "\"", "▄", "o", "░", ":", "·", ".", "‹", "<", "›", ">", "»", ">", "…", ".", "←", "<", "→", ">", "↑", "^", "↓", "v",
)
