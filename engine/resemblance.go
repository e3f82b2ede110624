package engine

// What two positions must have in common to resemble each other in spite of a disguise.
const (
	shapeMarks = 4 // from so many marks on, a shape is the same anywhere on a large board and in either colour
	nearMarks  = 8 // from so many shared marks on, a quarter of the position may differ
)

// Resembles reports whether studying a position would help in a game that stands at another: if either one holds all
// the marks of the other, or it holds most of the game's. The order of the moves does not matter, nor does turning or
// mirroring the board. Where the same line wins, neither do the game's name and the board's size.
// An empty board resembles only an empty board, and in vanish any position may follow any other.
func Resembles(studied, game Position) bool {
	a, b := studied.Variant(), game.Variant()
	if a.family() != b.family() {
		return false
	}
	ours, theirs := marksOf(studied), marksOf(game)
	fewest := min(len(ours), len(theirs))
	if fewest == 0 || a.Game == Vanish {
		return a.Game == Vanish || len(ours) == len(theirs)
	}
	slides := a.Line >= 5 && fewest >= shapeMarks
	for symmetry := range Symmetries {
		// How many marks each shift lays on one of the game's, of the same colour and of the other.
		var shared [2][2 * MaxSide][2 * MaxSide]int16
		for _, our := range ours {
			column, row := a.Turned(our.column, our.row, symmetry)
			for _, their := range theirs {
				across, down, recoloured := their.column-column, their.row-row, our.side^their.side
				if !slides && (across != 0 || down != 0 || recoloured != 0) {
					continue
				}
				count := &shared[recoloured][MaxSide+across][MaxSide+down]
				if *count++; int(*count) >= min(fewest, max(nearMarks, len(theirs)*3/4)) {
					return true
				}
			}
		}
	}
	return false
}

// family is the same for variants in which the same tactics work.
func (v Variant) family() Variant {
	switch v.Game {
	case Classic, Gomoku, Swap2, Custom:
		return Variant{Line: v.Line}
	}
	return v
}

type placedMark struct {
	column, row int
	side        Side
}

func marksOf(p Position) (marks []placedMark) {
	v := p.Variant()
	for square := range Move(v.Squares()) {
		if side, marked := p.At(square).Owner(); marked {
			column, row := v.Place(square)
			marks = append(marks, placedMark{column, row, side})
		}
	}
	return marks
}

// Symmetries is how many ways there are to turn and mirror a board.
const Symmetries = 8

// Turned returns where a place goes under one of the symmetries, counted from 0.
func (v Variant) Turned(column, row, symmetry int) (int, int) {
	if symmetry&1 != 0 {
		column = v.Width - 1 - column
	}
	if symmetry&2 != 0 {
		row = v.Height - 1 - row
	}
	if symmetry&4 != 0 {
		return row, column
	}
	return column, row
}
