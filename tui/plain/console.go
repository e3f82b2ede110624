// Package plain is line mode: sentences for screen readers and pipes, and the console that JSON lines use too.
// It never writes an escape sequence.
//
// Input is pushed into a Console, which never blocks its sender. Everything else, and so every
// write, happens on the goroutine that reads from the Console.
package plain

import (
	"bytes"
	"context"
	"errors"
	"io"
	"strings"
	"sync"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"tictacssh/lobby/refusal"
)

// What a client may send ahead of what has been handled.
const (
	maxQueued     = 1000 // lines
	maxQueuedSize = 64 << 10
)

var errFlood = refusal.Limit.Refuse("You sent more than %d lines, or %d KB, ahead of the game.", maxQueued, maxQueuedSize>>10)

// Console turns a client's bytes into lines, and does for a PTY what its line discipline would.
type Console struct {
	ctx       context.Context
	out       io.Writer
	pty, echo bool
	keys      EditKeys
	ready     chan struct{}
	unread    strings.Reader // the rest of a line that Read has begun

	mu    sync.Mutex
	input io.Writer // to the editor; nil until the first byte has told the encoding
	editor
	queue    []string
	queued   int    // bytes
	ended    error  // why no more lines will come
	output   []byte // not yet written
	prompted bool   // the prompt and the typed text are what the last row shows
}

// NewConsole returns a console that writes to out. With a PTY it edits the line, and if asked echoes it.
func NewConsole(ctx context.Context, out io.Writer, pty, echo bool, keys EditKeys) *Console {
	return &Console{ctx: ctx, out: out, pty: pty, echo: pty && echo, keys: keys, ready: make(chan struct{}, 1)}
}

// Feed takes input. It fails if the client is too far ahead.
func (c *Console) Feed(p []byte) (int, error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	defer c.Wake()
	switch {
	case len(p) == 0:
		return 0, nil
	case c.input != nil:
	case p[0] >= 0xfe: // the byte order mark of UTF-16; its decoder waits for three bytes, so no other input may pass through it
		c.input = transform.NewWriter(keystrokes{c}, unicode.BOMOverride(transform.Nop))
	default:
		c.input = keystrokes{c}
	}
	_, _ = c.input.Write(p) // the editor takes anything, and the decoder replaces what it cannot read
	if len(c.queue) > maxQueued || max(c.queued, len(c.output)) > maxQueuedSize {
		return len(p), errFlood
	}
	return len(p), nil
}

// End says that the input is over. A last line without a newline still counts.
func (c *Console) End() {
	c.mu.Lock()
	defer c.mu.Unlock()
	defer c.Wake()
	if c.ended == nil && len(c.line) > 0 {
		c.submit()
	}
	if c.ended == nil {
		c.ended = io.EOF
	}
}

// Ready implements protocol.Lines.
func (c *Console) Ready() <-chan struct{} { return c.ready }

// Wake implements protocol.Lines.
func (c *Console) Wake() {
	select {
	case c.ready <- struct{}{}:
	default:
	}
}

// Poll implements protocol.Lines.
func (c *Console) Poll() (line string, ok bool, ended error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if len(c.queue) == 0 {
		return "", false, c.ended
	}
	line, c.queued = c.queue[0], c.queued-len(c.queue[0])
	if c.queue = c.queue[1:]; len(c.queue) == 0 {
		c.queue = nil
	}
	return line, true, nil
}

// next waits for a line.
func (c *Console) next() (string, error) {
	for {
		line, ok, ended := c.Poll()
		if err := c.flush(""); err != nil {
			return "", err
		}
		if ok || ended != nil {
			return line, ended
		}
		select {
		case <-c.ready:
		case <-c.ctx.Done():
			return "", context.Cause(c.ctx)
		}
	}
}

// Pause says something, and waits for Enter or the end of input.
func (c *Console) Pause(text string) error {
	c.print([]byte(text + "\n"))
	if _, err := c.next(); !errors.Is(err, io.EOF) {
		return err
	}
	return nil
}

// Read gives the lines to a program that wants a reader.
func (c *Console) Read(p []byte) (int, error) {
	if c.unread.Len() == 0 {
		line, err := c.next()
		if err != nil {
			return 0, err
		}
		c.unread.Reset(line + "\n")
	}
	return c.unread.Read(p)
}

// Write sends text at once.
func (c *Console) Write(p []byte) (int, error) {
	c.print(p)
	return len(p), c.flush("")
}

// spareOutput is buffers that all consoles share, so that an idle one holds none and a busy one makes no garbage.
var spareOutput = sync.Pool{New: func() any { return new([]byte) }}

// print adds text to the next write, out of the way of what is being typed.
func (c *Console) print(text []byte) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.output == nil {
		c.output = *spareOutput.Get().(*[]byte)
	}
	if c.prompted && len(c.line) > 0 {
		c.output = append(c.output, "\r\n"...)
	} else if c.prompted {
		c.output = append(c.output, "\b \b\b \b"...)
	}
	c.prompted = false
	if c.pty {
		text = bytes.ReplaceAll(text, []byte("\n"), []byte("\r\n"))
	}
	c.output = append(c.output, text...)
}

// prompt is two columns wide, which print relies on.
const prompt = "> "

// flush writes what is pending in one piece, followed on a PTY by the prompt, if one is given.
func (c *Console) flush(prompt string) error {
	c.mu.Lock()
	if c.echo && prompt != "" && !c.prompted {
		c.output, c.prompted = append(append(c.output, prompt...), c.line...), true
	}
	output := c.output
	c.output = nil
	c.mu.Unlock()
	if len(output) == 0 {
		return nil
	}
	_, err := c.out.Write(output)
	spareOutput.Put(new(output[:0]))
	return err
}

// Close takes the prompt away, and writes what is pending.
func (c *Console) Close() error {
	c.print(nil)
	return c.flush("")
}

// Flush implements protocol.Lines. It lets output gather into few writes, but not without bound.
func (c *Console) Flush(idle bool) error {
	if idle {
		return c.flush(prompt)
	}
	c.mu.Lock()
	large := len(c.output) > 8<<10
	c.mu.Unlock()
	if large {
		return c.flush("")
	}
	return nil
}
