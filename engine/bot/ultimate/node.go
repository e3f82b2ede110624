package ultimate

import (
	"math/bits"

	"tictacssh/engine"
	"tictacssh/engine/bot/search"
)

// node is a Board with what the search keeps up to date, and playouts need not pay for.
type node struct {
	Board
	states  [2][engine.Boards]uint16 // as each side sees them
	threats [2]uint16                // the boards that each side can win with one mark
	left    int                      // free fields
}

func newNode(b Board) *node {
	n := &node{Board: b}
	for board, free := range b.free {
		n.refresh(board)
		n.left += bits.OnesCount16(free)
	}
	return n
}

// follow makes n the position after a legal move.
func (n *node) follow(parent *node, m Move) {
	*n = *parent
	n.Play(m)
	n.refresh(m >> 4)
	n.left -= bits.OnesCount16(parent.free[m>>4] ^ n.free[m>>4])
}

func (n *node) refresh(board int) {
	first, second, free, bit := n.marks[0][board]&all, n.marks[1][board]&all, n.free[board], uint16(1)<<(board&15)
	n.states[0][board], n.states[1][board] = state(first, second), state(second, first)
	n.threats[0] = n.threats[0]&^bit | bit*some(completers[first]&free)
	n.threats[1] = n.threats[1]&^bit | bit*some(completers[second]&free)
}

// deciders returns the boards in which one mark would win a side the game.
func (n *node) deciders(side engine.Side) uint16 {
	return n.threats[side&1] & completers[n.won[side&1]&all]
}

// some returns 1 unless a set is empty, without a branch to mispredict.
func some(set uint16) uint16 { return (set + all) >> engine.Boards }

// key leaves out how closed boards were filled, which no longer matters.
func (b *Board) key() uint64 {
	key := uint64(b.turn)<<27 | uint64(b.playable)<<18 | uint64(b.won[0])<<9 | uint64(b.won[1])
	for row := 0; row < engine.Boards; row += 3 {
		var packed uint64
		for board := row; board < row+3; board++ {
			packed = packed<<18 | uint64(b.free[board])<<9 | uint64(b.marks[0][board]&-(b.open>>board&1))
		}
		key = search.Mix(key) ^ packed
	}
	return search.Mix(key)
}
