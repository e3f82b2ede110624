package engine

import "slices"

// grid is the squares of a board and whose turn it is: what all positions share.
type grid struct {
	variant Variant
	cells   []Cell
	turn    Side
	outcome Outcome
}

func emptyGrid(v Variant) grid {
	return grid{variant: v, cells: make([]Cell, v.Squares()), outcome: Outcome{Status: Ongoing}}
}

// Variant implements Position.
func (g *grid) Variant() Variant { return g.variant }

// At implements Position.
func (g *grid) At(m Move) Cell { return g.cells[m] }

// Turn implements Position.
func (g *grid) Turn() Side { return g.turn }

// Outcome implements Position.
func (g *grid) Outcome() Outcome { return g.outcome }

// Legal implements Position, for games in which any empty square may be played.
func (g *grid) Legal() []Move {
	if g.outcome.Over() {
		return nil
	}
	moves := make([]Move, 0, len(g.cells))
	for square, cell := range g.cells {
		if cell == Empty {
			moves = append(moves, Move(square))
		}
	}
	return moves
}

// marked returns a copy in which the side to move has marked m and the turn has passed.
func (g *grid) marked(m Move) grid {
	next := *g
	next.cells = slices.Clone(g.cells)
	next.cells[m] = g.turn.Cell()
	next.turn = g.turn.Other()
	return next
}

var directions = [4]struct{ across, down int }{{1, 0}, {0, 1}, {1, 1}, {-1, 1}}

// linesThrough returns, in reading order, the squares of every line of v.Line equal marks through m.
// A longer line counts too, except in swap2.
func linesThrough(v Variant, cells []Cell, m Move) []Move {
	column, row := v.Place(m)
	reach := func(across, down int) int {
		steps := 0
		for c, r := column+across, row+down; v.Contains(c, r) && cells[v.Square(c, r)] == cells[m]; c, r = c+across, r+down {
			steps++
		}
		return steps
	}
	var squares []Move
	for _, d := range directions {
		back, forth := reach(-d.across, -d.down), reach(d.across, d.down)
		if length := back + 1 + forth; length < v.Line || length > v.Line && v.Game == Swap2 {
			continue
		}
		for step := -back; step <= forth; step++ {
			squares = append(squares, v.Square(column+step*d.across, row+step*d.down))
		}
	}
	slices.Sort(squares)
	return slices.Compact(squares)
}
