package tui

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"

	"charm.land/bubbles/v2/key"

	"tictacssh/engine"
	"tictacssh/engine/bot"
	"tictacssh/lobby/wording"
	"tictacssh/tui/board"
	"tictacssh/tui/canvas"
)

// listedLines is how many of the computer's lines are listed. In a solved game the board shows the rest.
const listedLines = 3

func (a *analysisScreen) layOut(e *env) *layout {
	return layOut(&a.board, e.space, extras{moves: true})
}

func (a *analysisScreen) draw(e *env, c *canvas.Canvas) footer {
	tree, position, l, b := a.tree, a.tree.Position(), a.layOut(e), a.board
	line := tree.Line()
	b.Notes = a.notes(position)
	status := message{fmt.Sprintf("Move %d of %d: %s", tree.Played(), len(line), wording.ToMove(position)), canvas.Bold}
	l.draw(c, &b, tree.Variant.Title(), "analysis", status, a.cards(position))
	wanted := footer{keys: []key.Help{
		{Key: keyStepBack.name() + keyStepOn.name(), Desc: "step"}, keyHelp.Help(), keyPlayOn.as("play on"),
		keyChoose.as("move"), keyBest.Help(), keyVariation.Help(), keyBack.Help(),
	}}
	var wait message
	if a.refusal != nil {
		wait = message{a.refusal.Error(), canvas.Warning}
	} else if a.lines == nil && !position.Outcome().Over() {
		wait = message{"Thinking…", canvas.Dim}
	}
	listed := a.lines[:min(len(a.lines), listedLines)]
	if l.log.Width == 0 {
		wanted.message = cmp.Or(wait, message{briefLines(position, listed), canvas.Normal})
		return wanted
	}
	// The lines keep their rows while the computer thinks, so that nothing under them moves.
	rowsEach := min(3, max(1, l.log.Height/8))
	rest := l.log.Below(listedLines*rowsEach + 1)
	if below := c.Paragraph(l.log, wait.ink, wait.text); below.Y > rest.Y {
		rest = below
	}
	for i, line := range listed {
		drawLine(c, l.log.Below(i*rowsEach).Top(rowsEach), position, line, i)
	}
	if text := wording.Variations(tree); len(tree.Alternatives()) > 1 || len(tree.Continuations()) > 1 {
		rest = c.Paragraph(rest, canvas.Accent, text)
	}
	list := moveList{variant: tree.Variant, moves: line, marks: wording.AnalysisMarks, current: tree.Played()}
	if l.moves.Height == 0 {
		l.moves = rest
	}
	list.draw(c, l.moves, tree.Played())
	return wanted
}

func (a *analysisScreen) cards(position engine.Position) *[2]card {
	var cards [2]card
	for side, name := range [2]string{"First", "Second"} {
		side := engine.Side(side)
		cards[side] = card{side: side, mark: wording.AnalysisMarks[side], name: name, onMove: position.Turn() == side && !position.Outcome().Over()}
		if a.lines != nil {
			// Whoever swaps gets those chances with the other colour.
			chances := a.lines[0].Chances
			if (side == position.Turn()) == (a.lines[0].Moves[0] == engine.Swap) {
				chances = 1 - chances
			}
			cards[side].clock = wording.Percent(chances)
		}
	}
	return &cards
}

// notes puts each line's worth on its square: in full, in three characters, or as its rank or the initial of its result.
func (a *analysisScreen) notes(position engine.Position) (notes []board.Note) {
	for i, line := range a.lines {
		forms := []string{wording.Worth(position, line), strconv.Itoa(i + 1)}
		if result := wording.Proved(line.Worth); result != "" {
			initial := strings.ToUpper(result[:1])
			forms = []string{forms[0], result, initial}
			if distance := wording.Distance(position, line); distance > 0 {
				forms[1] = initial + strconv.Itoa(distance)
			}
		}
		notes = append(notes, board.Note{Square: line.Moves[0], Ink: lineInk(line, i), Forms: forms})
	}
	return notes
}

func lineInk(line bot.Line, place int) canvas.Ink {
	ink := canvas.Accent
	if line.Lost() {
		ink = canvas.Warning
	} else if line.Proved && !line.Won() {
		ink = canvas.Normal
	}
	if place == 0 {
		ink |= canvas.Reverse
	}
	return ink | canvas.Bold
}

// drawLine writes a line's rank, move and worth, and then as much of its sequel as fits.
func drawLine(c *canvas.Canvas, a canvas.Area, position engine.Position, line bot.Line, place int) {
	if a.Height == 0 {
		return
	}
	v := position.Variant()
	c.Put(a.X, a.Y, canvas.Dim, strconv.Itoa(place+1))
	c.Put(a.X+2, a.Y, canvas.Bold, v.CellName(line.Moves[0]))
	x := c.Put(a.X+7, a.Y, lineInk(line, place), wording.Worth(position, line)) + 1
	if sequel := wording.Moves(v, line.Moves[1:]); a.Height == 1 {
		c.Put(x, a.Y, canvas.Dim, c.Fit(sequel, a.X+a.Width-x))
	} else {
		c.Paragraph(canvas.Rect(a.X+2, a.Y+1, a.Width-2, a.Height-1), canvas.Dim, sequel)
	}
}

// briefLines fits one row of a narrow window, unless all are long.
func briefLines(position engine.Position, lines []bot.Line) string {
	var parts []string
	for _, line := range lines {
		parts = append(parts, position.Variant().CellName(line.Moves[0])+" "+wording.Worth(position, line))
	}
	return strings.Join(parts, ", ")
}
