package terminal

import (
	"strings"
	"unicode"
	"unicode/utf8"

	uv "github.com/charmbracelet/ultraviolet"
	"github.com/charmbracelet/x/ansi"
)

// row reads one row of a frame from left to right. Past its end it is blank.
type row struct {
	rest   string
	x      int
	pen    uv.Style
	inked  int // the column after the last cell that was not blank
	parser *ansi.Parser
	ruler  Ruler
}

// cell is a grapheme, drawn with the pen of the row that just gave it.
type cell struct {
	text  string
	width int
}

// next gives the cell at r.x and steps over it.
func (r *row) next() cell {
	for r.rest != "" {
		c := r.peek()
		if r.take(c); c.width > 0 {
			return c
		}
	}
	r.x++
	r.pen = uv.Style{}
	return cell{" ", 1}
}

// peek gives the next grapheme, or with no width an escape sequence or anything
// else that must not be sent.
func (r *row) peek() cell {
	if r.rest[0] == ansi.ESC {
		sequence, _, _, _ := ansi.DecodeSequence(r.rest, ansi.NormalState, r.parser)
		return cell{sequence, 0}
	}
	return firstCell(r.rest)
}

func firstCell(s string) cell {
	first, n := utf8.DecodeRuneInString(s)
	// Finding where a grapheme ends is slow, and most of a frame needs none of it.
	if second, _ := utf8.DecodeRuneInString(s[n:]); plain(first) && (plain(second) || second == ansi.ESC || n == len(s)) {
		return cell{s[:n], 1}
	}
	text, width := ansi.FirstGraphemeCluster(s, ansi.GraphemeWidth)
	if unicode.IsControl(first) || !utf8.ValidString(text) {
		return cell{s[:n], 0}
	}
	return cell{text, width}
}

// take steps over what peek just gave.
func (r *row) take(c cell) {
	r.rest = r.rest[len(c.text):]
	r.x += c.width
	if c.width > 0 && !r.blank(c) {
		r.inked = r.x
	} else if ansi.HasCsiPrefix(c.text) && r.parser.Command() == 'm' {
		uv.ReadStyle(r.parser.Params(), &r.pen)
	}
}

// skipShared steps two rows that are level over the text that both have next. It stops at
// text that may spill, since what follows that may not be where the frame has it.
func (r *row) skipShared(other *row) {
	shared := sharedPrefix(r.rest, other.rest)
	start := len(r.rest)
	// The rune after a grapheme decides where it ends, so that must be shared too.
	for shared -= utf8.UTFMax; shared > 0; {
		shared -= r.skipPlain(shared)
		c := r.peek()
		if shared -= len(c.text); shared < 0 || r.ruler.spill(c) > 0 {
			break
		}
		r.take(c)
	}
	other.rest, other.x, other.pen = other.rest[start-len(r.rest):], r.x, r.pen
}

// skipPlain steps over plain runes within the next limit bytes, and returns how many bytes they had.
// It leaves the last of a run, which may be joined to what follows.
func (r *row) skipPlain(limit int) (skipped int) {
	x, inked, spares := r.x, r.inked, sparesBlanks(&r.pen)
	for i, letter := range r.rest[:limit] {
		if !plain(letter) || r.ruler.Wide && letter >= utf8.RuneSelf {
			break
		}
		skipped, r.x, r.inked = i, x, inked
		if x++; letter != ' ' || !spares {
			inked = x
		}
	}
	r.rest = r.rest[skipped:]
	return skipped
}

func sharedPrefix(a, b string) (n int) {
	const block = 32 // compared in one instruction or two
	most := min(len(a), len(b))
	for n+block <= most && a[n:n+block] == b[n:n+block] {
		n += block
	}
	for n < most && a[n] == b[n] {
		n++
	}
	return n
}

func (r *row) blank(c cell) bool { return c.text == " " && sparesBlanks(&r.pen) }

func (r *row) ended() bool { return sparesBlanks(&r.pen) && strings.TrimLeft(r.rest, " ") == "" }

// atColumn reports whether c, the cell just given, begins a border or a gap wider than one between words.
func (r *row) atColumn(c cell) bool {
	if first, _ := utf8.DecodeRuneInString(c.text); !r.blank(c) {
		return '─' <= first && first <= '▟'
	}
	ahead := *r
	return ahead.blank(ahead.next())
}

// sparesBlanks reports whether a space in this pen looks like an erased cell.
func sparesBlanks(pen *uv.Style) bool {
	return pen.Bg == nil && pen.Underline == uv.UnderlineNone && pen.Attrs&(uv.AttrReverse|uv.AttrStrikethrough) == 0
}

// plain reports whether r is printable ASCII, a box line, a block, a dot or a pointer.
func plain(r rune) bool {
	return ' ' <= r && r <= '~' || '─' <= r && r <= '▟' || r == '·' || r == '»'
}

// doubtful reports whether terminals may disagree on the cell's width. They agree
// on single narrow letters of European alphabets and on symbols older than emoji.
func (r *row) doubtful(c cell) bool {
	first, n := utf8.DecodeRuneInString(c.text)
	return c.width != 1 || n != len(c.text) || first >= 0x0530 && first < 0x2000 || first >= 0x2600 || r.ruler.spill(c) > 0
}
