// Package board draws any position at any size, and aims at its squares by cursor, digit or click.
package board

import (
	"slices"

	"tictacssh/engine"
	"tictacssh/tui/canvas"
)

// NoSquare stands where there is no square to point out.
const NoSquare engine.Move = -1

// Board is a position and what to point out on it. Nothing is told by colour alone: the cursor has
// corners or brackets, the last move has a pointer or round brackets, and a winning line is in reverse or starred.
type Board struct {
	Cursor   engine.Move
	Last     engine.Move
	Better   engine.Move // an empty square to recommend
	Notes    []Note
	Aiming   bool // the viewer is to move
	Labelled bool // with coordinates even on 3x3, in place of the fields' digits

	position engine.Position
	look     look
	marks    [2]string
	picked   bool // a digit has chosen a part of the board, and the next chooses within it
}

// New returns a board with nothing pointed out. Call Show before anything else.
func New() Board { return Board{Cursor: NoSquare, Last: NoSquare, Better: NoSquare} }

// Show sets the position, the moves that led to it, and each side's letter. The cursor stays.
func (b *Board) Show(position engine.Position, moves []engine.Move, marks [2]string) {
	b.position, b.look, b.marks, b.Last = position, lookOf(position), marks, NoSquare
	for _, move := range slices.Backward(moves) {
		if !move.IsChoice() {
			b.Last = move
			break
		}
	}
}

// BeginTurn forgets a half-typed pair of digits, and puts the cursor of a viewer who is to move where the game lets it start.
func (b *Board) BeginTurn() {
	if b.picked = false; b.Aiming {
		b.Cursor = b.look.start(b.Cursor)
	}
}

// Step moves the cursor, within the board and within the part of it that is open to a viewer who is to move.
func (b *Board) Step(across, down int) {
	v := b.position.Variant()
	if column, row := v.Place(b.Cursor); v.Contains(column+across, row+down) {
		b.Cursor = v.Square(column+across, row+down)
	}
	if b.Aiming {
		b.Cursor = b.look.confine(b.Cursor)
	}
}

// TakesDigits reports whether the digits 1 to 9 name squares of this board.
func (b *Board) TakesDigits() bool {
	square, _ := b.look.digit(0, b)
	return square != NoSquare
}

// Digit takes a digit from 1 to 9. It returns the square to play, or false if the digit has at most moved the cursor.
func (b *Board) Digit(digit int) (square engine.Move, play bool) {
	square, play = b.look.digit(digit-1, b)
	if b.picked = !play && square != NoSquare; b.picked {
		b.Cursor = square
	}
	return square, play
}

// Advice is a few words on what a move at the cursor would lead to, or none.
func (b *Board) Advice() string { return b.look.advice(b.Cursor) }

// SideInk returns the colour of a side's marks.
func SideInk(side engine.Side) canvas.Ink { return canvas.FirstInk + canvas.Ink(side) }

// Fit lays the board out in a space, keeping the cursor or else the last move in sight.
func (b *Board) Fit(width, height int) Grid {
	v, around := b.position.Variant(), b.Cursor
	if around == NoSquare {
		around = max(b.Last, 0)
	}
	return fitGrid(v, b.Labelled || !v.HasFields(), b.look.scales(), width, height, around)
}

// Draw draws the board on a grid that Fit returned, wherever the caller has moved it.
func (b *Board) Draw(c *canvas.Canvas, g *Grid) {
	// The cursor goes first, so that it stays where cells share their brackets.
	for square, cell := range g.squares {
		if square == b.shownCursor() {
			drawCursor(c, cell)
		}
	}
	g.drawLabels(c, b.shownCursor())
	b.look.draw(c, *g, *b)
}

// shownCursor is the cursor, unless it only rests on the move that the viewer has just made.
func (b *Board) shownCursor() engine.Move {
	if !b.Aiming && b.Cursor == b.Last {
		return NoSquare
	}
	return b.Cursor
}
