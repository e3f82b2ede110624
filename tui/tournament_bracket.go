package tui

import (
	"slices"

	"tictacssh/lobby/tournament"
	"tictacssh/lobby/wording"
	"tictacssh/tui/canvas"
)

// The width of a round's column, of which a name gets all but jointWidth.
const leastRoundWidth, jointWidth = 12, 7

// seedMark follows the points of whoever went on by their seed, and seedNote explains it.
const seedMark, seedNote = "*", "* level: the higher seed goes on"

// bracket draws a knockout as a tree, from the left.
type bracket struct {
	*canvas.Canvas
	view         tournament.View
	area         canvas.Area
	width, pitch int // of a column; rows for each place in the first one
	top          int // rows scrolled away
}

// drawBracket leaves out finished rounds for as long as the rest do not fit, and then those to come. It returns how many rows do not fit.
func drawBracket(c *canvas.Canvas, a canvas.Area, v tournament.View, scroll int) (hidden int) {
	if a.Height < 2 {
		return 0
	}
	full := a.Height
	if full > 2 && anyWonBySeed(v.Bracket) {
		a.Height-- // for the note
	}
	first, last := 0, len(v.Bracket)
	body, columns := a.Below(1), max(1, (a.Width+jointWidth-1)/leastRoundWidth)
	for first < last-1 && (2*len(v.Bracket[first]) > body.Height || last-first >= columns) &&
		!slices.ContainsFunc(v.Bracket[first], func(tie tournament.Tie) bool { return tie.Winner == 0 }) {
		first++
	}
	columns = min(columns, last-first+1)
	places := 2 * len(v.Bracket[first])
	b := bracket{Canvas: c, view: v, width: min(widestName(c, v)+jointWidth+a.Width/10, (a.Width+jointWidth-1)/columns)}
	b.pitch = max(1, min(4, (body.Height+1)/places))
	height := (places-1)*b.pitch + 1
	b.area, hidden = body.Centred(body.Width, height), max(0, height-body.Height)
	b.area.Y, b.top = min(b.area.Y, body.Y+2), min(scroll, hidden)
	for column := range columns {
		x, round := a.X+column*b.width, first+column
		if round == last {
			c.Put(x, a.Y, canvas.Dim, c.Fit("Winner", a.X+a.Width-x))
			b.drawWinner(x, b.row(column, 0), v.Bracket[last-1][0].Winner)
			continue
		}
		heading, width := wording.Round(v.Page, round), min(b.width-1, a.X+a.Width-x)
		if len(heading) > width {
			heading = wording.LastOf(v.Page, round)
		}
		c.Put(x, a.Y, canvas.Dim, c.Fit(heading, width))
		for i, tie := range v.Bracket[round] {
			b.drawTie(x, tie, [2]int{b.row(column, 2*i), b.row(column, 2*i+1)}, b.row(column+1, i))
		}
	}
	if a.Height < full && anyWonBySeed(v.Bracket[first:min(last, first+columns)]) {
		c.Put(a.X, min(b.area.Y+height+1, a.Y+a.Height), canvas.Dim, c.Fit(seedNote, a.Width))
	}
	return hidden
}

func anyWonBySeed(rounds [][]tournament.Tie) bool {
	return slices.ContainsFunc(rounds, func(ties []tournament.Tie) bool { return slices.ContainsFunc(ties, tournament.Tie.WonBySeed) })
}

// row returns the row of a place in a column: midway between the two that it comes from.
func (b *bracket) row(column, place int) int {
	span := b.pitch << column
	return b.area.Y - b.top + place*span + (span-b.pitch)/2
}

func (b *bracket) put(x, y int, ink canvas.Ink, text string) int {
	if !b.area.Contains(x, y) {
		return x
	}
	return b.Put(x, y, ink, b.Fit(text, b.area.X+b.area.Width-x))
}

func (b *bracket) drawTie(x int, tie tournament.Tie, rows [2]int, onward int) {
	live := len(tie.Games) > 0 && tie.Games[len(tie.Games)-1].Outcome == tournament.Playing
	joint, lines := x+b.width-3, canvas.Dim
	if live {
		lines = canvas.Warning
	}
	for side, id := range tie.Players {
		y, end, scoreX := rows[side], x, joint
		if !b.area.Contains(x, y) {
			continue
		}
		ink := b.inkOf(tie, id)
		if len(tie.Games) > 0 && joint <= b.area.X+b.area.Width {
			scoreX = b.Right(joint, y, ink, " "+halves(tie.Points[side])+either(tie.WonBySeed() && id == tie.Winner, seedMark, " "))
		}
		if id != 0 {
			end = b.put(x, y, ink, b.Fit(b.view.People[id].Name, min(scoreX, joint-1)-x)) + 1
		} else if tie.Bye {
			end = b.put(x, y, canvas.Dim, "bye") + 1
		}
		b.Line(end, min(scoreX, b.area.X+b.area.Width), y, lines)
	}
	for y := max(rows[0], b.area.Y); y <= min(rows[1], b.area.Y+b.area.Height); y++ {
		piece := "│"
		switch y {
		case rows[0]:
			piece = either(y == onward, "┬─", "┐")
		case rows[1]:
			piece = "┘"
		case onward:
			piece = "├─"
		}
		b.put(joint, y, lines, piece)
	}
}

// halves writes points in at most two columns.
func halves(points float64) string {
	whole := float64(int(points))
	if points == whole {
		return wording.Points(points)
	}
	return either(whole > 0, wording.Points(whole), "") + "½"
}

func (b *bracket) inkOf(tie tournament.Tie, id tournament.ID) canvas.Ink {
	switch {
	case id == b.view.You:
		return urgentInk
	case tie.Winner == id:
		return canvas.Bold
	case tie.Winner != 0:
		return canvas.Dim
	}
	return canvas.Normal
}

func (b *bracket) drawWinner(x, y int, id tournament.ID) {
	if id == 0 {
		b.put(x, y, canvas.Dim, "?")
	} else {
		b.put(x, y, medals[1]|canvas.Bold|canvas.Reverse, b.view.People[id].Name)
	}
}
