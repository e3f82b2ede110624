package tui

import (
	"math"

	"tictacssh/engine"
	"tictacssh/engine/bot"
	"tictacssh/tui/board"
	"tictacssh/tui/canvas"
)

// markSigns stand for the kinds of bad move, in the list of moves and under the graph.
var markSigns = map[bot.Kind]string{bot.Mistake: "?", bot.Blunder: "??", bot.MissedWin: "!?"}

// graph draws a game's winning chances: a bar for each position, up from the middle for the player
// who began and down for the other. Its last row has the marks, and a pointer at the position shown.
type graph struct {
	canvas.Area
	review *bot.Review
	side   engine.Side // of the player who began
}

// span returns the columns of a position, which it shares with others if the game is longer than the graph is wide.
func (g graph) span(step int) (x, width int) {
	steps := len(g.review.Chances)
	whole := min(g.Width, 4*steps)
	x = step * whole / steps
	return g.X + x, max(1, (step+1)*whole/steps-x)
}

// stepAt returns the position under a cell of the screen.
func (g graph) stepAt(x, y int) (int, bool) {
	for step := range g.review.Chances {
		if left, width := g.span(step); g.Contains(x, y) && x >= left && x < left+width {
			return step, true
		}
	}
	return 0, false
}

func (g graph) draw(c *canvas.Canvas, current int, marks [2]string) {
	if g.Height < 2 {
		return
	}
	half, last := (g.Height-1)/2, g.Y+g.Height-1
	// What is drawn first stays, so the position shown and the marked ones go before those that share their columns.
	x, width := g.span(current)
	c.Put(x+(width-1)/2, last, canvas.Bold, "↑")
	g.drawBar(c, current, canvas.Bold)
	for _, mark := range g.review.Marks {
		x, width := g.span(mark.Index + 1)
		c.Put(x+(width-1)/2, last, canvas.Warning, markSigns[mark.Kind][:1])
		g.drawBar(c, mark.Index+1, 0)
	}
	for step := range g.review.Chances {
		g.drawBar(c, step, 0)
	}
	c.Put(g.X-2, g.Y, board.SideInk(g.side)|canvas.Bold, marks[g.side])
	c.Put(g.X-2, g.Y+2*half-1, board.SideInk(g.side.Other())|canvas.Bold, marks[g.side.Other()])
}

func (g graph) drawBar(c *canvas.Canvas, step int, ink canvas.Ink) {
	half, lead := (g.Height-1)/2, 2*g.review.Chances[step]-1
	halves := int(math.Round(math.Abs(lead) * float64(2*half))) // of a row
	y, down, tip, side := g.Y+half-1, -1, "▄", g.side
	if lead < 0 {
		y, down, tip, side = g.Y+half, 1, "▀", g.side.Other()
	}
	if ink == 0 {
		ink = board.SideInk(side)
	}
	x, width := g.span(step)
	for column := x; column < x+width; column++ {
		if halves == 0 {
			c.Place(column, g.Y+half-1, max(canvas.Dim, ink&canvas.Bold), "_", 1)
		}
		for row := 0; 2*row < halves; row++ {
			block := "█"
			if 2*row+1 == halves && c.HalfBlocks() {
				block = tip
			}
			c.Place(column, y+down*row, ink, block, 1)
		}
	}
}
