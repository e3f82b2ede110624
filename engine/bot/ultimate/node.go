package ultimate

import (
	"tictacssh/engine"
	"tictacssh/engine/bot/search"
)

// node is a Board with what the search keeps up to date, and playouts need not pay for.
type node struct {
	Board
	states  [2][engine.Boards]uint16 // as each side sees them
	threats [2]uint16                // the boards that each side can win with one mark
	hopes   [2]uint16                // the boards that each side has won, or has room to win
	vacant  fields                   // Board.free
	winners [2]fields                // the fields with which each side would win a board, and send the other elsewhere
	left    int                      // free fields
	entries uint64                   // how many of them send to each board, 7 bits for each
}

// spreads holds each set with its members 7 bits apart.
var spreads = func() (table [sets]uint64) {
	for set := 1; set < sets; set++ {
		table[set] = table[set>>1]<<7 | uint64(set&1)
	}
	return table
}()

func newNode(b Board) node {
	n := node{Board: b}
	for board, free := range b.free {
		n.refresh(board)
		n.left += int(sizes[free])
		n.entries += spreads[free]
	}
	return n
}

// follow makes n the position after a legal move.
func (n *node) follow(parent *node, m Move) {
	*n = *parent
	n.Play(m)
	n.refresh(m >> 4)
	gone := (parent.free[m>>4] ^ n.free[m>>4]) & all
	n.left -= int(sizes[gone])
	n.entries -= spreads[gone]
}

func (n *node) refresh(board int) {
	first, second, free, bit := n.marks[0][board]&all, n.marks[1][board]&all, n.free[board]&all, uint16(1)<<(board&15)
	n.states[0][board], n.states[1][board] = stateAt(board, first, second), stateAt(board, second, first)
	n.vacant.set(board, free)
	for side, marks := range [2]uint16{first, second} {
		winners := completers[marks&all] & free
		n.winners[side].set(board, winners&^bit)
		n.threats[side] = n.threats[side]&^bit | bit*some(winners)
		n.hopes[side] = n.hopes[side]&^bit | bit*lined[(marks|free)&all]
	}
}

// entriesTo counts the free fields that would send a player to one of some boards.
func (n *node) entriesTo(boards uint16) int16 {
	return int16(n.entries & (127 * spreads[boards&all]) * spreads[all] >> 56 & 127) // the product adds up the nine counts
}

// options returns about how many moves do not lose at once.
func (n *node) options() int {
	board, forced := n.forced()
	if !forced {
		return n.left
	}
	if fatal := n.deciders(n.turn ^ 1); fatal != 0 {
		return int(sizes[n.free[board]&n.open&^fatal&all])
	}
	return int(sizes[n.free[board]&all])
}

// canWin reports whether a side has room for a line of boards.
func (n *node) canWin(side engine.Side) bool { return hasLine[n.hopes[side&1]&all] }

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
