package engine

import "slices"

// swap2Position is gomoku with the opening of tournaments, in which exactly five wins.
type swap2Position struct {
	grid
	stones  int
	added   bool // the responder chose to place two more stones
	settled bool // the colours have been chosen
	opener  Side
}

func startSwap2(v Variant) Position { return &swap2Position{grid: emptyGrid(v)} }

// Opener implements Opening.
func (p *swap2Position) Opener() (side Side, acts bool) {
	if p.settled {
		return p.opener, p.opener == p.turn
	}
	return p.opener, p.stones < 3 || p.stones == 5
}

func (p *swap2Position) choices() []Move {
	switch {
	case p.settled:
	case p.stones == 3 && !p.added:
		return []Move{Swap, Add}
	case p.stones == 5:
		return []Move{Swap}
	}
	return nil
}

func (p *swap2Position) Legal() []Move { return append(p.grid.Legal(), p.choices()...) }

func (p *swap2Position) Play(m Move) (Position, error) {
	next, choices := *p, p.choices()
	switch {
	case m == Add && slices.Contains(choices, m):
		next.added = true
		return &next, nil
	case m == Swap && slices.Contains(choices, m):
		next.settled, next.opener = true, p.opener.Other()
		return &next, nil
	}
	if err := vacant(p, m); err != nil {
		return nil, err
	}
	next.grid, next.stones, next.settled = p.marked(m), p.stones+1, p.settled || choices != nil
	if !next.settled && next.stones == 5 {
		next.opener = Second // whoever chooses has the colour of the next stone, unless they swap
	}
	if line := linesThrough(p.variant, next.cells, m); line != nil {
		next.outcome = Outcome{Status: p.turn.Win(), Reason: LineMade, Line: line}
	} else if next.stones == len(next.cells) {
		next.outcome = Outcome{Status: Tie, Reason: BoardFull}
	}
	return &next, nil
}
