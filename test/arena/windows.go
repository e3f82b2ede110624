package main

import (
	"slices"

	"tictacssh/engine"
	"tictacssh/engine/bot/search"
)

// windows is a board of a line game that counts the marks in every run of squares that could
// become a line. It shares nothing with the computer's board, so it can check it.
type windows struct {
	variant engine.Variant
	cells   []engine.Cell
	key     uint64          // a hash of the cells
	squares [][]engine.Move // by window
	through [][]int         // the windows of each square
	marks   [][2]int        // by window and side
	// live counts, by side and by how many marks they lack, the windows that the other side has not spoiled.
	live [2][engine.MaxSide + 1]int
}

func newWindows(p engine.Position) *windows {
	v := p.Variant()
	w := &windows{variant: v, cells: make([]engine.Cell, v.Squares()), through: make([][]int, v.Squares())}
	for start := range engine.Move(v.Squares()) {
		column, row := v.Place(start)
		for _, d := range [][2]int{{1, 0}, {0, 1}, {1, 1}, {-1, 1}} {
			if !v.Contains(column+d[0]*(v.Line-1), row+d[1]*(v.Line-1)) {
				continue
			}
			var squares []engine.Move
			for step := range v.Line {
				square := v.Square(column+d[0]*step, row+d[1]*step)
				squares, w.through[square] = append(squares, square), append(w.through[square], len(w.squares))
			}
			w.squares, w.marks = append(w.squares, squares), append(w.marks, [2]int{})
		}
	}
	w.live[0][v.Line], w.live[1][v.Line] = len(w.squares), len(w.squares)
	for square := range engine.Move(v.Squares()) {
		if side, marked := p.At(square).Owner(); marked {
			w.put(square, side)
		}
	}
	return w
}

func (w *windows) put(square engine.Move, side engine.Side)  { w.change(square, side, 1) }
func (w *windows) take(square engine.Move, side engine.Side) { w.change(square, side, -1) }

func (w *windows) change(square engine.Move, side engine.Side, by int) {
	w.cells[square] += side.Cell() * engine.Cell(by)
	w.key ^= search.Mix(2*uint64(square) + uint64(side))
	for _, window := range w.through[square] {
		w.count(window, -1)
		w.marks[window][side] += by
		w.count(window, 1)
	}
}

func (w *windows) count(window, by int) {
	for side, marks := range w.marks[window] {
		if w.marks[window][1-side] == 0 {
			w.live[side][w.variant.Line-marks] += by
		}
	}
}

// gaps returns the empty squares of a side's live windows that lack no more than some marks.
func (w *windows) gaps(side engine.Side, lacking int) (gaps []engine.Move) {
	if slices.Max(w.live[side][:lacking+1]) == 0 {
		return nil
	}
	for window, marks := range w.marks {
		if marks[side] < w.variant.Line-lacking || marks[side.Other()] > 0 {
			continue
		}
		for _, square := range w.squares[window] {
			if w.cells[square] == engine.Empty && !slices.Contains(gaps, square) {
				gaps = append(gaps, square)
			}
		}
	}
	return gaps
}
