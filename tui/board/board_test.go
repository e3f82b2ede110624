package board

import (
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/charmbracelet/colorprofile"
	"github.com/charmbracelet/x/ansi"

	"tictacssh/engine"
	"tictacssh/tui/canvas"
	"tictacssh/tui/terminal"
)

func opening(t *testing.T, game engine.Game) *Board {
	t.Helper()
	position, err := game.Variant().Replay(nil)
	if err != nil {
		t.Fatal(err)
	}
	b := New()
	b.Show(position, nil, [2]string{"X", "O"})
	b.Cursor, b.Aiming = game.Variant().Centre(), true
	b.BeginTurn()
	return &b
}

// In a small space, where large boards scroll, the cursor is drawn on the square that a click there finds.
func TestClickOnTheCursorFindsItsSquare(t *testing.T) {
	const width, height = 36, 10
	for _, game := range engine.Presets() {
		b, v := opening(t, game), game.Variant()
		for b.Cursor = range engine.Move(v.Width * v.Height) {
			grid, c := b.Fit(width, height), canvas.New(width, height, canvas.NewTheme(colorprofile.Ascii, terminal.ASCII, terminal.Ruler{}))
			b.Draw(c, &grid)
			above, _, drawn := strings.Cut(ansi.Strip(c.Render()), "[")
			c.Release()
			x, y := len(above)-strings.LastIndex(above, "\n"), strings.Count(above, "\n")
			if square, hit := grid.SquareAt(x, y); !drawn || !hit || square != b.Cursor {
				t.Fatalf("%s: the cursor is on %d, and a click at %d,%d finds %d", game, b.Cursor, x, y, square)
			}
		}
	}
}

func TestNewTurnForgetsHalfAPairOfDigits(t *testing.T) {
	b := opening(t, engine.Ultimate)
	b.Digit(1)
	b.BeginTurn()
	if _, play := b.Digit(3); play {
		t.Fatal("the first digit of a turn played")
	}
	if square, play := b.Digit(7); !play || engine.Ultimate.Variant().CellName(square) != "g3" {
		t.Errorf("3 and 7 gave square %d, played: %t", square, play)
	}
}

func TestWinningLineOfBoardsIsStarredAtEverySizeWithFrames(t *testing.T) {
	b, random := opening(t, engine.Ultimate), rand.New(rand.NewPCG(1, 0))
	start, position := b.position, b.position
	for len(position.Outcome().Line) != 3*engine.Boards {
		if position.Outcome().Over() {
			position = start
		}
		legal := position.Legal()
		position, _ = position.Play(legal[random.IntN(len(legal))])
	}
	b.Show(position, nil, b.marks)
	b.Cursor, b.Aiming = NoSquare, false
	for _, size := range [][2]int{{44, 17}, {80, 36}, {120, 56}} {
		grid, c := b.Fit(size[0], size[1]), canvas.New(size[0], size[1], canvas.NewTheme(colorprofile.Ascii, terminal.ASCII, terminal.Ruler{}))
		b.Draw(c, &grid)
		if shown := ansi.Strip(c.Render()); strings.Count(shown, "* * * * *") != 3 {
			t.Errorf("at %v:\n%s", size, shown)
		}
		c.Release()
	}
}
