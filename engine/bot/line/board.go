// Package line searches gomoku and custom boards: any game that the first line of some length wins.
package line

import (
	"math/bits"
	"slices"

	"tictacssh/engine"
	"tictacssh/engine/bot/search"
)

// passKey tells apart a position in which the turn is not the one that its marks imply.
const passKey = 0x5555555555555555

// view is the board as one side sees it.
type view struct {
	own, blocked [4][2 * engine.MaxSide]uint64 // by direction and track
	patterns     [squares]pattern              // a marked square keeps the one that it had
	summary
}

// summary sums up the empty squares for one side.
type summary struct {
	having [threats]set
	count  [threats]int16
	worth  int
}

// change is a pattern that a move replaced.
type change struct {
	where *pattern
	was   pattern
}

// frame is what undo needs of a move.
type frame struct {
	summaries [2]summary
	changes   int // how many came before
}

// board is a position with the pattern of every empty square, which play and undo keep up to date.
type board struct {
	variant engine.Variant
	views   [2]view
	turn    engine.Side
	empties int
	key     uint64
	shapes  *[1 << 18]shape
	ratings *[1 << 16]rating
	frames  []frame // one for each move played
	changes []change
}

func newBoard(p engine.Position) *board {
	v := p.Variant()
	b := &board{variant: v, turn: p.Turn(), shapes: shapeTable(), ratings: ratingTable()}
	b.key = search.Mix(uint64(v.Width<<24|v.Height<<16|v.Line<<8) << 16)
	for side := range b.views {
		for direction := range steps {
			for track := range b.views[side].blocked[direction] {
				b.views[side].blocked[direction][track] = ^uint64(0)
			}
		}
	}
	var empty []int
	for move := range engine.Move(v.Squares()) {
		square := b.square(move)
		for direction := range steps {
			track, bit := locate(square, direction)
			b.views[0].blocked[direction][track] ^= 1 << bit
			b.views[1].blocked[direction][track] ^= 1 << bit
		}
		if side, marked := p.At(move).Owner(); marked {
			b.flip(square, side)
		} else {
			empty = append(empty, square)
		}
	}
	for _, square := range empty {
		for side := range b.views {
			view := &b.views[side]
			for direction := range steps {
				track, bit := locate(square, direction)
				view.patterns[square] |= b.shapeAt(view.own[direction][track], view.blocked[direction][track], bit) << (4 * direction)
			}
		}
		b.tally(square, 1)
	}
	return b
}

func (b *board) square(m engine.Move) int {
	column, row := b.variant.Place(m)
	return row*stride + column
}

func (b *board) move(square int) engine.Move { return b.variant.Square(square%stride, square/stride) }

func (b *board) mover() *view    { return &b.views[b.turn&1] }
func (b *board) opponent() *view { return &b.views[b.turn&1^1] }

func (b *board) rating(v *view, square int) rating { return b.ratings[v.patterns[square]] }

func (b *board) play(square int) {
	b.frames = slices.Grow(b.frames, 1)[:len(b.frames)+1]
	top := &b.frames[len(b.frames)-1]
	top.summaries[0] = b.views[0].summary
	top.summaries[1] = b.views[1].summary
	top.changes = len(b.changes)
	b.tally(square, -1)
	b.flip(square, b.turn)
	b.reshape(b.mover(), square)
	b.reshape(b.opponent(), square)
	b.turn ^= 1
}

// pass hands over the turn, or takes that back.
func (b *board) pass() {
	b.turn ^= 1
	b.key ^= passKey
}

// undo takes back the last move.
func (b *board) undo(square int) {
	b.turn ^= 1
	b.flip(square, b.turn)
	top := &b.frames[len(b.frames)-1]
	for _, c := range b.changes[top.changes:] {
		*c.where = c.was
	}
	b.views[0].summary = top.summaries[0]
	b.views[1].summary = top.summaries[1]
	b.frames, b.changes, b.empties = b.frames[:len(b.frames)-1], b.changes[:top.changes], b.empties+1
}

// flip puts a side's mark on a square or takes it off.
func (b *board) flip(square int, side engine.Side) {
	b.key ^= search.Mix(uint64(2*square + int(side)))
	for direction := range steps {
		track, bit := locate(square, direction)
		b.views[side].own[direction][track] ^= 1 << bit
		b.views[side^1].blocked[direction][track] ^= 1 << bit
	}
}

// tally counts a square as empty (1) or no longer (-1).
func (b *board) tally(square, sign int) {
	b.empties += sign
	for side := range b.views {
		view := &b.views[side]
		r := b.rating(view, square)
		view.worth += sign * int(r.worth)
		view.file(square, r.threat, int16(sign))
	}
}

// file adds a square to those that make a threat (1), or removes it (-1).
func (s *summary) file(square int, t threat, sign int16) {
	s.having[t][uint(square)/stride] ^= 1 << (uint(square) % stride)
	s.count[t] += sign
}

// reshape updates the empty squares that could share a line with one just marked.
func (b *board) reshape(view *view, marked int) {
	worth, changes := view.worth, b.changes
	for direction, step := range &steps {
		track, at := locate(marked, direction)
		own, blocked, shift := view.own[direction][track], view.blocked[direction][track], 4*direction&15
		for near := b.reach(blocked, at) &^ own; near != 0; near &= near - 1 {
			bit := bits.TrailingZeros64(near)
			square := marked + (bit-at)*step
			where := &view.patterns[square]
			changes = append(changes, change{where, *where})
			was := b.ratings[*where]
			*where = *where&^(15<<shift) | b.shapeAt(own, blocked, bit)<<shift
			now := b.ratings[*where]
			if worth += int(now.worth - was.worth); now.threat != was.threat {
				view.file(square, was.threat, -1)
				view.file(square, now.threat, 1)
			}
		}
	}
	view.worth, b.changes = worth, changes
}

// reach returns the other bits of a track that are near enough to share a line with one, with nothing blocked between.
func (b *board) reach(blocked uint64, at int) uint64 {
	most := b.variant.Line - 1
	forth := min(most, bits.TrailingZeros64(blocked>>((at+1)&63)))
	back := min(most, bits.LeadingZeros64(blocked<<((64-at)&63)))
	return (1<<((back+1+forth)&63) - 1) << ((at - back) & 63) &^ (1 << (at & 63))
}

func (b *board) shapeAt(own, blocked uint64, bit int) pattern {
	first := (bit - b.variant.Line + 1) & 63
	if b.variant.Line == tabled {
		return pattern(b.shapes[own>>first&511<<9|blocked>>first&511])
	}
	return pattern(shapeOf(own>>first, blocked>>first, b.variant.Line))
}
