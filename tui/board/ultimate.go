package board

import (
	"slices"
	"strings"

	"tictacssh/engine"
	"tictacssh/tui/canvas"
)

// ultimateScales give each small board a frame, except the last.
var ultimateScales = []scale{
	{cellWidth: 3, cellHeight: 1, stepX: 7, stepY: 3, groupX: 6, groupY: 4},
	{cellWidth: 3, cellHeight: 1, stepX: 4, stepY: 2, groupX: 4, groupY: 2},
	{cellWidth: 3, cellHeight: 1, stepX: 3, stepY: 1, groupX: 4, groupY: 2},
	{cellWidth: 3, cellHeight: 1, stepX: 3, stepY: 1, groupX: 2},
}

// ultimateLook draws nine framed boards. An open one has a double frame, the one that the aimed move
// would send the opponent to says "next", and a won one shows its owner's mark.
type ultimateLook struct{ *engine.UltimatePosition }

func (ultimateLook) scales() []scale { return ultimateScales }

func (u ultimateLook) start(cursor engine.Move) engine.Move {
	legal := u.Legal()
	if slices.Contains(legal, cursor) {
		return cursor
	}
	return legal[len(legal)/2]
}

func (u ultimateLook) confine(square engine.Move) engine.Move {
	target, sent := u.Target()
	if !sent {
		return square
	}
	v := u.Variant()
	column, row := v.Place(square)
	left, top := v.Place(engine.UltimateSquare(target, 0))
	return v.Square(min(max(column, left), left+2), min(max(row, top), top+2))
}

func (u ultimateLook) digit(field int, b *Board) (engine.Move, bool) {
	board, sent := u.Target()
	if !sent && !b.picked {
		return engine.UltimateSquare(field, engine.Boards/2), false
	}
	if !sent {
		board, _ = engine.UltimatePlace(b.Cursor)
	}
	return engine.UltimateSquare(board, field), true
}

// destination returns the position after the aimed move, if it is legal and the game goes on.
func (u ultimateLook) destination(cursor engine.Move) (*engine.UltimatePosition, bool) {
	after, err := u.Play(cursor)
	if err != nil || after.Outcome().Over() {
		return nil, false
	}
	return after.(*engine.UltimatePosition), true
}

func (u ultimateLook) advice(cursor engine.Move) string {
	after, legal := u.destination(cursor)
	if !legal {
		return ""
	}
	if target, sent := after.Target(); sent {
		return u.Variant().CellName(cursor) + " sends your opponent to the " + engine.BoardName(target) + " board."
	}
	return u.Variant().CellName(cursor) + " gives your opponent a free move."
}

func (u ultimateLook) draw(c *canvas.Canvas, g *Grid, b *Board) {
	var covered [engine.Boards]bool
	if g.groupY > 0 {
		covered = u.drawFrames(c, g, b)
	}
	for square, cell := range g.squares {
		if column, _ := g.variant.Place(square); g.groupY == 0 && (column == 2 || column == 5) {
			c.Put(cell.X+cell.Width+1, cell.Y, canvas.Dim, "│")
		}
		switch board, _ := engine.UltimatePlace(square); {
		case covered[board]:
		case u.Playable(board):
			b.drawSquare(c, g, square, cell, canvas.Accent|canvas.Bold, "·", false)
		case g.groupY > 0:
			b.drawSquare(c, g, square, cell, canvas.Dim, "·", false)
		default:
			u.drawUnframed(c, g, b, square, cell)
		}
	}
}

// drawUnframed draws a square of a board that is not open, where there is no room for frames. A won board
// is nine of its owner's letter, and any other has underscores in its bottom row to mark where it ends.
func (u ultimateLook) drawUnframed(c *canvas.Canvas, g *Grid, b *Board, square engine.Move, cell canvas.Area) {
	board, _ := engine.UltimatePlace(square)
	if winner, won := u.Board(board).Winner(); won {
		c.Put(cell.X+1, cell.Y, SideInk(winner)|canvas.Reverse, b.marks[winner])
		return
	}
	floor := ""
	if _, row := g.variant.Place(square); row%3 == 2 {
		floor = "_"
	}
	b.drawSquare(c, g, square, cell, canvas.Dim, floor, false)
}

// drawFrames returns which boards it has covered with one large mark.
func (u ultimateLook) drawFrames(c *canvas.Canvas, g *Grid, b *Board) (covered [engine.Boards]bool) {
	after, aimed := u.destination(b.Cursor)
	within := func(square engine.Move, board int) bool {
		at, _ := engine.UltimatePlace(square)
		return square != NoSquare && at == board
	}
	for board := range engine.Boards {
		first := g.cell(board%3*3, board/3*3)
		frame := canvas.Rect(first.X-g.groupX/2, first.Y-g.groupY/2, 2*g.stepX+g.cellWidth+g.groupX, 2*g.stepY+1+g.groupY)
		ink, title := canvas.Dim, ""
		winner, won := u.Board(board).Winner()
		switch {
		case won:
			ink, title = SideInk(winner), b.marks[winner]
		case u.Board(board) == engine.Tie:
			title = "tie"
		case u.Playable(board):
			ink = canvas.Accent
		}
		if won && within(b.Last, board) {
			title = "(" + u.Variant().CellName(b.Last) + ")"
		}
		if b.Aiming && aimed && after.Playable(board) {
			c.Centre(frame, frame.Y, canvas.Warning|canvas.Bold, " next ")
		} else if title != "" {
			c.Centre(frame, frame.Y, ink, " "+title+" ")
		}
		drawFrame(c, frame, ink, u.Playable(board))
		if covered[board] = won && !within(b.Cursor, board) && !within(b.Better, board); covered[board] {
			if slices.Contains(u.Outcome().Line, engine.UltimateSquare(board, 0)) {
				ink |= canvas.Reverse
			}
			inside := canvas.Rect(frame.X+1, frame.Y+1, frame.Width-2, frame.Height-2)
			inside.Width -= inside.Width % 2
			c.Glyph(inside, ink, b.marks[winner], max(6, 2*inside.Height-2), false)
		}
	}
	return covered
}

func drawFrame(c *canvas.Canvas, frame canvas.Area, ink canvas.Ink, double bool) {
	parts := [...]string{"┌", "┐", "└", "┘", "│", "─"}
	if double {
		parts = [...]string{"╔", "╗", "╚", "╝", "║", "═"}
	}
	put := func(x, y, part int) { c.Place(x, y, ink, parts[part], 1) }
	right, bottom := frame.X+frame.Width-1, frame.Y+frame.Height-1
	// The top goes piece by piece, to flow around a title.
	put(frame.X, frame.Y, 0)
	for x := frame.X + 1; x < right; x++ {
		put(x, frame.Y, 5)
	}
	put(right, frame.Y, 1)
	for y := frame.Y + 1; y < bottom; y++ {
		put(frame.X, y, 4)
		put(right, y, 4)
	}
	c.Place(frame.X, bottom, ink, parts[2]+strings.Repeat(parts[5], frame.Width-2)+parts[3], frame.Width)
}
