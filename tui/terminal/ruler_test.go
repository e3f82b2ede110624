package terminal

import (
	"bytes"
	"io"
	"strings"
	"testing"
	"testing/synctest"
	"time"
	"unicode"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/x/ansi"
	"github.com/charmbracelet/x/vt"
	"pgregory.net/rapid"
)

var words = []string{"सीता", "नमस्ते", "क्षत्रिय", "น้ำ", "ทำงาน", "தமிழ்", "கொடு", "বাংলা", "Иван", "Ζωή", "né", "ok", "世界"}

// byLetter respells text so that the emulator gives it the columns that xterm does. Each letter
// outside ASCII becomes one that joins no other, twice if it is wide, and marks take no column.
func byLetter(text string, wide bool) string {
	var b strings.Builder
	for _, r := range text {
		standIn := string(0xE000 + r%0x1000)
		switch {
		case r < 0x80:
			b.WriteRune(r)
		case unicode.Is(unicode.Mn, r):
		case unicode.Is(unicode.Han, r), wide && unicode.In(r, unicode.Cyrillic, unicode.Greek) && r != 'ή', wide && r == 'é':
			b.WriteString(standIn + standIn)
		default:
			b.WriteString(standIn)
		}
	}
	return b.String()
}

func TestEveryLetterSurvivesAndColumnsHoldHoweverATerminalMeasures(t *testing.T) {
	const columns = 24
	rapid.Check(t, func(t *rapid.T) {
		ruler := Ruler{Wide: rapid.Bool().Draw(t, "wide")}
		respell := func(text string) string { return byLetter(text, ruler.Wide) }
		if rapid.Bool().Draw(t, "by graphemes") {
			respell = func(text string) string { return text }
		}
		var out bytes.Buffer
		e := vt.NewEmulator(40, 1)
		s := screen{out: &out, ruler: ruler}
		s.resize(Size{40, 1})
		var said []string
		for range rapid.IntRange(1, 12).Draw(t, "frames") {
			said = append(said[:rapid.IntRange(0, len(said)).Draw(t, "kept")], rapid.SliceOfN(rapid.SampledFrom(words), 0, 3).Draw(t, "words")...)
			text, clock := ruler.Truncate(strings.Join(said, " "), columns, "."), rapid.SampledFrom([]string{"0:10", "0:09"}).Draw(t, "clock")
			row := func(text string) string {
				return "> " + text + strings.Repeat(" ", columns+1-ansi.StringWidth(text)) + clock
			}
			view := tea.NewView(row(text))
			view.Cursor = tea.NewCursor(2+ansi.StringWidth(text), 0)
			out.Reset()
			if err := s.show(&view); err != nil {
				t.Fatal(err)
			}
			_, _ = e.WriteString(respell(out.String()))
			if want := row(respell(text)); e.String() != want || e.CursorPosition().X != 2+ansi.StringWidth(respell(text)) {
				t.Fatalf("%q is shown as %q with the cursor at %v, want %q", text, e.String(), e.CursorPosition(), want)
			}
		}
	})
}

func TestWrappedTextFitsAndIsWhole(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		ruler, columns := Ruler{Wide: rapid.Bool().Draw(t, "wide")}, rapid.IntRange(8, 80).Draw(t, "columns")
		said := rapid.SliceOfN(rapid.SampledFrom(words), 0, 30).Draw(t, "words")
		lines := ruler.Wrap(strings.Join(said, " "), columns)
		for _, line := range lines {
			if max(ansi.StringWidth(line), ansi.StringWidth(byLetter(line, ruler.Wide))) > columns {
				t.Fatalf("%q is too wide", line)
			}
		}
		if strings.ReplaceAll(strings.Join(lines, ""), " ", "") != strings.Join(said, "") {
			t.Fatalf("wrapped as %q", lines)
		}
	})
}

func TestGlyphsComeFromTheName(t *testing.T) {
	for term, want := range map[string]Glyphs{
		"vt100": ASCII, "vt220-w": ASCII, "linux": FullBlocks, "linux-16color": FullBlocks, "screen.linux": FullBlocks,
		"vte-256color": HalfBlocks, "xterm": HalfBlocks, "": HalfBlocks,
	} {
		if got := GlyphsOf(term); got != want {
			t.Errorf("GlyphsOf(%q) = %v, want %v", term, got, want)
		}
	}
}

func TestOneCursorReportTellsOfWideBoxCharacters(t *testing.T) {
	keyboard := Options{Term: "xterm", Interactive: true}
	for name, c := range map[string]struct {
		Options
		input      string
		asks, wide int
		lingers    bool
	}{
		"narrow, and then a stray report": {keyboard, "\x1b[2;2R\x1b[2;3R", 1, 0, false},
		"wide, told once":                 {keyboard, "\x1b[2;3R\x1b[2;3R", 1, 1, false},
		"no answer yet":                   {keyboard, "", 1, 0, true},
		"a pipe":                          {Options{Term: "xterm"}, "\x1b[2;3R", 0, 0, false},
		"a terminal of ASCII":             {Options{Term: "vt100", Interactive: true}, "", 0, 0, false},
	} {
		synctest.Test(t, func(t *testing.T) {
			start := time.Now()
			s := prepare(t, c.Options).run()
			s.heard = nil
			s.Resize(Size{50, 20})
			synctest.Wait()
			s.press(c.input + "q")
			<-s.ended
			if asks := strings.Count(s.output(), "\x1b[6n"); asks != c.asks || len(s.heard) != 2+c.wide || time.Since(start) > 0 != c.lingers {
				t.Errorf("%s: asked %d times, heard %q, ended after %v", name, asks, s.heard, time.Since(start))
			}
			if s.host.screen.ruler.Wide != (c.wide == 1) {
				t.Errorf("%s: the ruler is %+v", name, s.host.screen.ruler)
			}
		})
	}
}

func TestClientThatHasGoneIsNotWaitedFor(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		start := time.Now()
		s := prepare(t, Options{Term: "xterm", Interactive: true}).run()
		s.writeErr = io.ErrClosedPipe
		s.cancel(io.EOF)
		if <-s.ended; time.Since(start) > 0 {
			t.Errorf("ended after %v", time.Since(start))
		}
	})
}
