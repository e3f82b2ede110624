package engine

import "slices"

// lineRule says what making a line does. It is all that tells the line games apart, besides size.
type lineRule int8

const (
	lineWins lineRule = iota
	lineLoses
	lineIgnored
)

type linePosition struct {
	grid
	rule lineRule
}

func (r lineRule) start(v Variant) Position { return &linePosition{grid: emptyGrid(v), rule: r} }

func (p *linePosition) Play(m Move) (Position, error) {
	if err := vacant(p, m); err != nil {
		return nil, err
	}
	next := &linePosition{grid: p.marked(m), rule: p.rule}
	line := linesThrough(p.variant, next.cells, m)
	switch {
	case line != nil && p.rule == lineWins:
		next.outcome = Outcome{Status: p.turn.Win(), Reason: LineMade, Line: line}
	case line != nil && p.rule == lineLoses:
		next.outcome = Outcome{Status: next.turn.Win(), Reason: LineMade, Line: line}
	case !slices.Contains(next.cells, Empty):
		next.outcome = Outcome{Status: Tie, Reason: BoardFull}
	}
	return next, nil
}
