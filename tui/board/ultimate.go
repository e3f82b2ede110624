package board

import (
	"slices"

	"tictacssh/engine"
	"tictacssh/tui/canvas"
)

// ultimateLook draws nine framed boards. An open one has a double frame, or in a large window double ends or its digit.
// The one that the aimed move would send the opponent to says "next", and a won one shows its owner's mark.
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

func (u ultimateLook) draw(c *canvas.Canvas, g Grid, b Board) {
	var covered [engine.Boards]bool
	if g.groupY > 0 {
		covered = u.drawFrames(c, &g, &b)
	}
	target, sent := u.Target()
	for square, cell := range g.squares {
		if column, _ := g.variant.Place(square); g.groupY == 0 && (column == 2 || column == 5) {
			c.Put(cell.X+cell.Width+1, cell.Y, canvas.Dim, "│")
		}
		switch board, field := engine.UltimatePlace(square); {
		case covered[board]:
		case g.cellHeight > 1 && sent && board == target && b.Aiming:
			b.drawSquare(c, &g, square, cell, canvas.Accent|canvas.Bold, fieldName(field), false)
		case g.cellHeight == 1 && u.Playable(board):
			b.drawSquare(c, &g, square, cell, canvas.Accent|canvas.Bold, "·", false)
		case g.groupY > 0:
			b.drawSquare(c, &g, square, cell, canvas.Dim, "·", false)
		default:
			u.drawUnframed(c, &g, &b, square, cell)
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

// openEnds marks the open board in a large window, where redrawing whole frames would take a move past one packet.
var openEnds = canvas.Outline{"╔", "╗", "╚", "╝", "", canvas.Double[5]}

// drawFrames returns which boards it has covered with one large mark.
func (u ultimateLook) drawFrames(c *canvas.Canvas, g *Grid, b *Board) (covered [engine.Boards]bool) {
	next := -1
	if after, legal := u.destination(b.Cursor); legal && b.Aiming {
		if target, sent := after.Target(); sent {
			next = target
		}
	}
	_, sent := u.Target()
	for board := range engine.Boards {
		first := g.cell(board%3*3, board/3*3)
		frame := canvas.Rect(first.X-g.groupX/2, first.Y-g.groupY/2, 3*g.stepX+g.groupX, 3*g.stepY+g.groupY)
		winner, won := u.Board(board).Winner()
		deciding := slices.Contains(u.Outcome().Line, engine.UltimateSquare(board, 0))
		switch {
		case board == next:
			c.Centre(frame, frame.Y, canvas.Warning|canvas.Bold, " next ")
		case deciding:
			c.Centre(frame, frame.Y, SideInk(winner)|canvas.Bold|canvas.Reverse, " * * * * * ")
		case won && within(b.Last, board):
			c.Centre(frame, frame.Y, SideInk(winner), " ("+u.Variant().CellName(b.Last)+") ")
		case won && (g.cellHeight == 1 || within(b.shownCursor(), board)):
			c.Centre(frame, frame.Y, SideInk(winner), " "+b.marks[winner]+" ")
		case u.Board(board) == engine.Tie:
			c.Centre(frame, frame.Y, canvas.Dim, " tie ")
		case u.Playable(board) && !sent && g.cellHeight > 1:
			c.Centre(frame, frame.Y, canvas.Accent|canvas.Bold|canvas.Reverse, " "+fieldName(board)+" ")
		}
		switch {
		case g.cellHeight > 1 && u.Playable(board) && sent:
			c.Box(frame, canvas.Accent, &openEnds)
		case g.cellHeight == 1 && u.Playable(board):
			c.Box(frame, canvas.Accent, &canvas.Double)
		case g.cellHeight == 1 && won:
			c.Box(frame, SideInk(winner), &canvas.Single)
		}
		c.Box(frame, canvas.Dim, &canvas.Single)
		if covered[board] = won && !within(b.shownCursor(), board) && !within(b.Better, board); covered[board] {
			rows := max(3, (frame.Height-2)*3/4|1)
			c.Glyph(frame.Centred(2*rows+2, rows), SideInk(winner), b.marks[winner], max(6, 2*rows-2), false)
		}
	}
	return covered
}

func within(square engine.Move, board int) bool {
	at, _ := engine.UltimatePlace(square)
	return square != NoSquare && at == board
}
