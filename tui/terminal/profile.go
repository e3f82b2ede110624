package terminal

import (
	"slices"
	"strings"

	"github.com/charmbracelet/colorprofile"
)

// Words of a TERM, such as "xterm" and "kitty" in "xterm-kitty".
var (
	trueColour = []string{"alacritty", "contour", "direct", "foot", "ghostty", "iterm2", "kitty", "rio", "truecolor", "wezterm"}
	colourless = []string{"dumb", "m", "mono", "unknown", "vt52", "vt100", "vt102", "vt220", "vt320", "vt420", "vt520"}
	windowed   = slices.Concat(trueColour, []string{"gnome", "konsole", "mintty", "nsterm", "putty", "rxvt", "screen", "st", "tmux", "vte", "xterm"})
)

// Profile gives the colours of the terminal that a client's TERM names, and 16
// for an unknown name. It reads no file and runs no program.
func Profile(term string) colorprofile.Profile {
	switch {
	case term == "" || mentions(term, colourless...):
		return colorprofile.ASCII
	case mentions(term, trueColour...):
		return colorprofile.TrueColor
	case mentions(term, "256color", "tmux"):
		return colorprofile.ANSI256
	default:
		return colorprofile.ANSI
	}
}

// takesOSC reports whether the terminal is known to obey or skip a request to set
// the title or clipboard. Others, such as the Linux console, may print it.
func takesOSC(term string) bool {
	return mentions(term, windowed...) && !mentions(term, "linux")
}

func mentions(term string, words ...string) bool {
	for word := range strings.FieldsFuncSeq(strings.ToLower(term), func(r rune) bool { return r == '-' || r == '.' }) {
		if slices.Contains(words, word) {
			return true
		}
	}
	return false
}
