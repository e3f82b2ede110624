package terminal

import (
	"bytes"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"
	"unicode"
	"unicode/utf8"

	tea "charm.land/bubbletea/v2"
	uv "github.com/charmbracelet/ultraviolet"
	"github.com/charmbracelet/x/ansi"
	"github.com/charmbracelet/x/vt"
	"pgregory.net/rapid"
)

// glyph is one cell of a generated frame.
type glyph struct {
	text string
	pen  int // index into pens
}

var pens = []struct {
	sgr   string
	style uv.Style
}{
	{"", uv.Style{}},
	{"\x1b[1m", uv.Style{Attrs: uv.AttrBold}},
	{"\x1b[2;31m", uv.Style{Attrs: uv.AttrFaint, Fg: ansi.Red}},
	{"\x1b[7m", uv.Style{Attrs: uv.AttrReverse}},
	{"\x1b[4m\x1b[92m", uv.Style{Underline: uv.UnderlineSingle, Fg: ansi.BrightGreen}},
	{"\x1b[1;38;5;203;48;5;236m", uv.Style{Attrs: uv.AttrBold, Fg: ansi.IndexedColor(203), Bg: ansi.IndexedColor(236)}},
	{"\x1b[38;2;1;2;3m", uv.Style{Fg: ansi.RGBColor{R: 1, G: 2, B: 3}}},
}

var glyphs = rapid.Custom(func(t *rapid.T) glyph {
	texts := []string{" ", " ", " ", " ", "a", "b", "m", "█", "─", "é", "●", "✓", "世", "🙂", "é\u0323", "e\u0301", "👩‍👩‍👧", "❤️"}
	return glyph{rapid.SampledFrom(texts).Draw(t, "text"), max(0, rapid.IntRange(-3, len(pens)-1).Draw(t, "pen"))}
})

func render(frame [][]glyph) string {
	var rows []string
	for _, cells := range frame {
		var b strings.Builder
		pen := 0
		for _, g := range append(slices.Clone(cells), glyph{}) {
			if g.pen != pen && pen != 0 {
				b.WriteString("\x1b[m")
			}
			if g.pen != pen {
				b.WriteString(pens[g.pen].sgr)
			}
			pen = g.pen
			b.WriteString(g.text)
		}
		rows = append(rows, b.String())
	}
	return strings.Join(rows, "\n")
}

// edit mostly changes a few cells, as a game does.
func edit(t *rapid.T, frame [][]glyph) [][]glyph {
	if len(frame) == 0 || rapid.IntRange(0, 5).Draw(t, "anew") == 0 {
		return rapid.SliceOfN(rapid.SliceOfN(glyphs, 0, 40), 0, 8).Draw(t, "frame")
	}
	for range rapid.IntRange(0, 4).Draw(t, "edits") {
		y := rapid.IntRange(0, len(frame)-1).Draw(t, "y")
		from := rapid.IntRange(0, len(frame[y])).Draw(t, "from")
		with := rapid.SliceOfN(glyphs, 0, 3).Draw(t, "with")
		to := from + rapid.SampledFrom([]int{len(with), len(with), 0, 40}).Draw(t, "cut")
		frame[y] = slices.Replace(frame[y], from, min(to, len(frame[y])), with...)
	}
	return frame
}

// looks describes a cell, leaving out what a space does not show.
func looks(text string, style uv.Style) string {
	if text == " " && style.Bg == nil && style.Underline == 0 && style.Attrs&uv.AttrReverse == 0 {
		style = uv.Style{}
	}
	return fmt.Sprintf("%q in %q", text, style.String())
}

func TestEmulatorShowsTheLastFrame(t *testing.T) {
	sizes := rapid.Custom(func(t *rapid.T) Size {
		return Size{rapid.IntRange(1, 45).Draw(t, "width"), rapid.IntRange(1, 7).Draw(t, "height")}
	})
	rapid.Check(t, func(t *rapid.T) {
		size := sizes.Draw(t, "size")
		e := vt.NewEmulator(size.Width, size.Height)
		_, _ = e.WriteString(ansi.SetModeUnicodeCore)
		s := screen{out: e}
		s.resize(size)
		var frame [][]glyph
		for range rapid.IntRange(1, 20).Draw(t, "frames") {
			if rapid.IntRange(0, 9).Draw(t, "resize") == 9 {
				size = sizes.Draw(t, "size")
				e.Resize(size.Width, size.Height)
				s.resize(size)
			}
			frame = edit(t, frame)
			view := tea.NewView(render(frame))
			if rapid.Bool().Draw(t, "cursor") {
				view.Cursor = tea.NewCursor(rapid.IntRange(0, size.Width-1).Draw(t, "x"), rapid.IntRange(0, size.Height-1).Draw(t, "y"))
			}
			if err := s.show(&view); err != nil {
				t.Fatal(err)
			}
			if c := view.Cursor; e.CursorHidden() != (c == nil) || c != nil && e.CursorPosition() != uv.Pos(c.X, c.Y) {
				t.Fatalf("cursor at %v, hidden %v, want %v", e.CursorPosition(), e.CursorHidden(), c)
			}
			for y := range size.Height {
				var cells []glyph
				if y < len(frame) {
					cells = frame[y]
				}
				checkRow(t, e, y, cells)
			}
		}
	})
}

func checkRow(t *rapid.T, e *vt.Emulator, y int, cells []glyph) {
	for x := 0; x < e.Width(); {
		want := glyph{text: " "}
		if len(cells) > 0 && x+ansi.StringWidth(cells[0].text) <= e.Width() {
			want, cells = cells[0], cells[1:]
		} else {
			cells = nil
		}
		cell := e.CellAt(x, y)
		if got, want := looks(cell.Content, cell.Style), looks(want.text, pens[want.pen].style); got != want {
			t.Fatalf("cell %d,%d is %s, want %s", x, y, got, want)
		}
		x += ansi.StringWidth(want.text)
	}
}

// change gives the bytes that turn one frame into another.
func change(t testing.TB, before, after tea.View) string {
	var out bytes.Buffer
	s := screen{out: &out, osc: true}
	s.resize(Size{120, 40})
	for _, view := range []tea.View{before, after} {
		out.Reset()
		if err := s.show(&view); err != nil {
			t.Fatal(err)
		}
	}
	return out.String()
}

func TestOnlyChangesAreSent(t *testing.T) {
	long := strings.Repeat("─", 30)
	for name, c := range map[string]struct{ before, after, want string }{
		"same frame":       {"a\nb", "a\nb", ""},
		"same looks":       {"a  b", "a\x1b[31m  \x1b[0mb   ", ""},
		"two spans":        {"a" + long + "b" + long, "x" + long + "y" + long, "\x1b[Hx\x1b[30Cy"},
		"short blank gap":  {"a  b", "x  y", "\x1b[Hx  y"},
		"one pen two rows": {"a\nb", "\x1b[31mx\x1b[m\n\x1b[31my\x1b[m", "\x1b[H\x1b[31mx\r\ny\x1b[m"},
		"shorter row":      {"a" + long, "a", "\x1b[;2H\x1b[K"},
		"accent removed":   {"ae\u0301", "aeb", "\x1b[?7l\x1b[D\x1b[Keb\x1b[?7h"},
		"accent added":     {"ae", "ae\u0301", "\x1b[?7l\x1b[D\x1b[Ke\u0301\x1b[;3H\x1b[K\x1b[?7h"},
		"only SGR passes":  {"", "a\x1b]2;x\a\x1b[6n\x1bPq\x1b\\\a\r\u009b\x9bb", "ab"},
	} {
		if got := change(t, tea.NewView(c.before), tea.NewView(c.after)); got != c.want {
			t.Errorf("%s: sent %q, want %q", name, got, c.want)
		}
	}
}

func TestBordersHoldWhenTheTerminalDisagreesOnWidths(t *testing.T) {
	for _, drawn := range []string{"", "?", "??", "??????"} {
		var out bytes.Buffer
		e := vt.NewEmulator(11, 2)
		s := screen{out: &out}
		s.resize(Size{11, 2})
		for _, text := range []string{"abcdefgh", "🙂", "a🙂b🙂", "abcdef🙂", "🙂🙂c", ""} {
			view := tea.NewView("|" + text + strings.Repeat(" ", 8-ansi.StringWidth(text)) + "|\nbelow")
			out.Reset()
			if err := s.show(&view); err != nil {
				t.Fatal(err)
			}
			_, _ = e.WriteString(strings.ReplaceAll(out.String(), "🙂", drawn))
			got, want := strings.ReplaceAll(e.String(), "?", " "), strings.ReplaceAll(view.Content, "🙂", "  ")
			if got != want {
				t.Errorf("with the emoji drawn as %q, %q is shown as %q", drawn, text, e.String())
			}
		}
	}
}

func TestTitleCannotCarrySequences(t *testing.T) {
	got := change(t, tea.View{WindowTitle: "a"}, tea.View{WindowTitle: "b\a\x1b[2J\u009c\n"})
	if want := "\x1b]2;b[2J\a"; got != want {
		t.Errorf("sent %q, want %q", got, want)
	}
}

func FuzzFramesSendOnlyTextAndOurOwnSequences(f *testing.F) {
	f.Add("a\x1b[1;38;5;1m世\x1b[m\n─e\u0301", "a\x1b]8;;x\a\x1b[38;2m\x9b\t👩‍👩\n\x1b[")
	ours := regexp.MustCompile(`\x1b\[[0-9;:]*[ABCDHKm]|\x1b\[\?7[hl]|\r\n`)
	f.Fuzz(func(t *testing.T, before, after string) {
		sent := change(t, tea.NewView(before), tea.NewView(after))
		if text := ours.ReplaceAllString(sent, ""); !utf8.ValidString(text) || strings.ContainsFunc(text, unicode.IsControl) {
			t.Errorf("sent %q", sent)
		}
	})
}
