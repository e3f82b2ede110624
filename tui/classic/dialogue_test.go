package classic

import (
	"errors"
	"io"
	"runtime"
	"strings"
	"testing"
	"testing/iotest"
)

func piped(style Style, in io.Reader) (string, error) {
	var out strings.Builder
	err := Play(style, console(in, &out))
	return out.String(), err
}

func TestInputAsSaved(t *testing.T) {
	for _, game := range games {
		lines := func(ending string) string { return strings.ReplaceAll(game.typed, "|", ending) }
		want, _ := piped(game.style, strings.NewReader(lines("\n")+"\n"))
		for form, input := range map[string]string{
			"no last newline": lines("\n"),
			"CRLF":            lines("\r\n") + "\r\n",
			"CR":              lines("\r") + "\r",
			"empty lines":     "\n" + lines("\n\n \t\r\n") + "\n\n",
			"spaces":          " " + lines(" \t\n  ") + " \n",
			"BOM":             "\ufeff" + lines("\n"),
			"BOM alone":       "\ufeff\r\n" + lines("\n"),
		} {
			got, err := piped(game.style, iotest.OneByteReader(strings.NewReader(input)))
			if got != want || !errors.Is(err, game.err) {
				t.Errorf("%s %s, %s: error %v, output\n%s", game.style, game.name, form, err, got)
			}
		}
	}
}

func TestLongestLine(t *testing.T) {
	for _, ending := range []string{"\n", "\r\n", ""} {
		for _, size := range []int{maxLine, maxLine + 1, maxLine + 2, maxLine + 3, 3 * maxLine} {
			out, _ := piped(Coords, strings.NewReader(strings.Repeat(" ", size-3)+"1,1"+ending))
			played, refusals := strings.Contains(out, "O's turn"), strings.Count(out, "longer than 4096 bytes")
			if fits := size <= maxLine; played != fits || (refusals == 1) == fits {
				t.Errorf("%d bytes and %q give\n%s", size, ending, out)
			}
		}
	}
}

func TestLongLineIsNotKept(t *testing.T) {
	in := strings.NewReader(strings.Repeat("x", 16<<20) + "\n1,1\n")
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	out, _ := piped(Coords, in)
	runtime.ReadMemStats(&after)
	if allocated := after.TotalAlloc - before.TotalAlloc; allocated > 1<<20 || !strings.Contains(out, "O's turn") {
		t.Errorf("a line of 16 MB took %d bytes and gave\n%s", allocated, out)
	}
}

var errBroken = errors.New("broken")

func TestReadErrorIsReturned(t *testing.T) {
	for _, before := range []string{"", "1,1", overlong + overlong} {
		out, err := piped(Coords, io.MultiReader(strings.NewReader(before), iotest.ErrReader(errBroken)))
		if !errors.Is(err, errBroken) || strings.Contains(out, "O's turn") {
			t.Errorf("after %.10q: error %v, output\n%s", before, err, out)
		}
	}
}

// brokenWriter fails once it has taken this many bytes.
type brokenWriter int

func (w *brokenWriter) Write(p []byte) (int, error) {
	if *w -= brokenWriter(len(p)); *w < 0 {
		return 0, errBroken
	}
	return len(p), nil
}

func TestWriteErrorIsReturned(t *testing.T) {
	const input = "Tic\nZ\nTac\nM\n1\n4\n2\n5\n3\n"
	whole, _ := piped(Fields, strings.NewReader(input))
	for room := range brokenWriter(len(whole)) {
		if err := Play(Fields, console(strings.NewReader(input), &room)); !errors.Is(err, errBroken) {
			t.Fatalf("got %v", err)
		}
	}
}

func FuzzPlay(f *testing.F) {
	for _, game := range games {
		f.Add(strings.ReplaceAll(game.typed, "|", "\n"))
	}
	f.Add("Tic\nTac\n\x1b[2J\n1\r1\n")
	f.Fuzz(func(t *testing.T, input string) {
		for _, style := range Styles() {
			out, err := piped(style, strings.NewReader(input))
			if err != nil && !errors.Is(err, ErrInputEnded) || strings.ContainsAny(out, "\x1b\r\x00") || !strings.HasSuffix(out, "\n") {
				t.Fatalf("%s: error %v, output %q", style, err, out)
			}
		}
	})
}
