package tui

import (
	"strings"

	"tictacssh/engine"
	"tictacssh/tui/board"
	"tictacssh/tui/canvas"
)

// sampleMoves lead to a position that shows what is special about a game. One with none is previewed empty.
var sampleMoves = map[engine.Game]string{
	engine.Classic:  "b2 b1 a1 c3 a3",
	engine.Misere:   "b2 a1 c3 b1 a2 c1",
	engine.Vanish:   "a1 b1 c1 b2 b3 c2",
	engine.Ultimate: "e5 e4 e2 d4 b2 f4 h2 a1 c3 i9 g7 b1 f1 h1 d3 b9",
	engine.Gomoku:   "h8 h9 i9 g7 i7 i8 j8 g10 j7 g9 k7 l7 j6 j9 i6",
	engine.Swap2:    "h8 i7 j9",
}

// previews are shared by all connections, since drawing does not change a board.
var previews = func() map[engine.Variant]*board.Board {
	boards := map[engine.Variant]*board.Board{}
	for game, cells := range sampleMoves {
		boards[game.Variant()] = newPreview(game.Variant(), cells)
	}
	return boards
}()

func newPreview(v engine.Variant, cells string) *board.Board {
	b, position := board.New(), v.Start()
	var moves []engine.Move
	for cell := range strings.FieldsSeq(cells) {
		move, err := engine.Standard.Parse(v, cell)
		if err == nil {
			position, err = position.Play(move)
		}
		if err != nil {
			panic(err)
		}
		moves = append(moves, move)
	}
	b.Show(position, moves, [2]string{"X", "O"})
	return &b
}

func drawPreview(c *canvas.Canvas, a canvas.Area, v engine.Variant) {
	b := previews[v]
	if b == nil {
		b = newPreview(v, "")
	}
	grid := b.Fit(a.Width, a.Height)
	grid.Area = a.Centred(grid.Width, grid.Height)
	b.Draw(c, &grid)
}
