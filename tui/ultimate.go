package tui

import (
	"slices"
	"strings"

	"tictacssh/engine"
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

func (u ultimateLook) open(cursor engine.Move) engine.Move {
	legal := u.Legal()
	if slices.Contains(legal, cursor) {
		return cursor
	}
	return legal[len(legal)/2]
}

func (u ultimateLook) reach(square engine.Move) engine.Move {
	target, sent := u.Target()
	if !sent {
		return square
	}
	v := u.Variant()
	column, row := v.Place(square)
	left, top := v.Place(engine.UltimateSquare(target, 0))
	return v.Square(min(max(column, left), left+2), min(max(row, top), top+2))
}

func (u ultimateLook) digit(field int, aim *aim) (engine.Move, bool) {
	board, sent := u.Target()
	if !sent && !aim.picked {
		return engine.UltimateSquare(field, engine.Boards/2), false
	}
	if !sent {
		board, _ = engine.UltimatePlace(aim.cursor)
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

func (u ultimateLook) draw(c *canvas, g *grid, b *board) {
	var covered [engine.Boards]bool
	if g.groupY > 0 {
		covered = u.drawFrames(c, g, b)
	}
	for square, cell := range g.squares {
		if column, _ := g.variant.Place(square); g.groupY == 0 && (column == 2 || column == 5) {
			c.put(cell.x+cell.width+1, cell.y, dim, "│")
		}
		switch board, _ := engine.UltimatePlace(square); {
		case covered[board]:
		case u.Playable(board):
			b.drawSquare(c, g, square, cell, accent|bold, "·")
		case g.groupY > 0:
			b.drawSquare(c, g, square, cell, dim, "·")
		default:
			u.drawUnframed(c, g, b, square, cell)
		}
	}
}

// drawUnframed shows a closed board as nine of its owner's letter, and dots only where one may play. The others have a floor.
func (u ultimateLook) drawUnframed(c *canvas, g *grid, b *board, square engine.Move, cell area) {
	board, _ := engine.UltimatePlace(square)
	if winner, won := u.Board(board).Winner(); won {
		c.put(cell.x+1, cell.y, sideInk(winner)|reverse, b.marks[winner])
		return
	}
	floor := ""
	if _, row := g.variant.Place(square); row%3 == 2 {
		floor = "_"
	}
	b.drawSquare(c, g, square, cell, dim, floor)
}

// drawFrames returns which boards it has covered with one large mark.
func (u ultimateLook) drawFrames(c *canvas, g *grid, b *board) (covered [engine.Boards]bool) {
	after, aimed := u.destination(b.cursor)
	within := func(square engine.Move, board int) bool {
		at, _ := engine.UltimatePlace(square)
		return square != noSquare && at == board
	}
	for board := range engine.Boards {
		first := g.cell(board%3*3, board/3*3)
		frame := area{first.x - g.groupX/2, first.y - g.groupY/2, 2*g.stepX + g.cellWidth + g.groupX, 2*g.stepY + 1 + g.groupY}
		ink, title := dim, ""
		winner, won := u.Board(board).Winner()
		switch {
		case won:
			ink, title = sideInk(winner), b.marks[winner]
		case u.Board(board) == engine.Tie:
			title = "tie"
		case u.Playable(board):
			ink = accent
		}
		if won && within(b.last, board) {
			title = "(" + u.Variant().CellName(b.last) + ")"
		}
		if b.aiming && aimed && after.Playable(board) {
			c.centre(frame, frame.y, warning|bold, " next ")
		} else if title != "" {
			c.centre(frame, frame.y, ink, " "+title+" ")
		}
		drawFrame(c, frame, ink, u.Playable(board))
		if covered[board] = won && !within(b.cursor, board) && !within(b.better, board); covered[board] {
			if slices.Contains(u.Outcome().Line, engine.UltimateSquare(board, 0)) {
				ink |= reverse
			}
			inside := area{frame.x + 1, frame.y + 1, frame.width - 2, frame.height - 2}
			inside.width -= inside.width % 2
			c.glyph(inside, ink, b.marks[winner], max(6, 2*inside.height-2), false)
		}
	}
	return covered
}

func drawFrame(c *canvas, frame area, ink ink, double bool) {
	parts := [...]string{"┌", "┐", "└", "┘", "│", "─"}
	if double {
		parts = [...]string{"╔", "╗", "╚", "╝", "║", "═"}
	}
	put := func(x, y, part int) { c.place(x, y, span{ink: ink, text: parts[part], width: 1}) }
	right, bottom := frame.x+frame.width-1, frame.y+frame.height-1
	// The top goes piece by piece, to flow around a title.
	put(frame.x, frame.y, 0)
	for x := frame.x + 1; x < right; x++ {
		put(x, frame.y, 5)
	}
	put(right, frame.y, 1)
	for y := frame.y + 1; y < bottom; y++ {
		put(frame.x, y, 4)
		put(right, y, 4)
	}
	c.place(frame.x, bottom, span{ink: ink, text: parts[2] + strings.Repeat(parts[5], frame.width-2) + parts[3], width: frame.width})
}
