package ultimate

import (
	_ "embed" // for the weights
	"sync"

	"tictacssh/engine"
	"tictacssh/engine/bot/network"
)

// Each small board has a layer of channels: the total of a row for its marks, which is made from their Traits, and of
// three for its setting. The head is given some counts, and those layers pooled by board and by line of boards.
const (
	Counts   = 32
	Inputs   = Counts + 2*network.Channels
	RowScale = 0.25 // of the weights of rows, since so many are added up
)

// Layout is the size of the network.
var Layout = network.Layout{Rows: settings + 2*len(homes)*len(Traits{}), Width: network.Channels, Inputs: Inputs, Hidden: 32}

//go:embed weights.bin
var weights []byte

var trained = sync.OnceValue(func() *Network { return NewNetwork(Layout.Embedded(weights)) })

// Network judges positions. It is safe for concurrent use.
type Network struct {
	rows [][network.Channels]int16 // for the settings, and then by site and state
	head network.Head
}

// NewNetwork prepares weights of Layout for play.
func NewNetwork(w *network.Weights) *Network {
	net := &Network{rows: make([][network.Channels]int16, settings+len(homes)*states), head: network.NewHead(w, 1)}
	round := func(row int, layer []float32) {
		for i, weight := range layer {
			net.rows[row][i] = network.Round(weight*RowScale, network.One)
		}
	}
	for row := range settings {
		round(row, w.Rows[row])
	}
	c := chanceTable()
	eachState(func(own, other uint16) {
		ours, theirs := c.traits(own, other), c.traits(other, own)
		for site := range homes {
			var layer [network.Channels]float32
			Small{site, [2]*Traits{&ours[site], &theirs[site]}}.EachRow(func(row int, times float32) { network.AddScaled(layer[:], w.Rows[row], times) })
			round(marksRow(site, state(own, other)), layer[:])
		}
	})
	return net
}

func marksRow(site int, state uint16) int { return settings + site*states + int(state) }

// judge returns the head's outputs for the side to move.
func (net *Network) judge(n *node) (lead, draw float32) {
	var (
		inputs [Inputs]int16
		cells  [engine.Boards]network.Cell
	)
	n.describe((*[Counts]int16)(inputs[:]), &cells)
	network.Gather((*[2 * network.Channels]int16)(inputs[Counts:]), &cells, net.rows)
	return net.head.Judge(inputs[:])
}

// Small is the marks of a small board.
type Small struct {
	site   int
	traits [2]*Traits // to the side to move, and to the other
}

// EachRow visits the rows of weights that add up to its row.
func (s Small) EachRow(visit func(row int, times float32)) {
	for whose, traits := range s.traits {
		for i, trait := range traits {
			if trait != 0 {
				visit(settings+(2*s.site+whose)*len(traits)+i, trait)
			}
		}
	}
}

// Sample is a position as the network sees it, for training.
type Sample struct {
	Smalls [engine.Boards]Small
	Cells  [engine.Boards]network.Cell // the first row of each stands for its Small, and the rest are rows of weights
	Counts [Counts]int16               // in parts of network.One
}

var traitsTable = sync.OnceValue(func() *[states][len(homes)]Traits {
	table := new([states][len(homes)]Traits)
	eachState(func(own, other uint16) { table[state(own, other)] = chanceTable().traits(own, other) })
	return table
})

// Sample describes a position of a game that is not over.
func (b Board) Sample() (s Sample) {
	n, table := newNode(b), traitsTable()
	for board, site := range sites {
		s.Smalls[board] = Small{site, [2]*Traits{&table[n.states[n.turn][board]][site], &table[n.states[n.turn.Other()][board]][site]}}
	}
	n.describe(&s.Counts, &s.Cells)
	return s
}
