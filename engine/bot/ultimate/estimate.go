package ultimate

import (
	"math"
	"math/bits"

	"tictacssh/engine"
)

// faint keeps the logarithm finite for a side that can complete no line.
const faint = 0.002

// estimate returns the odds of a win and of a loss for the side to move, each against a draw.
func (o *odds) estimate(n *node) (win, loss float32) {
	var boards [engine.Boards]*[2]float32
	us, them := n.turn&1, n.turn&1^1
	for board, state := range &n.states[us] {
		boards[board] = &o.usual[state]
	}
	var free, fields uint16
	if n.playable == n.open {
		free, fields = 1, n.open
	} else {
		board := bits.TrailingZeros16(n.playable)
		boards[board], fields = &o.forced[n.states[us][board]], n.free[board]
	}
	// A field sends the opponent to the board of the same number, so sets of the two can be compared.
	sends, fatal := fields&n.open, n.deciders(them)
	traits := [len(gameWeights)]float32{
		1, float32(free), 1 - present(sends&^n.threats[them]), float32(some(fatal) &^ some(sends&^fatal)),
		count(n.threats[them]), count(n.won[us]), count(n.won[them]), count(n.open), count(fields),
		log2(faint + lineChances(&boards, 0)), log2(faint + lineChances(&boards, 1)),
	}
	for i, trait := range &traits {
		win += trait * gameWeights[i][0]
		loss += trait * gameWeights[i][1]
	}
	return exp2(win), exp2(loss)
}

// lineChances adds up the eight lines of boards, for the side to move (0) or the other (1).
func lineChances(p *[engine.Boards]*[2]float32, s int) float32 {
	a, b, c, d, e, f, g, h, i := p[0][s], p[1][s], p[2][s], p[3][s], p[4][s], p[5][s], p[6][s], p[7][s], p[8][s]
	return e*(a*i+b*h+c*g+d*f) + a*(b*c+d*g) + i*(c*f+g*h)
}

// log2 and exp2 use a float's own exponent: exact at powers of two, straight between them, and quick.
func log2(x float32) float32 { return float32(int32(math.Float32bits(x)))/(1<<23) - 127 }
func exp2(x float32) float32 { return math.Float32frombits(uint32(int32((x + 127) * (1 << 23)))) }
