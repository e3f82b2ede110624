package engine

import (
	"regexp"
	"strings"
)

var (
	// A word of a list of moves: a cell or a choice, a number with or without the sign of a move's number, or anything else.
	listWord   = regexp.MustCompile(`([a-z]\d+|swap|add)|#?(\d+)( ?[.):]+)?|[\pL\pN]+|[^\s,;:.|/>()\[\]{}"'!?→-]`)
	listCell   = regexp.MustCompile(`[a-z]\d`)
	listResult = regexp.MustCompile(`(?:^|\s)(?:1-0|0-1|1/2-1/2|½-½|\*)\s*$`)
	listMark   = regexp.MustCompile(`\b[xo] ([a-z]\d)`) // as the list beside a board has them
)

// PlayList is Play for one move in any notation, or a list as people paste them:
// "h8 i9", "h8i9", "1. h8 i9 2. j10", or on a 3x3 board "5 1 9".
func (t *Tree) PlayList(text string) error {
	if move, err := Standard.Parse(t.Variant, text); err == nil {
		return t.Play(move)
	}
	moves, err := parseList(t.Variant, text, t.Played())
	if err != nil {
		return err
	}
	return t.Play(moves...)
}

// parseList reads the moves that follow some others. It does not judge legality.
func parseList(v Variant, text string, played int) (moves []Move, err error) {
	text = listMark.ReplaceAllString(listResult.ReplaceAllString(strings.ToLower(Retype(text)), ""), "$1")
	hasCells := listCell.MatchString(text)
	for _, word := range listWord.FindAllStringSubmatch(text, -1) {
		next := played + len(moves) + 1
		if word[2] != "" && (hasCells || word[3] != "") {
			// Lists number each move or each pair. Any other number means that a move is missing or out of place.
			if n := number(word[2]); n != next && 2*n-1 != next && (2*n != next || !strings.Contains(word[3], "..")) {
				return nil, BadMove.Refuse("Move %d: the list numbers it %.20s. Check that no move is missing before it.", next, word[2])
			}
			continue
		}
		move, err := Notation{Cells: true, Fields: true}.Parse(v, word[0])
		if err != nil {
			return nil, numbered(next, err)
		}
		moves = append(moves, move)
	}
	return moves, nil
}
