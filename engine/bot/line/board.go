// Package line searches gomoku, swap2 and custom boards: any game that the first line of some length wins.
package line

import (
	"math/bits"
	"slices"

	"tictacssh/engine"
	"tictacssh/engine/bot/network"
	"tictacssh/engine/bot/search"
)

// Position is what this package reads of an engine.Position. It must have an empty square and no line.
type Position interface {
	Variant() engine.Variant
	At(engine.Move) engine.Cell
	Turn() engine.Side
}

// turnKey is in the key while the second side is to move.
const turnKey = 0x5555555555555555

// view files the empty squares by the threat that one side would make there.
type view [threats]set

// frame is the part of a board that each ply has its own copy of.
type frame struct {
	pool    network.Views
	views   [2]view
	key     uint64
	square  int  // the move that led here, or noSquare
	changes int  // how many there are up to and with that move's
	pooled  bool // pool is up to date
}

// board is a position with the shapes of every empty square, which play and undo keep up to date.
type board struct {
	*frame // that of ply
	rules
	variant  engine.Variant
	net      *Network
	patterns *patterns
	pairs    []pair
	steps    [4]int // to the next square across, down and along the two diagonals
	places   [squares]place
	tracks   [4][tracks]track
	cells    [squares]network.Cell // four pairs each. A marked square keeps those that it had
	empty    set
	empties  int
	turn     engine.Side
	ply      int
	refiled  [squares]refiling // room for refile
	frames   []frame
	changes  []network.Change
}

// newBoard returns a board on which so many plies can be played. It needs the network only to judge.
func newBoard(net *Network, p Position, plies int) *board {
	v := p.Variant()
	b := &board{
		rules: rulesOf(v), variant: v, net: net, patterns: patternTable(),
		steps: [4]int{1, v.Width, v.Width + 1, v.Width - 1}, turn: p.Turn(), frames: make([]frame, plies+1),
	}
	b.pairs, b.frame = b.pairTable(), &b.frames[0]
	b.square, b.key = noSquare, search.Mix(uint64(v.Width<<24|v.Height<<16|v.Line<<8|b.reach())<<16)^turnKey*uint64(b.turn)
	for direction := range b.tracks {
		for number := range tracks {
			b.tracks[direction][number] = ^track(0)
		}
	}
	for square := range v.Squares() {
		column, row := v.Place(engine.Move(square))
		b.places[square] = place{uint8(column), uint8(row)}
		b.flip(square, 3)
		if side, marked := p.At(engine.Move(square)).Owner(); marked {
			b.flip(square, 1<<side)
			b.key ^= markKey(square, side)
		} else {
			b.empty.put(square)
		}
	}
	b.empties = b.empty.count()
	b.changes = make([]network.Change, 0, b.empties)
	for square := range b.empty.all {
		b.survey(square)
	}
	b.frame.changes = len(b.changes)
	return b
}

// survey works out an empty square from nothing.
func (b *board) survey(square int) {
	var cell network.Cell
	for direction := range b.tracks {
		cell |= network.Cell(b.lookUp(b.track(square, direction))) << (16 * direction)
	}
	b.cells[square] = cell
	b.file(square, b.patterns.threatsOf(cell))
	b.changes = append(b.changes, network.Change{Cell: cell&^0xffff | network.Cell(marked), From: marked, To: cell.Row(0)})
}

func markKey(square int, side engine.Side) uint64 { return search.Mix(uint64(2*square + int(side))) }

func (b *board) mover() *view    { return &b.views[b.turn&1] }
func (b *board) opponent() *view { return &b.views[b.turn&1^1] }

// threat returns what a side would threaten with a mark on an empty square.
func (b *board) threat(side engine.Side, square int) threat {
	return b.patterns.threatsOf(b.cells[square&noSquare]).of(side)
}

// track returns the track through a square, and where the square is on it.
func (b *board) track(square, direction int) (track, int) {
	number, at := b.places[square&noSquare].on(direction)
	return b.tracks[direction&3][number&(tracks-1)], at
}

// lookUp is pairAt, by the table if there is one.
func (b *board) lookUp(t track, at int) pair {
	if b.pairs == nil {
		return b.pairAt(t, at)
	}
	return b.pairs[neighbours(t, at, b.reach())]
}

// neighbours returns the squares within reach of one, without it.
func neighbours(t track, at, reach int) track {
	t >>= 2 * (at - reach) & 63
	half := track(1)<<(2*reach&63) - 1
	return t&half | t>>2&(half<<(2*reach&63))
}

// flip toggles some of a square's two bits on its tracks.
func (b *board) flip(square int, which track) {
	for direction := range b.tracks {
		number, at := b.places[square&noSquare].on(direction)
		b.tracks[direction][number&(tracks-1)] ^= which << (2 * at & 63)
	}
}

// file adds a square to the sets of some threats, or takes it out of them.
func (b *board) file(square int, made both) {
	b.views[0][made.of(engine.First)].flip(square)
	b.views[1][made.of(engine.Second)].flip(square)
}

// advance starts the next ply.
func (b *board) advance(square int) {
	b.ply++
	next := &b.frames[b.ply]
	next.views, next.key, next.square, next.pooled = b.views, b.key^turnKey, square, false
	b.frame, b.turn = next, b.turn^1
}

// pass hands over the turn.
func (b *board) pass() {
	b.advance(noSquare)
	b.frame.changes = len(b.changes)
}

func (b *board) play(square int) {
	side, cell := b.turn, b.cells[square&noSquare]
	b.advance(square)
	b.key ^= markKey(square, side)
	b.flip(square, 1<<(side&1))
	b.empty.flip(square)
	b.empties--
	b.file(square, b.patterns.threatsOf(cell))
	b.changes = append(b.changes, network.Change{Cell: cell, From: cell.Row(0), To: marked, Square: uint16(square)})
	first := len(b.changes)
	for direction := range b.steps {
		b.reshape(square, direction)
	}
	b.frame.changes = len(b.changes)
	b.refile(b.changes[first:])
}

// reshape updates the empty squares that could share a line with one just marked, in one direction.
func (b *board) reshape(marked, direction int) {
	t, at := b.track(marked, direction)
	step, reach, shift, pairs := b.steps[direction&3], b.reach(), 16*direction&63, b.pairs
	count := len(b.changes)
	changes := slices.Grow(b.changes, 2*reach)[:count+2*reach]
	for near, origin := t.around(at, reach), marked-at*step; near != 0; near &= near - 1 {
		other := bits.TrailingZeros64(near) >> 1
		square := (origin + other*step) & noSquare
		var now pair
		if i := neighbours(t, other, reach); i < track(len(pairs)) { // as in lookUp, which is too large to be inlined
			now = pairs[i]
		} else {
			now = b.pairAt(t, other)
		}
		cell, c := b.cells[square], &changes[count]
		was := pair(cell >> shift)
		c.Cell, c.From, c.To, c.Square = cell, was, now, uint16(square)
		b.cells[square] = cell ^ network.Cell(was^now)<<shift
		count += differ(was, now)
	}
	b.changes = changes[:count]
}

// refile moves changed squares to the sets of their new threats. It finds them all first, as each
// lookup would otherwise wait for the store before it.
func (b *board) refile(changes []network.Change) {
	patterns, count := b.patterns, 0
	for i := range changes {
		square := changes[i].Square & noSquare
		now := patterns.threatsOf(b.cells[square])
		was := patterns.threatsOf(changes[i].Cell)
		b.refiled[count&noSquare] = refiling{square, was, now}
		count += differ(was, now)
	}
	for _, r := range b.refiled[:count] {
		b.file(int(r.square), r.was)
		b.file(int(r.square), r.now)
	}
}

type refiling struct {
	square   uint16
	was, now both
}

// differ returns 1 unless two numbers are equal, without a branch to mispredict.
func differ[T ~uint16](a, b T) int { return int((uint32(a^b) + 0xffff) >> 16) }

// undo takes back the last move or pass.
func (b *board) undo() {
	square := b.square
	b.ply--
	b.frame, b.turn = &b.frames[b.ply], b.turn^1
	if square == noSquare {
		return
	}
	b.flip(square, 1<<(b.turn&1))
	b.empty.flip(square)
	b.empties++
	for _, c := range b.changes[b.frame.changes:] {
		b.cells[c.Square&noSquare] = c.Cell
	}
	b.changes = b.changes[:b.frame.changes]
}

// recent returns the move made some plies before the last, or noSquare.
func (b *board) recent(earlier int) int { return b.frames[max(0, b.ply-earlier)].square }
