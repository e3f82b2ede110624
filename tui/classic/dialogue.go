package classic

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// maxLine is the longest answer in bytes, without its line ending.
const maxLine = 4096

var errLongLine = errors.New("line too long")

// dialogue asks questions on a console.
type dialogue struct {
	Console
	in  *bufio.Reader // nil until the first answer is due
	out *bufio.Writer
}

func newDialogue(c Console) *dialogue {
	return &dialogue{Console: c, out: bufio.NewWriter(c.Out)}
}

// open waits for the first byte, which tells whether the input is UTF-16 with a byte order mark.
// That decoder waits for three bytes, so no other input may pass through it.
func (d *dialogue) open() error {
	var first [1]byte
	if _, err := io.ReadFull(d.In, first[:]); err != nil {
		return err
	}
	in := io.MultiReader(bytes.NewReader(first[:]), d.In)
	if first[0] >= 0xfe {
		in = transform.NewReader(in, unicode.BOMOverride(transform.Nop))
	}
	d.in = bufio.NewReaderSize(newlines{in}, maxLine+1)
	return nil
}

// newlines reads each CR as LF. Empty lines are skipped, so CR, LF and CRLF all end one answer.
type newlines struct{ io.Reader }

func (r newlines) Read(p []byte) (int, error) {
	n, err := r.Reader.Read(p)
	for i, b := range p[:n] {
		if b == '\r' {
			p[i] = '\n'
		}
	}
	return n, err
}

// say queues text, so that a board and its prompt leave in one write. The next flush reports any failure.
func (d *dialogue) say(text string) { _, _ = d.out.WriteString(text) }

// ask repeats a prompt until judge accepts the answer, and prints each complaint in between.
func ask[T any](d *dialogue, prompt string, judge func(typed string) (value T, complaint string, ok bool)) (T, error) {
	var none T
	for {
		d.say(prompt)
		if err := d.out.Flush(); err != nil {
			return none, err
		}
		typed, err := d.answer()
		switch {
		case errors.Is(err, errLongLine):
			d.say(fmt.Sprintf("That line is longer than %d bytes.\n", maxLine))
			continue
		case errors.Is(err, io.EOF):
			// Ending the prompt's line is a courtesy: the end of input is the news, even if this write fails.
			_, _ = io.WriteString(d.Out, "\n")
			return none, ErrInputEnded
		case err != nil:
			return none, err
		}
		value, complaint, ok := judge(typed)
		if ok {
			return value, nil
		}
		d.say(complaint)
	}
}

func (d *dialogue) askName(prompt string) (string, error) {
	return ask(d, prompt, func(typed string) (string, string, bool) {
		name, err := d.CleanName(typed)
		if err != nil {
			return "", err.Error() + "\n", false
		}
		return name, "", true
	})
}

// answer returns the next line that is not blank, trimmed.
func (d *dialogue) answer() (string, error) {
	if d.in == nil {
		if err := d.open(); err != nil {
			return "", err
		}
	}
	for {
		line, err := d.in.ReadSlice('\n')
		typed := strings.TrimSuffix(string(line), "\n")
		for errors.Is(err, bufio.ErrBufferFull) {
			_, err = d.in.ReadSlice('\n')
		}
		if err != nil && !errors.Is(err, io.EOF) {
			return "", err
		}
		if len(typed) > maxLine {
			return "", errLongLine
		}
		if typed = strings.TrimSpace(strings.TrimPrefix(typed, "\ufeff")); typed != "" {
			return typed, nil
		}
		if err != nil {
			return "", err
		}
	}
}
