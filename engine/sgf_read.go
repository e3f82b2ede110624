package engine

import (
	"cmp"
	"io"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

var (
	sgfStart = regexp.MustCompile(`^\s*\(\s*(;|$)`)
	sgfPoint = regexp.MustCompile(`^([a-z])([a-z])$`)
	sgfLine  = regexp.MustCompile(`^(\d+) in a row$`)
	// What programs write for a move that marks nothing.
	sgfPasses = []string{"", "tt", "pass", "resign"}
)

// IsSGF reports whether some text starts as an SGF record does.
func IsSGF(text string) bool { return sgfStart.MatchString(text) }

// sgfReader builds a tree from a record. It reads on after a refusal, so that the input is left at the record's end.
type sgfReader struct {
	*sgfScanner
	tree    *Tree
	refusal error
}

// ReadSGF reads the first game of a record, with its variations, and leaves it at the end of its main line.
// The record says which game it is, unless v is set. It waits for no input beyond the game's last bracket.
func ReadSGF(in io.Reader, v Variant) (*Tree, error) {
	r := &sgfReader{sgfScanner: newSGFScanner(in)}
	r.start()
	root, after := r.node()
	if v, r.refusal = root.variant(v); r.refusal != nil {
		v = Gomoku.Variant()
	}
	r.tree = NewTree(v)
	r.sequence(r.play(v.Start(), root), after, 1)
	if err := cmp.Or(r.err, r.refusal); err != nil {
		return nil, err
	}
	for r.tree.Seek(0); len(r.tree.here().next) > 0; {
		r.tree.enter(r.tree.here().next[0].move)
	}
	return r.tree, nil
}

// sequence reads nodes and variations, from a token up to their closing bracket.
func (r *sgfReader) sequence(position Position, token byte, depth int) {
	if depth > MaxSGFDepth {
		r.fail(TooLong.Refuse("An SGF record can have variations at most %d deep.", MaxSGFDepth))
	}
	for r.err == nil && token != ')' {
		switch played := r.tree.Played(); token {
		case ';':
			var node sgfNode
			node, token = r.node()
			position = r.play(position, node)
		case '(':
			r.sequence(position, r.token(), depth+1)
			r.tree.Seek(played)
			token = r.token()
		default:
			r.fail(BadMove.Refuse("The SGF record has a stray %q after move %d.", token, played))
		}
	}
}

// play makes a node's moves, and returns the position after them.
func (r *sgfReader) play(position Position, node sgfNode) Position {
	if r.refusal != nil {
		return position
	}
	moves, err := node.moves(position)
	for _, move := range moves {
		next, refused := position.Play(move)
		if refused != nil {
			err = refused
			break
		}
		if r.tree.enter(move); r.tree.moves > MaxTreeMoves {
			r.refusal = errTreeFull
		}
		position = next
	}
	if err != nil {
		r.refusal = numbered(r.tree.Played()+1, err)
	}
	return position
}

// moves returns a node's stones in the order of play, up to the first that it must refuse.
func (n sgfNode) moves(p Position) (moves []Move, err error) {
	v, turn := p.Variant(), p.Turn()
	if n["AE"] != nil {
		return nil, BadMove.Refuse("The record takes stones off the board, which no game does.")
	}
	for _, name := range n[choiceProperty] {
		if move, err := (Notation{}).Parse(v, name); err == nil {
			moves = append(moves, move)
		}
	}
	// Stones that are set up count as moves, if they could have been played in turn.
	var points [2][]string
	for side, colour := range sgfColours {
		points[side] = slices.DeleteFunc(slices.Concat(expand(n["A"+colour]), n[colour]), func(point string) bool {
			return slices.Contains(sgfPasses, strings.ToLower(point))
		})
	}
	for ; len(points[turn]) > 0; points[turn], turn = points[turn][1:], turn.Other() {
		letters := sgfPoint.FindStringSubmatch(strings.ToLower(points[turn][0]))
		if letters == nil {
			return moves, BadMove.Refuse("%.20q is not a point, which is two letters such as hh.", points[turn][0])
		}
		column, row := int(letters[1][0]-'a'), int(letters[2][0]-'a')
		if !v.Contains(column, row) {
			return moves, v.offBoard()
		}
		moves = append(moves, v.Square(column, row))
	}
	if len(points[turn.Other()]) > 0 {
		return moves, BadMove.Refuse("The record has %s play out of turn. Black starts, and nobody passes.", [2]string{"Black", "White"}[turn.Other()])
	}
	return moves, nil
}

// expand lists the points of rectangles such as "aa:cc". It stops at more than any board holds.
func expand(values []string) (points []string) {
	for _, value := range values {
		from, to, _ := strings.Cut(value, ":")
		if len(points) > MaxSide*MaxSide {
			break
		} else if !sgfPoint.MatchString(from) || !sgfPoint.MatchString(to) || to[0] < from[0] || to[1] < from[1] {
			points = append(points, value)
			continue
		}
		for row := from[1]; row <= to[1]; row++ {
			for column := from[0]; column <= to[0]; column++ {
				points = append(points, string([]byte{column, row}))
			}
		}
	}
	return points
}

func (n sgfNode) first(name string) string { return cmp.Or(n[name]...) }

// variant returns the game of a root node. One that is asked for must have the record's size.
func (n sgfNode) variant(asked Variant) (Variant, error) {
	sized, err := ParseCustom(strings.Replace(cmp.Or(n.first("SZ"), "15"), ":", "x", 1), 0)
	game, rules := cmp.Or(n.first("GM"), "4"), strings.ToLower(n.first("RU"))
	width, height := sized.Width, sized.Height
	switch named, _ := ParseVariant(rules); {
	case err != nil:
		return Variant{}, err
	case asked != Variant{} && n["SZ"] != nil && (asked.Width != width || asked.Height != height):
		return Variant{}, BadOption.Refuse("The record's board is %dx%d, and so not that of %s.", width, height, asked.Title())
	case asked != Variant{}:
		return asked, asked.checkSGF()
	case game != "4":
		return Variant{}, BadOption.Refuse("The record says GM[%.9s], and five in a row is GM[4]. To read it all the same, name its game with --game or --size.", game)
	case named.Width == width && named.Height == height:
		return named, named.checkSGF()
	}
	if line := sgfLine.FindStringSubmatch(rules); line != nil {
		length, _ := strconv.Atoi(line[1])
		return NewCustom(width, height, length)
	}
	return usualVariant(width, height)
}
