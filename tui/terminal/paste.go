package terminal

import (
	"strings"

	"github.com/charmbracelet/x/ansi"
)

// MaxPaste is how many bytes of a paste reach the model. The rest is dropped.
const MaxPaste = 4096

// paste collects a bracketed paste.
type paste struct {
	text    []byte
	length  int // of all that came, kept or not
	closing int // how much of the closing bracket the last bytes spell
}

// add reports whether b closes the paste.
func (p *paste) add(b byte) bool {
	if p.length++; p.length <= MaxPaste {
		p.text = append(p.text, b)
	}
	switch b {
	case ansi.BracketedPasteEnd[p.closing]:
		p.closing++
	case ansi.ESC:
		p.closing = 1
	default:
		p.closing = 0
	}
	return p.closing == len(ansi.BracketedPasteEnd)
}

// String gives the pasted text as valid UTF-8 without escape sequences.
func (p *paste) String() string {
	text := string(p.text[:min(p.length-p.closing, MaxPaste)])
	return strings.ToValidUTF8(ansi.Strip(strings.ToValidUTF8(text, "")), "")
}
