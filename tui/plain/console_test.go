package plain

import (
	"context"
	"errors"
	"io"
	"slices"
	"strings"
	"testing"
	"unicode"
	"unicode/utf8"

	"tictacssh/engine"
	"tictacssh/lobby/protocol"
	"tictacssh/lobby/refusal"
)

// typed feeds a console in pieces of a size, and returns its lines, its echo and why it ended.
func typed(t *testing.T, pty bool, input string, size int) (lines []string, echo string, ended error) {
	var out strings.Builder
	c := NewConsole(t.Context(), &out, pty, true, EditKeys{})
	for piece := range slices.Chunk([]byte(input), size) {
		if _, err := c.Feed(piece); err != nil {
			return nil, "", err
		}
		if len(c.line) > protocol.MaxLine {
			t.Fatalf("%d bytes of a line are kept", len(c.line))
		}
	}
	c.End()
	for {
		line, err := c.next()
		if err != nil {
			return lines, out.String(), err
		}
		lines = append(lines, line)
	}
}

func TestConsoleMakesLines(t *testing.T) {
	long := strings.Repeat("x", protocol.MaxLine)
	for name, test := range map[string]struct {
		pty         bool
		input, echo string
		lines       []string
	}{
		"line endings":        {false, "a\nb\r\nc\r\n\nd", "", []string{"a", "b", "c", "", "d"}},
		"a pipe is not keys":  {false, "a\x7f\x03\x04", "", []string{"a\x7f\x03\x04"}},
		"UTF-16":              {false, "\xff\xfe\n\x01\r\x00\n\x00=\xd8B\xde", "", []string{"Ċ", "🙂"}},
		"the longest line":    {false, long + "\na", "", []string{long, "a"}},
		"a longer one is cut": {false, long + "yzzz\na", "", []string{long + "y", "a"}},
		"echo":                {true, "a\tb\r\nc\r", "a b\r\nc\r\n", []string{"a b", "c"}},
		"backspace":           {true, "\x7fab\x08\x7f\x7fc\r", "ab\b \b\b \bc\r\n", []string{"c"}},
		"a wide letter":       {true, "é界\x7f\r", "é界\b \b\b \b\r\n", []string{"é"}},
		"erase a word":        {true, "a b \x17\r", "a b \b \b\b \b\r\n", []string{"a "}},
		"erase the line":      {true, "ab\x15\r", "ab\b \b\b \b\r\n", []string{""}},
		"arrows and others":   {true, "a\x1b[A\x1bOB\x1b[3~\x00\xffb\r", "ab\r\n", []string{"ab"}},
		"an open sequence":    {true, "\x1b[0;\ra\r", "\r\na\r\n", []string{"", "a"}},
		"Esc before a move":   {true, "\x1bb2\r", "b2\r\n", []string{"b2"}},
		"Ctrl+D":              {true, "a\x04\r\x04b\r", "a\r\n\r\n", []string{"a"}},
	} {
		for _, size := range []int{1, 256} {
			lines, echo, ended := typed(t, test.pty, test.input, size)
			if !slices.Equal(lines, test.lines) || echo != test.echo || !errors.Is(ended, io.EOF) {
				t.Errorf("%s, in pieces of %d: lines %.30q, echo %q, %v", name, size, lines, echo, ended)
			}
		}
	}
}

func TestCtrlCAlwaysInterrupts(t *testing.T) {
	for _, before := range []string{"a\rb", "\x1b[", "\x1bP", "\xe7", strings.Repeat("x", 2*protocol.MaxLine)} {
		if lines, _, ended := typed(t, true, before+"\x03a\r", 256); lines != nil || !errors.Is(ended, protocol.ErrInterrupted) {
			t.Errorf("after %.10q: %.10q, %v", before, lines, ended)
		}
	}
}

func TestConsoleBoundsWhatIsAhead(t *testing.T) {
	for _, input := range []string{
		strings.Repeat("\n", maxQueued+1), strings.Repeat(strings.Repeat("x", 1024)+"\n", 65), strings.Repeat("x\x7f", maxQueuedSize),
	} {
		if _, _, err := typed(t, true, input, 256); engine.CodeOf(err) != refusal.Limit {
			t.Errorf("%.10q: %v", input, err)
		}
	}
}

func TestAShortFirstLineIsNotHeldBack(t *testing.T) {
	c := NewConsole(t.Context(), io.Discard, false, false, EditKeys{})
	_, err := c.Feed([]byte("5\n"))
	if line, _, _ := c.Poll(); line != "5" || err != nil {
		t.Errorf("got %q, %v", line, err)
	}
}

func TestConsoleReadEndsWithItsContext(t *testing.T) {
	ctx, cancel := context.WithCancelCause(t.Context())
	cancel(io.ErrClosedPipe)
	if _, err := NewConsole(ctx, io.Discard, false, false, EditKeys{}).Read(make([]byte, 1)); !errors.Is(err, io.ErrClosedPipe) {
		t.Errorf("got %v", err)
	}
}

func FuzzConsole(f *testing.F) {
	for _, seed := range []string{"b2\r\n", "é界\x7f\x17\x15\r", "\x1b[1;5A\x1bOA\x1b]0;\x07x", "\xc2\x9b\xe7\x95\n\x04"} {
		f.Add(seed, true)
		f.Add(seed, false)
	}
	f.Fuzz(func(t *testing.T, input string, pty bool) {
		input = input[:min(len(input), maxQueued)]
		lines, echo, _ := typed(t, pty, input, maxQueued)
		if split, splitEcho, _ := typed(t, pty, input, 1); !slices.Equal(lines, split) || echo != splitEcho {
			t.Errorf("whole it gives %q, and byte by byte %q", lines, split)
		}
		unsafe := func(r rune) bool { return unicode.IsControl(r) && !strings.ContainsRune("\r\n\b", r) }
		if !utf8.ValidString(echo) || strings.ContainsFunc(echo, unsafe) || !pty && echo != "" {
			t.Errorf("echoed %q", echo)
		}
		if strings.ContainsAny(strings.Join(lines, ""), "\r\n") {
			t.Errorf("a line ending is left in %q", lines)
		}
	})
}
