package classic

import (
	"errors"
	"io"
	"strings"
	"testing"
	"unicode"

	"github.com/charmbracelet/x/exp/golden"

	"tictacssh/engine"
)

func cleanName(typed string) (string, error) {
	if strings.ContainsFunc(typed, unicode.IsControl) || len(typed) > 20 {
		return "", engine.BadOption.Refuse("That is not a name.")
	}
	return typed, nil
}

// The second player wins every toss.
func console(in io.Reader, out io.Writer) Console {
	return Console{In: in, Out: out, Coin: func() bool { return false }, CleanName: cleanName}
}

// keyboard gives a line only when one is asked for and echoes it, as a terminal does. So a
// transcript also shows that each prompt was out before its answer was read.
type keyboard struct {
	lines  []string
	unread string
	screen io.Writer
}

func (k *keyboard) Read(p []byte) (int, error) {
	if k.unread == "" {
		if len(k.lines) == 0 {
			return 0, io.EOF
		}
		k.unread, k.lines = k.lines[0]+"\n", k.lines[1:]
		if _, err := io.WriteString(k.screen, strings.Replace(k.unread, overlong, "(4097 bytes)", 1)); err != nil {
			return 0, err
		}
	}
	n := copy(p, k.unread)
	k.unread = k.unread[n:]
	return n, nil
}

var overlong = strings.Repeat("1", maxLine+1)

var games = []struct {
	style Style
	name  string
	typed string // lines, with | between
	err   error
}{
	{Toss, "x_wins", "John|David|3 2|1 1|2 2|1 3|1 2", nil},
	{Toss, "o_wins", "John|David|1 1|1 3|1 2|2 2|3 3|3 1", nil},
	{Toss, "tie", "John|David|1 1|1 2|1 3|2 2|2 1|2 3|3 2|3 1|3 3", nil},
	{Toss, "ninth_move_wins", "John|David|1 1|1 2|1 3|2 1|2 2|2 3|3 2|3 1|3 3", nil},
	{Toss, "asks_again", "a name of too many letters|John|" + overlong + "|David|4 2|3 2|3 2|0 1|b2|5|1,1|(2, 2)|1 3|1 2", nil},
	{Toss, "ends_at_a_name", "John", ErrInputEnded},
	{Toss, "ends_at_a_move", "John|David|2 2", ErrInputEnded},
	{Coords, "x_has_a_line", "0,0|1,0|0,1|1,1|0,2|2,2|1,2|2,0|2,1", nil},
	{Coords, "o_has_a_line", "0,0|1,0|0,1|1,1|2,2|1,2|2,0|0,2|2,1", nil},
	{Coords, "no_line", "0,0|0,1|0,2|1,1|1,0|1,2|2,1|2,0|2,2", nil},
	{Coords, "asks_again", "1,1|1,1|2,0|3,0|-1,0|middle|" + overlong + "|0 0|0,1|0,2|1,0|1,2|2,1|2,2", nil},
	{Coords, "ends_at_a_move", "1,1|2,0", ErrInputEnded},
	{Fields, "first_wins", "Tic|Z|Tac|M|1|4|2|5|3", nil},
	{Fields, "second_wins", "Tic|Z|Tac|M|1|50|5|3|2|4|8", nil},
	{Fields, "tie", "Tic|Z|Tac|M|1|2|3|5|4|6|8|7|9", nil},
	{Fields, "asks_again", "a name of too many letters|Tic|7|ZZ|é|ı|[|z|Tac|Z|z|m|1|1|0|ten|2 2|" + overlong + "|4|2|5|3", nil},
	{Fields, "ends_at_a_mark", "Tic|Z|Tac", ErrInputEnded},
	{Fields, "ends_at_a_move", "Tic|Z|Tac|M|5", ErrInputEnded},
}

func TestTranscript(t *testing.T) {
	for _, game := range games {
		t.Run(string(game.style)+"_"+game.name, func(t *testing.T) {
			var screen strings.Builder
			in := &keyboard{lines: strings.Split(game.typed, "|"), screen: &screen}
			if err := Play(game.style, console(in, &screen)); !errors.Is(err, game.err) || len(in.lines) > 0 {
				t.Errorf("got %v with %q unread, want %v", err, in.lines, game.err)
			}
			golden.RequireEqual(t, screen.String())
		})
	}
}

func TestCoin(t *testing.T) {
	toss := func(coin func() bool) string {
		var out strings.Builder
		c := Console{In: strings.NewReader("John\nDavid\n"), Out: &out, Coin: coin, CleanName: cleanName}
		if err := Play(Toss, c); !errors.Is(err, ErrInputEnded) {
			t.Fatal(err)
		}
		return out.String()
	}
	heads := toss(func() bool { return true })
	if !strings.Contains(heads, "John wins the toss") || !strings.Contains(heads, "John (X)") {
		t.Errorf("heads gives\n%s", heads)
	}
	johns := 0
	for range 2000 {
		if toss(nil) == heads {
			johns++
		}
	}
	if johns < 850 || johns > 1150 { // 6.7 standard deviations
		t.Errorf("John won %d of 2000 tosses", johns)
	}
}

func TestParseStyle(t *testing.T) {
	for _, style := range Styles() {
		if got, err := ParseStyle(" " + strings.ToUpper(string(style)) + "\r\n"); got != style || err != nil {
			t.Errorf("%s gives %q, %v", style, got, err)
		}
	}
	_, err := ParseStyle("tos")
	for _, err := range []error{err, Play("tos", Console{})} {
		if engine.CodeOf(err) != engine.BadOption || err.Error() != `There is no console "tos". Choose from toss, coords, fields.` {
			t.Errorf("got %v", err)
		}
	}
}
