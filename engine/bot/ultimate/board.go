// Package ultimate searches Ultimate on bitboards.
package ultimate

import (
	"math/bits"
	"math/rand/v2"

	"tictacssh/engine"
)

// A set of fields, or of small boards, is nine bits in reading order.
const (
	all  = 1<<engine.Boards - 1
	sets = all + 1
)

var lines = [...]uint16{0o007, 0o070, 0o700, 0o111, 0o222, 0o444, 0o421, 0o124}

// By set: whether it holds a line, also as 1 or 0, which additions would give it one, its size and its members.
var (
	hasLine    [sets]bool
	lined      [sets]uint16
	completers [sets]uint16
	sizes      [sets]int16
	members    [sets][16]uint8
)

func init() {
	for set := range uint16(sets) {
		for _, line := range lines {
			missing := line &^ set
			hasLine[set] = hasLine[set] || missing == 0
			if bits.OnesCount16(missing) == 1 {
				completers[set] |= missing
			}
		}
		if sizes[set] = int16(bits.OnesCount16(set)); hasLine[set] {
			lined[set] = 1
		}
		for i, rest := 0, set; rest != 0; i, rest = i+1, rest&(rest-1) {
			members[set][i] = uint8(bits.TrailingZeros16(rest))
		}
	}
}

// Move is 16 times a small board, plus a field.
type Move = int

// Square returns a move as engine names it.
func Square(m Move) engine.Move { return engine.UltimateSquare(m>>4, m&15) }

// MoveOf is the inverse of Square.
func MoveOf(square engine.Move) Move {
	board, field := engine.UltimatePlace(square)
	return board<<4 | field
}

// Board is a position. Copy it to keep it.
type Board struct {
	marks    [2][engine.Boards]uint16
	free     [engine.Boards]uint16 // the fields that may yet be played: none in a closed board
	won      [2]uint16
	open     uint16
	playable uint16 // the boards that the side to move may choose from: none once the game is over
	turn     engine.Side
}

// NewBoard converts a position of Ultimate.
func NewBoard(position engine.Position) Board {
	p := position.(*engine.UltimatePosition)
	b := Board{turn: p.Turn()}
	for board := range engine.Boards {
		for field := range engine.Boards {
			if side, marked := p.At(engine.UltimateSquare(board, field)).Owner(); marked {
				b.marks[side][board] |= 1 << field
			}
		}
		if side, won := p.Board(board).Winner(); won {
			b.won[side] |= 1 << board
		}
		if p.Board(board) == engine.Ongoing {
			b.open |= 1 << board
			b.free[board] = all &^ (b.marks[0][board] | b.marks[1][board])
		}
		if p.Playable(board) {
			b.playable |= 1 << board
		}
	}
	return b
}

// Turn returns the side to move.
func (b *Board) Turn() engine.Side { return b.turn }

// Status returns the result.
func (b *Board) Status() engine.Status {
	switch mover := b.turn.Other(); {
	case b.playable != 0:
		return engine.Ongoing
	case hasLine[b.won[mover]]:
		return mover.Win()
	}
	return engine.Tie
}

// forced returns the board in which the next move must be made, unless there is a choice.
func (b *Board) forced() (int, bool) {
	return bits.TrailingZeros16(b.playable), b.playable&(b.playable-1) == 0
}

// Moves appends the legal moves.
func (b *Board) Moves(moves []Move) []Move {
	for boards := b.playable; boards != 0; boards &= boards - 1 {
		board := bits.TrailingZeros16(boards)
		for fields := b.free[board]; fields != 0; fields &= fields - 1 {
			moves = append(moves, board<<4|bits.TrailingZeros16(fields))
		}
	}
	return moves
}

// Play makes a legal move.
func (b *Board) Play(m Move) {
	board, field, side := m>>4, uint16(1)<<(m&15), b.turn&1
	b.turn ^= 1
	b.marks[side][board] |= field
	b.free[board] &^= field
	if hasLine[b.marks[side][board]&all] {
		b.free[board] = 0
		if b.won[side] |= 1 << board; hasLine[b.won[side]&all] {
			b.open = 0
		}
	}
	if b.free[board] == 0 {
		b.open &^= 1 << board
	}
	if b.playable = b.open & field; b.playable == 0 {
		b.playable = b.open
	}
}

// Playout plays uniformly random moves to the end of the game, and returns its result.
func (b Board) Playout(random *rand.PCG) engine.Status {
	for b.playable != 0 {
		b.Play(b.randomMove(random.Uint64() >> 32))
	}
	return b.Status()
}

// randomMove picks a legal move with 32 random bits.
func (b *Board) randomMove(chance uint64) Move {
	board := bits.TrailingZeros16(b.playable)
	if b.playable&(b.playable-1) == 0 {
		free := b.free[board]
		return board<<4 | int(members[free&all][chance*uint64(bits.OnesCount16(free))>>32&15])
	}
	var upTo [engine.Boards + 1]int // how many moves the earlier boards have
	for i, free := range &b.free {
		upTo[i+1] = upTo[i] + bits.OnesCount16(free)
	}
	nth := int(chance * uint64(upTo[engine.Boards]) >> 32)
	board = 0
	for _, count := range upTo[1:] {
		board += (count - 1 - nth) >> 63 & 1 // counts those up to nth without a branch to mispredict
	}
	return board<<4 | int(members[b.free[board]&all][(nth-upTo[board])&15])
}

// WinningMove returns a move that wins the game at once, if there is one.
func (b *Board) WinningMove() (Move, bool) {
	for boards := b.playable & completers[b.won[b.turn]]; boards != 0; boards &= boards - 1 {
		board := bits.TrailingZeros16(boards)
		if fields := b.free[board] & completers[b.marks[b.turn][board]]; fields != 0 {
			return board<<4 | bits.TrailingZeros16(fields), true
		}
	}
	return 0, false
}
