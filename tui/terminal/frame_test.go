package terminal

import (
	"math/rand/v2"
	"strings"
	"testing"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/x/vt"
)

// largeBoard fills the largest window with 19x19 squares, of which some hold a mark.
func largeBoard(squares [19 * 19]int) string {
	marks := [3][6]string{
		{},
		{"██▄        ▄██", " ▀██▄    ▄██▀ ", "   ▀██▄▄██▀   ", "   ▄██▀▀██▄   ", " ▄██▀    ▀██▄ ", "██▀        ▀██"},
		{"   ▄▄████▄▄   ", " ▄██▀    ▀██▄ ", "██          ██", "██          ██", " ▀██▄    ▄██▀ ", "   ▀▀████▀▀   "},
	}
	inks := [3]string{strings.Repeat(" ", 14), "\x1b[0;38;5;197m", "\x1b[0;38;5;32m"}
	var b strings.Builder
	for y := range 19 * 7 {
		for _, mark := range squares[y/7*19:][:19] {
			if y%7 == 6 {
				b.WriteString(strings.Repeat("─", 18) + "┼")
			} else {
				b.WriteString("  " + inks[mark] + marks[mark][y%7] + "  \x1b[m│")
			}
		}
		b.WriteByte('\n')
	}
	return b.String()
}

// counter is a client that notes the sizes of writes.
type counter struct {
	*vt.Emulator
	total int
}

func (c *counter) Write(p []byte) (int, error) {
	c.total += len(p)
	return c.Emulator.Write(p)
}

func TestLargestBoardIsKeptSmallAndStillPaintedByItsChanges(t *testing.T) {
	var squares [19 * 19]int
	random := rand.New(rand.NewPCG(1, 1))
	for i := 2; i < len(squares); i++ {
		squares[i] = random.IntN(3)
	}
	show := func(s *screen) *counter {
		if s.out == nil {
			s.out = &counter{Emulator: vt.NewEmulator(MaxWidth, MaxHeight)}
			s.resize(Size{MaxWidth, MaxHeight})
		}
		client := s.out.(*counter)
		client.total = 0
		if err := s.show(new(tea.NewView(largeBoard(squares)))); err != nil {
			t.Fatal(err)
		}
		return client
	}
	var s screen
	show(&s)
	squares[1] = 1
	client := show(&s)
	t.Logf("%d bytes kept of %d, and %d sent for a move", len(s.shown.data), len(largeBoard(squares)), client.total)
	if len(s.shown.data) > 12<<10 || client.total > 300 {
		t.Error("too many")
	}
	if got, want := client.String(), show(&screen{}).String(); got != want {
		t.Errorf("the move left\n%s\nwant\n%s", got, want)
	}
}
