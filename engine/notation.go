package engine

import (
	"regexp"
	"strconv"
	"strings"
	"unicode"
)

// Notation is a set of ways to write a move. Case, spaces, brackets and quotes never
// matter, nor does anything that Retype undoes.
type Notation struct {
	Cells  bool // "b2": a column letter and a row number, with a1 at the top left
	Pairs  bool // "2 3" or "2,3": a row and a column
	Fields bool // "5": a square in reading order from 1, on a 3x3 board only
	Origin int  // what Pairs count from
}

// Standard is the notation of every interface but the classic consoles.
var Standard = Notation{Cells: true, Pairs: true, Fields: true, Origin: 1}

var (
	cellForm  = regexp.MustCompile(`^([a-z]) ?[,;]? ?(\d+)[ ,;]*$`)
	pairForm  = regexp.MustCompile(`^(-?\d+)(?: ?[,;] ?| )(-?\d+)[ ,;]*$`)
	fieldForm = regexp.MustCompile(`^-?\d+$`) // "2," is half a pair, not a field
)

// filler reports whether r can only separate the parts of a move.
func filler(r rune) bool { return unicode.IsSpace(r) || strings.ContainsRune("()[]{}\"'", r) }

// Parse reads a move on v's board. It refuses with BadMove or OffBoard, and does not judge legality.
func (n Notation) Parse(v Variant, text string) (Move, error) {
	typed := strings.ToLower(strings.Join(strings.FieldsFunc(Retype(text), filler), " "))
	fields := n.Fields && v.HasFields()
	for choice, name := range choiceNames {
		if v.Game == Swap2 && typed == name {
			return choice, nil
		}
	}
	column, row := 0, 0
	if cell := cellForm.FindStringSubmatch(typed); n.Cells && cell != nil {
		column, row = int(cell[1][0]-'a'), number(cell[2])-1
	} else if pair := pairForm.FindStringSubmatch(typed); n.Pairs && pair != nil {
		row, column = number(pair[1])-n.Origin, number(pair[2])-n.Origin
	} else if fields && fieldForm.MatchString(typed) {
		field := number(typed)
		if field < 1 || field > v.Squares() {
			return 0, OffBoard.Refuse("Fields run from 1 to %d. Put a space between a row and a column.", v.Squares())
		}
		return Move(field - 1), nil
	} else {
		return 0, BadMove.Refuse("%.20q is not a move. Type %s.", strings.TrimSpace(text), n.Describe(v))
	}
	if !v.Contains(column, row) {
		return 0, v.offBoard()
	}
	return v.Square(column, row), nil
}

// Describe says how to write a move on v's board, to follow the word "type".
func (n Notation) Describe(v Variant) string {
	var forms []string
	if n.Cells {
		forms = append(forms, "a cell such as "+v.CellName(v.Centre()))
	}
	if n.Pairs {
		forms = append(forms, "a row and a column such as "+strconv.Itoa(n.Origin+1)+" "+strconv.Itoa(n.Origin+2))
	}
	if n.Fields && v.HasFields() {
		forms = append(forms, "a field from 1 to 9")
	}
	return strings.Join(forms, ", or ")
}

// HasFields reports whether one digit can name each square.
func (v Variant) HasFields() bool { return v.Width == 3 && v.Height == 3 }

// Centre returns the middle square.
func (v Variant) Centre() Move { return v.Square(v.Width/2, v.Height/2) }

// ColumnName returns the letter of a column counted from 0.
func ColumnName(column int) string { return "abcdefghijklmnopqrstuvwxyz"[column : column+1] }

// CellName writes a square as a cell, such as "b2", and a choice as its word.
func (v Variant) CellName(m Move) string {
	if m.IsChoice() {
		return choiceNames[m]
	}
	column, row := v.Place(m)
	return ColumnName(column) + strconv.Itoa(row+1)
}

// CellNames writes each square as a cell. The result is never nil.
func (v Variant) CellNames(moves []Move) []string {
	names := make([]string, len(moves))
	for i, move := range moves {
		names[i] = v.CellName(move)
	}
	return names
}

func (v Variant) offBoard() error {
	return OffBoard.Refuse("That is not on the board, which runs from a1 to %s.", v.CellName(Move(v.Squares()-1)))
}
