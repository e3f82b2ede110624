package ultimate

import (
	_ "embed" // for the weights
	"math"
	"math/bits"
	"sync"

	"tictacssh/engine"
	"tictacssh/engine/bot/network"
)

// The network weighs each small board for each side, by a row for its Traits. A line of boards is worth the product
// of its three. The head's first two inputs are the Prospects from each side's total, and the rest are counts.
const (
	Inputs = 32
	Faint  = 1.0 / 512 // keeps the logarithm finite for a side that can complete no line
)

// Layout is the size of the network.
var Layout = network.Layout{Rows: 4 * len(homes), Width: len(Traits{}), Inputs: Inputs, Hidden: 16}

// Row returns the row for the side to move (0) or the other (1), in a board where the next move must be made or not.
func Row(board, whose int, forced bool) int {
	if forced {
		whose += 2
	}
	return 4*sites[board] + whose
}

//go:embed weights.bin
var weights []byte

var trained = sync.OnceValue(func() *Network { return NewNetwork(Layout.Embedded(weights)) })

// Network judges positions. It is safe for concurrent use.
type Network struct {
	usual, forced [len(homes)][states][2]float32 // by site and state, the weight for the side to move, and for the other
	head          network.Head
}

// NewNetwork prepares weights of Layout for play.
func NewNetwork(w *network.Weights) *Network {
	net, c := &Network{head: network.NewHead(w, 1)}, chanceTable()
	eachState(func(own, other uint16) {
		for site, traits := range c.traits(own, other) {
			for whose, s := range [2]uint16{state(own, other), state(other, own)} {
				net.usual[site][s][whose] = traits.Weigh(w.Rows[Row(homes[site], whose, false)])
				net.forced[site][s][whose] = traits.Weigh(w.Rows[Row(homes[site], whose, true)])
			}
		}
	})
	return net
}

// judge returns the head's outputs for the side to move.
func (net *Network) judge(n *node) (lead, draw float32) {
	var boards [engine.Boards]*[2]float32
	for board, state := range &n.states[n.turn&1] {
		boards[board] = &net.usual[sites[board]][state]
	}
	if board, forced := n.forced(); forced {
		boards[board] = &net.forced[sites[board]][n.states[n.turn&1][board]]
	}
	var inputs [Inputs]int16
	n.count(&inputs)
	inputs[0], inputs[1] = int16(network.One*Prospects(Lines(&boards, 0))), int16(network.One*Prospects(Lines(&boards, 1)))
	return net.head.Judge(inputs[:])
}

// Lines adds up the eight lines of boards, for the side to move (0) or the other (1).
func Lines(p *[engine.Boards]*[2]float32, whose int) float32 {
	s := whose & 1
	a, b, c, d, e, f, g, h, i := p[0][s], p[1][s], p[2][s], p[3][s], p[4][s], p[5][s], p[6][s], p[7][s], p[8][s]
	return e*(a*i+b*h+c*g+d*f) + a*(b*c+d*g) + i*(c*f+g*h)
}

// Prospects is about log2(1 + lines/Faint) / 2. It reads a float's own exponent, which
// is exact at powers of two, straight between them, and quick.
func Prospects(lines float32) float32 {
	return float32(int32(math.Float32bits(1+lines/Faint))-127<<23) / (1 << 24)
}

// forced returns the board in which the next move must be made, unless there is a choice.
func (b *Board) forced() (int, bool) {
	return bits.TrailingZeros16(b.playable), b.playable&(b.playable-1) == 0
}

// Sample is a position as the network sees it, for training.
type Sample struct {
	Boards [engine.Boards][2]*Traits // to the side to move, and to the other
	Forced int                       // the board in which the next move must be made, or -1
	Counts [Inputs]int16             // the inputs but the first two, in parts of network.One
}

var traitsTable = sync.OnceValue(func() *[states][len(homes)]Traits {
	table := new([states][len(homes)]Traits)
	eachState(func(own, other uint16) { table[state(own, other)] = chanceTable().traits(own, other) })
	return table
})

// Sample describes a position of a game that is not over.
func (b Board) Sample() Sample {
	n, s := newNode(b), Sample{Forced: -1}
	for board := range s.Boards {
		s.Boards[board] = [2]*Traits{&traitsTable()[n.states[n.turn][board]][sites[board]], &traitsTable()[n.states[n.turn.Other()][board]][sites[board]]}
	}
	if board, forced := n.forced(); forced {
		s.Forced = board
	}
	n.count(&s.Counts)
	return s
}
