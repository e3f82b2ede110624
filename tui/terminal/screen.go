package terminal

import (
	"fmt"
	"io"
	"strings"
	"time"
	"unicode"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/x/ansi"
)

const (
	erase     = "\x1b[H\x1b[J" // unlike CSI 2 J, never copied to the scrollback
	mouseOn   = "\x1b[?1000h\x1b[?1006h"
	mouseOff  = "\x1b[?1000l\x1b[?1006l"
	pushTitle = "\x1b[22;2t"
	popTitle  = "\x1b[23;2t"
	enter     = ansi.SetModeAltScreenSaveCursor + ansi.HideCursor + ansi.SetModeBracketedPaste
	// Erasing is for terminals that have no alternate screen.
	leave = ansi.ResetStyle + erase + mouseOff + ansi.ResetModeBracketedPaste + ansi.ResetModeAltScreenSaveCursor + ansi.ShowCursor
)

// screen is what the client's terminal shows. Between frames its pen is plain.
type screen struct {
	out       io.Writer
	osc       bool // whether it can be sent a title or a clipboard
	size      Size
	ruler     Ruler
	ask       bool      // whether to ask how wide box characters are
	reportDue time.Time // until when the answer may be on its way; zero once it has come

	shown                    frame
	title                    string
	at                       position
	changedRows              int // by the last frame
	entered, titled, damaged bool
	mouse, cursor            bool
}

// resize also makes the next frame a full one.
func (s *screen) resize(size Size) {
	s.size, s.damaged = size, true
}

// show brings the terminal up to view.
func (s *screen) show(view *tea.View) error {
	p := newPainter(s.size.Width, s.ruler, s.at)
	defer p.release()

	p.toggle(&s.entered, true, enter, "")
	if s.ask {
		p.put(askWidth)
		s.ask, s.reportDue = false, time.Now().Add(reportWait)
	}
	if s.damaged {
		p.put(ansi.ResetStyle + erase)
		s.shown, s.damaged, p.at = frame{}, false, position{}
	}
	s.changedRows = p.paint(&s.shown, view.Content, s.size.Height)

	if s.osc && view.WindowTitle != s.title {
		s.title = view.WindowTitle
		p.toggle(&s.titled, true, pushTitle, "")
		p.put(ansi.SetWindowTitle(strings.Map(dropControl, s.title)))
	}
	p.toggle(&s.mouse, view.MouseMode != tea.MouseModeNone, mouseOn, mouseOff)
	cursor := view.Cursor != nil && s.size.holds(view.Cursor.X, view.Cursor.Y)
	if cursor {
		p.placeCursor(view.Content, position{view.Cursor.X, view.Cursor.Y})
	}
	p.toggle(&s.cursor, cursor, ansi.ShowCursor, ansi.HideCursor)
	s.at = p.at
	return s.write(p.buf)
}

// report takes the answer to askWidth, and reports whether it changes how text is measured.
func (s *screen) report(column int) bool {
	wide := !s.reportDue.IsZero() && column > 1
	if s.reportDue = (time.Time{}); wide {
		s.ruler.Wide, s.damaged = true, true
	}
	return wide
}

// close undoes all that show did.
func (s *screen) close() error {
	var buf []byte
	if s.titled {
		// The empty title is for terminals that keep no stack of them.
		buf = append(buf, ansi.SetWindowTitle("")+popTitle...)
	}
	if s.entered {
		buf = append(buf, leave...)
	}
	if err := s.write(buf); err != nil {
		return err
	}
	time.Sleep(time.Until(s.reportDue))
	return nil
}

func (s *screen) write(buf []byte) error {
	if len(buf) == 0 {
		return nil
	}
	if _, err := s.out.Write(buf); err != nil {
		return fmt.Errorf("write to the terminal: %w", err)
	}
	return nil
}

func dropControl(r rune) rune {
	if unicode.IsControl(r) {
		return -1
	}
	return r
}
