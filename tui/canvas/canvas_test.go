package canvas

import (
	"testing"

	"tictacssh/tui/terminal"

	"github.com/charmbracelet/colorprofile"
)

func TestTextIsCutAtTheEdgeAndTheFirstPutStays(t *testing.T) {
	c := New(6, 2, NewTheme(colorprofile.Ascii, terminal.ASCII, terminal.Ruler{}))
	defer c.Release()
	c.Put(1, 0, Normal, "a─")
	c.Put(2, 0, Normal, "lost")
	c.Put(3, 0, Normal, "日本")
	c.Put(0, 2, Normal, "below")
	c.Right(6, 1, Dim, "end")
	if got, want := c.Render(), " a-日\n   end"; got != want {
		t.Errorf("rendered %q, not %q", got, want)
	}
}
