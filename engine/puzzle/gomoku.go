package puzzle

import (
	"math/bits"
	"sync"

	"tictacssh/engine"
)

const (
	five          = 5
	gomokuSquares = 15 * 15
	gomokuWindows = 2*15*11 + 2*11*11
)

// squares is a set of gomoku's squares.
type squares [4]uint64

func (s *squares) flip(m engine.Move) { s[m>>6] ^= 1 << (m & 63) }
func (s squares) or(t squares) squares {
	return squares{s[0] | t[0], s[1] | t[1], s[2] | t[2], s[3] | t[3]}
}

func (s squares) and(t squares) squares {
	return squares{s[0] & t[0], s[1] & t[1], s[2] & t[2], s[3] & t[3]}
}

func (s squares) appendTo(moves []engine.Move) []engine.Move {
	for i, word := range s {
		for ; word != 0; word &= word - 1 {
			moves = append(moves, engine.Move(i<<6+bits.TrailingZeros64(word)))
		}
	}
	return moves
}

// geometry lists the windows: every run of five squares.
type geometry struct {
	squares [gomokuWindows]squares
	moves   [gomokuWindows][five]engine.Move
	through [gomokuSquares][]uint16
}

var gomokuGeometry = sync.OnceValue(func() *geometry {
	g, v, window := &geometry{}, engine.Gomoku.Variant(), uint16(0)
	for start := range engine.Move(gomokuSquares) {
		column, row := v.Place(start)
		for _, d := range [][2]int{{1, 0}, {0, 1}, {1, 1}, {-1, 1}} {
			if !v.Contains(column+d[0]*(five-1), row+d[1]*(five-1)) {
				continue
			}
			for step := range five {
				square := v.Square(column+d[0]*step, row+d[1]*step)
				g.squares[window].flip(square)
				g.moves[window][step], g.through[square] = square, append(g.through[square], window)
			}
			window++
		}
	}
	return g
})

// gomoku is a board that counts the marks in each window. A window is open to a side while the other has no mark in it.
type gomoku struct {
	*geometry
	attacker, turn engine.Side
	empty          squares
	marks          [gomokuWindows][2]uint8
	open           [2][five + 1][(gomokuWindows + 63) / 64]uint64 // sets of windows, by side and number of marks
	path           []engine.Move
	hash           uint64
}

func newGomoku(p engine.Position) *gomoku {
	g := &gomoku{geometry: gomokuGeometry(), attacker: p.Turn(), turn: p.Turn()}
	for window := range gomokuWindows {
		g.open[0][0][window>>6] |= 1 << (window & 63)
	}
	g.open[1][0] = g.open[0][0]
	for square := range engine.Move(gomokuSquares) {
		g.empty.flip(square)
		if side, marked := p.At(square).Owner(); marked {
			g.change(square, side, 0)
		}
	}
	return g
}

// change adds a mark if removed is 0, and removes it if removed is 1.
func (g *gomoku) change(square engine.Move, side engine.Side, removed uint8) {
	g.empty.flip(square)
	g.hash ^= mix(2*uint64(square) + uint64(side))
	own, other := &g.open[side], &g.open[side.Other()]
	for _, window := range g.through[square] {
		marks, word, bit := &g.marks[window], window>>6, uint64(1)<<(window&63)
		without, theirs := marks[side]-removed, marks[side.Other()]
		marks[side] = without + 1 - removed
		if theirs == 0 {
			own[without][word] ^= bit
			own[without+1][word] ^= bit
		}
		if without == 0 {
			other[theirs][word] ^= bit
		}
	}
}

func (g *gomoku) play(m engine.Move) {
	g.change(m, g.turn, 0)
	g.turn, g.path = g.turn.Other(), append(g.path, m)
}

func (g *gomoku) undo() {
	last := len(g.path) - 1
	g.change(g.path[last], g.turn.Other(), 1)
	g.turn, g.path = g.turn.Other(), g.path[:last]
}

func (g *gomoku) key() uint64 { return g.hash }

func (g *gomoku) result() (over, won bool) {
	moved := g.turn.Other()
	line := g.has(moved, five)
	return line || g.empty == squares{}, line && moved == g.attacker
}

// has reports whether a side has an open window with so many marks.
func (g *gomoku) has(side engine.Side, marks int) bool {
	w := &g.open[side][marks]
	return w[0]|w[1]|w[2]|w[3]|w[4]|w[5]|w[6]|w[7]|w[8] != 0
}

// windows visits a side's open windows with so many marks.
func (g *gomoku) windows(side engine.Side, marks int) func(func(int) bool) {
	return func(visit func(int) bool) {
		for i, word := range &g.open[side][marks] {
			for ; word != 0; word &= word - 1 {
				if !visit(i<<6 + bits.TrailingZeros64(word)) {
					return
				}
			}
		}
	}
}

// gaps returns the empty squares of a side's open windows with at least so many marks.
func (g *gomoku) gaps(side engine.Side, least int) (gaps squares) {
	for marks := least; marks < five; marks++ {
		for window := range g.windows(side, marks) {
			gaps = gaps.or(g.squares[window])
		}
	}
	return gaps.and(g.empty)
}

// forks returns the squares where a side that has no four would make two, with different gaps.
func (g *gomoku) forks(side engine.Side) (forks squares) {
	var room [16]squares
	seen := room[:0]
	for window := range g.windows(side, 3) {
		pair := g.squares[window].and(g.empty)
		for _, other := range seen {
			if other != pair {
				forks = forks.or(pair.and(other))
			}
		}
		seen = append(seen, pair)
	}
	return forks
}

func (g *gomoku) fewest() int {
	switch {
	case g.has(g.attacker, 4):
		return 1
	case g.forks(g.attacker) != squares{}:
		return 2
	}
	return 3
}

// urgent returns the only moves that matter to the side to move, if a threat leaves few.
func (g *gomoku) urgent() (squares, bool) {
	own, other := g.turn, g.turn.Other()
	switch {
	case g.has(own, 4):
		return g.gaps(own, 4), true
	case g.has(other, 4):
		return g.gaps(other, 4), true
	case g.forks(other) != squares{}:
		// Any other move makes no four and spoils no window of the fork, which then wins.
		return g.gaps(own, 3).or(g.gaps(other, 3)), true
	}
	return g.empty, false
}

func (g *gomoku) attacks(moves []engine.Move, n int) []engine.Move {
	set, _ := g.urgent()
	switch {
	case g.has(g.turn.Other(), 4):
	case n == 2 || n == 3:
		// There is no four or fork yet that would win in n-1, and the defender's mark cannot make one. So this move must.
		set = set.and(g.gaps(g.turn, five-n))
	case n == 4:
		// A square in no window that either side has the time to fill is as good as a pass.
		set = set.and(g.gaps(g.turn, 1).or(g.gaps(g.turn.Other(), 2)))
	}
	return g.ordered(moves, set)
}

func (g *gomoku) defences(moves []engine.Move) []engine.Move {
	set, _ := g.urgent()
	return g.ordered(moves, set)
}

// ordered appends a set of moves, with forks first and then those in the fullest windows.
func (g *gomoku) ordered(moves []engine.Move, set squares) []engine.Move {
	base := len(moves)
	if moves = set.appendTo(moves); len(moves)-base < 2 {
		return moves
	}
	var scores [256]int16
	add := func(side engine.Side, marks int, score int16) {
		for window := range g.windows(side, marks) {
			for _, square := range &g.moves[window] {
				scores[square] += score
			}
		}
	}
	add(g.attacker, 2, 3)
	add(g.attacker, 3, 14)
	add(g.attacker.Other(), 2, 3)
	add(g.attacker.Other(), 3, 12)
	var room [8]engine.Move
	for _, fork := range g.forks(g.turn).appendTo(room[:0]) {
		scores[fork] += 1000
	}
	byScore(moves[base:], &scores)
	return moves
}

// threats is gomoku for an attacker who plays only fours and threes. Its wins are real, but it
// misses quiet ones, so it serves only to pick the positions that are worth proving.
type threats struct{ *gomoku }

func (t threats) attacks(moves []engine.Move, n int) []engine.Move {
	set, _ := t.urgent()
	if !t.has(t.turn.Other(), 4) {
		set = set.and(t.gaps(t.turn, max(2, five-n)))
	}
	return t.ordered(moves, set)
}

func (t threats) fewest() int {
	fewest := t.gomoku.fewest()
	if fewest > 2 && t.turn != t.attacker {
		return Longest + 1
	}
	return fewest
}
