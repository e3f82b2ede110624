package engine

import (
	"errors"
	"fmt"
	"slices"
)

// MaxTreeMoves is the most moves in a Tree, with all its variations.
const MaxTreeMoves = 2000

// Tree is a game with variations, and a place in it. Unlike a Position it changes, and is for one goroutine.
type Tree struct {
	Variant Variant
	path    []*branch // from the start to the present place
	moves   int
}

// branch is a move, and the moves that have been tried after it. The first of those is the main line.
type branch struct {
	move   Move
	next   []*branch
	chosen int // the one that Seek follows
}

// NewTree returns an empty board.
func NewTree(v Variant) *Tree { return &Tree{Variant: v, path: []*branch{{}}} }

func (t *Tree) here() *branch { return t.path[len(t.path)-1] }

// Played returns the number of moves up to the present place.
func (t *Tree) Played() int { return len(t.path) - 1 }

// Moves returns the moves up to the present place.
func (t *Tree) Moves() []Move { return movesOf(t.path[1:]) }

// Line returns Moves, and those that Seek would follow from there.
func (t *Tree) Line() []Move {
	moves := t.Moves()
	for b := t.here(); len(b.next) > 0; {
		b = b.next[b.chosen]
		moves = append(moves, b.move)
	}
	return moves
}

// Continuations returns the moves that have been tried from the present place.
func (t *Tree) Continuations() []Move { return movesOf(t.here().next) }

// Alternatives returns the last move and the others that have been tried in its place.
func (t *Tree) Alternatives() []Move {
	if t.Played() == 0 {
		return nil
	}
	return movesOf(t.path[t.Played()-1].next)
}

func movesOf(branches []*branch) []Move {
	moves := make([]Move, len(branches))
	for i, b := range branches {
		moves[i] = b.move
	}
	return moves
}

// Position returns the board at the present place.
func (t *Tree) Position() Position {
	position, _ := t.Variant.Replay(t.Moves()) // Play has checked them
	return position
}

// Play makes moves from the present place, as a new variation where they differ from what is there.
// If it refuses one, it names it by its number and makes none.
func (t *Tree) Play(moves ...Move) error {
	position, fresh, known := t.Position(), 0, t.here()
	for i, move := range moves {
		var err error
		if position, err = position.Play(move); err != nil {
			return numbered(t.Played()+i+1, err)
		}
		if known = known.follow(move); known == nil {
			fresh++
		}
	}
	if t.moves+fresh > MaxTreeMoves {
		return errTreeFull
	}
	for _, move := range moves {
		t.enter(move)
	}
	return nil
}

var errTreeFull = TooLong.Refuse("A game can have at most %d moves, with all its variations.", MaxTreeMoves)

// follow returns the branch of a move, or nil. A nil branch has none.
func (b *branch) follow(move Move) *branch {
	if b != nil {
		for _, next := range b.next {
			if next.move == move {
				return next
			}
		}
	}
	return nil
}

// enter makes a legal move.
func (t *Tree) enter(move Move) {
	here := t.here()
	next := here.follow(move)
	if next == nil {
		next = &branch{move: move}
		here.next, t.moves = append(here.next, next), t.moves+1
	}
	here.chosen, t.path = slices.Index(here.next, next), append(t.path, next)
}

// numbered puts the number of a move before its refusal.
func numbered(number int, err error) error {
	refusal, _ := errors.AsType[Refusal](err)
	return Refusal{refusal.Code, fmt.Sprintf("Move %d: %s", number, refusal.Message)}
}

// Seek goes back or on to where some moves have been played, or as near as the line allows.
func (t *Tree) Seek(played int) {
	t.path = t.path[:1+min(max(0, played), t.Played())]
	for b := t.here(); t.Played() < played && len(b.next) > 0; b = t.here() {
		t.path = append(t.path, b.next[b.chosen])
	}
}

// Switch goes to the next variation of the latest move that has several, and reports whether there was one.
func (t *Tree) Switch() bool {
	for played, b := range slices.Backward(t.path[:t.Played()]) {
		if len(b.next) > 1 {
			t.Seek(played)
			t.enter(b.next[(b.chosen+1)%len(b.next)].move)
			return true
		}
	}
	return false
}

// Delete takes the last move out of the tree, with all that follows it.
func (t *Tree) Delete() {
	if gone := t.here(); t.Played() > 0 {
		t.Seek(t.Played() - 1)
		here := t.here()
		here.next, here.chosen, t.moves = slices.Delete(here.next, here.chosen, here.chosen+1), 0, t.moves-gone.size()
	}
}

func (b *branch) size() int {
	size := 1
	for _, next := range b.next {
		size += next.size()
	}
	return size
}
