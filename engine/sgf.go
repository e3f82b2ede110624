package engine

import (
	"fmt"
	"strconv"
	"strings"
)

// SGFInfo is what a record says of a game besides its moves. What is empty is left out.
type SGFInfo struct {
	Names  [2]string // by Side
	Result string    // in SGF's form, such as "B+R"
}

// choiceProperty holds one of swap2's choices, in a node of its own. SGF lets a program add properties, which others skip.
const choiceProperty = "SW"

var (
	sgfColours = [2]string{"B", "W"}
	sgfEscapes = strings.NewReplacer(`\`, `\\`, `]`, `\]`)
)

// SGFColour returns the letter that stands for a side.
func (s Side) SGFColour() string { return sgfColours[s] }

// SGF writes the tree, with all its variations. It refuses a game in which marks do more than make lines.
func (t *Tree) SGF(info SGFInfo) (string, error) {
	v := t.Variant
	if err := v.checkSGF(); err != nil {
		return "", err
	}
	size, rules := strconv.Itoa(v.Width), string(v.Game)
	if v.Width != v.Height {
		size += ":" + strconv.Itoa(v.Height)
	}
	if usual, _ := usualVariant(v.Width, v.Height); v == usual {
		rules = ""
	} else if v.Game == Custom {
		rules = fmt.Sprintf("%d in a row", v.Line)
	}
	var out strings.Builder
	out.WriteString("(;FF[4]GM[4]CA[UTF-8]")
	for _, property := range [][2]string{{"SZ", size}, {"RU", rules}, {"PB", info.Names[First]}, {"PW", info.Names[Second]}, {"RE", info.Result}} {
		if property[1] != "" {
			fmt.Fprintf(&out, "%s[%s]", property[0], sgfEscapes.Replace(property[1]))
		}
	}
	t.path[0].writeSGF(&out, v, First)
	return out.String() + ")", nil
}

func (v Variant) checkSGF() error {
	if v.Game == Vanish || v.Game == Ultimate {
		return BadOption.Refuse("SGF is for games of lines, and cannot hold %s.", v.Title())
	}
	return nil
}

// writeSGF writes what follows a branch.
func (b *branch) writeSGF(out *strings.Builder, v Variant, turn Side) {
	for _, next := range b.next {
		if len(b.next) > 1 {
			out.WriteByte('(')
		}
		if column, row := v.Place(next.move); next.move.IsChoice() {
			fmt.Fprintf(out, ";%s[%s]", choiceProperty, v.CellName(next.move))
			next.writeSGF(out, v, turn)
		} else {
			fmt.Fprintf(out, ";%s[%s%s]", turn.SGFColour(), ColumnName(column), ColumnName(row))
			next.writeSGF(out, v, turn.Other())
		}
		if len(b.next) > 1 {
			out.WriteByte(')')
		}
	}
}

// usualVariant returns the game that a record means if it gives only the board's size.
func usualVariant(width, height int) (Variant, error) {
	for _, v := range []Variant{Classic.Variant(), Gomoku.Variant()} {
		if v.Width == width && v.Height == height {
			return v, nil
		}
	}
	return NewCustom(width, height, 0)
}
