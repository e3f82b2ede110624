package plain

import (
	"bytes"
	"io"
	"strings"
	"unicode"
	"unicode/utf8"

	"tictacssh/lobby/protocol"

	"github.com/charmbracelet/x/ansi"
	"github.com/charmbracelet/x/ansi/parser"
)

// EditKeys is the bytes that a terminal has chosen for editing a line, with zero for none.
// The usual keys work as well, unless one of these gives them another meaning.
type EditKeys struct{ Erase, EraseWord, EraseLine, Interrupt, End byte }

// usual returns the usual key for what a byte means. Enter and the bytes of UTF-8 letters keep their meaning.
func (k EditKeys) usual(b byte) byte {
	if b == 0 || b == '\r' || b == '\n' || b >= utf8.RuneSelf {
		return b
	}
	switch b {
	case k.Interrupt:
		return ansi.ETX
	case k.Erase:
		return ansi.DEL
	case k.EraseWord:
		return ansi.ETB
	case k.EraseLine:
		return ansi.NAK
	case k.End:
		return ansi.EOT
	}
	return b
}

// editor is the line being typed.
type editor struct {
	line     []byte
	letter   []byte       // the first bytes of a UTF-8 letter
	sequence parser.State // within an escape sequence, such as an arrow key, which is skipped
	afterCR  bool
	overlong bool // the line has been refused, and its rest is skipped
}

// keystrokes writes to a console's editor. The caller holds the console's mu.
type keystrokes struct{ console *Console }

func (k keystrokes) Write(p []byte) (int, error) {
	for _, b := range p {
		if k.console.ended == nil {
			k.console.take(b)
		}
	}
	return len(p), nil
}

// take handles one byte of input. The caller holds c.mu.
func (c *Console) take(b byte) {
	b = c.keys.usual(b)
	afterCR := c.afterCR
	c.afterCR = b == '\r'
	switch {
	case b == '\n' && afterCR:
	case b == '\n' || b == '\r':
		c.submit()
	case c.pty && b == ansi.ETX:
		c.queue, c.queued, c.ended = nil, 0, protocol.ErrInterrupted
		c.show("\r\n")
	case c.overlong:
	case c.pty:
		c.edit(b)
	default:
		c.line = append(c.line, b)
	}
	// An overlong line is handed on at once, cut short, so that its reader can refuse it.
	if len(c.line) > protocol.MaxLine {
		c.submit()
		c.overlong = true
	}
}

func (c *Console) submit() {
	if !c.overlong {
		c.queue, c.queued = append(c.queue, string(c.line)), c.queued+len(c.line)
		c.show("\r\n")
	}
	c.editor, c.prompted = editor{afterCR: c.afterCR}, false
}

func (c *Console) edit(b byte) {
	// Keys send only two kinds of sequence. After a lone Esc the next letter must count, or b2 would become the field 2.
	if b >= utf8.RuneSelf || c.sequence == parser.EscapeState && b != '[' && b != 'O' {
		c.sequence = parser.GroundState
	}
	switch {
	case c.sequence == parser.EscapeState && b == 'O':
		c.sequence = parser.CsiEntryState // an arrow in application mode, which likewise ends at a letter
	case b == ansi.ESC || c.sequence != parser.GroundState:
		c.sequence, _ = parser.Table.Transition(c.sequence, b)
	case b == ansi.BS || b == ansi.DEL:
		_, size := utf8.DecodeLastRune(c.line)
		c.cut(len(c.line) - size)
	case b == ansi.NAK: // Ctrl+U
		c.cut(0)
	case b == ansi.ETB: // Ctrl+W
		c.cut(bytes.LastIndexByte(bytes.TrimRight(c.line, " "), ' ') + 1)
	case b == ansi.EOT && len(c.line) == 0:
		c.ended = io.EOF
		c.show("\r\n")
	default:
		c.insert(b)
	}
}

func (c *Console) insert(b byte) {
	if utf8.RuneStart(b) {
		c.letter = c.letter[:0]
	}
	if c.letter = append(c.letter, b); !utf8.FullRune(c.letter) {
		return
	}
	r, _ := utf8.DecodeRune(c.letter)
	c.letter = c.letter[:0]
	if r == '\t' {
		r = ' '
	}
	if r != utf8.RuneError && !unicode.IsControl(r) {
		c.line = utf8.AppendRune(c.line, r)
		c.show(string(r))
	}
}

// cut shortens the line, erasing with backspace, space, backspace.
func (c *Console) cut(length int) {
	c.show(strings.Repeat("\b \b", ansi.StringWidth(string(c.line[length:]))))
	c.line = c.line[:length]
}

func (c *Console) show(echo string) {
	if c.echo {
		c.output = append(c.output, echo...)
	}
}
