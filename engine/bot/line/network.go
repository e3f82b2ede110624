package line

import (
	_ "embed" // for the weights
	"math"
	"sync"

	"tictacssh/engine/bot/network"
	"tictacssh/engine/bot/search"
)

// The network gives each empty square a layer as each side sees it: Threshold, plus a row for that side's kind and
// a row for the other's in each direction. The layers' positive parts are pooled for the head, the mover's view first.
// A move's appeal is the weighted positive parts of its layer, plus a weight for its Nearness to each recent move.
const (
	Threshold = -0.25 // with the rows up to Blank never above zero, a square far from the play adds nothing
	PoolScale = 0.25  // of the head's inputs

	Recent     = 2 // moves that bear on appeal
	Nearnesses = (far + 1) * (far + 1)
	far        = 5 // squares across or down, beyond which all distances are alike

	// Moods is how many sets of weights there are for appeal: at ease, under a threat of two at once, and pressed.
	Moods = 3
)

// Layout is the size of the network.
var Layout = network.Layout{
	Rows: 2 * Kinds, Width: network.Channels, Inputs: 2 * network.Channels, Hidden: 32,
	Extra: Moods * (network.Channels + Recent*Nearnesses),
}

// Row returns the row of the viewer's own kind (0), or of the other side's (1).
func (k Kind) Row(whose int) int { return 2*int(k) + whose }

// Appeal returns a mood's weights: those of the layer, and those of the nearness to each recent move.
func Appeal(w *network.Weights, mood int) (layer, nearness []float32) {
	size := len(w.Extra) / Moods
	return w.Extra[mood*size:][:network.Channels], w.Extra[mood*size:][network.Channels:size]
}

func nearness(across, down int) int {
	across, down = min(far, max(across, -across)), min(far, max(down, -down))
	return min(across, down)*(far+1) + max(across, down)
}

const (
	marked      = pair(Kinds * Kinds) // a row so low that a square with it adds nothing
	appealLogit = 64                  // the appeal by which a move is e times as likely to be the best
	weightOne   = 1024                // 1 in the weights of a layer's appeal
	maxEstimate = 10 * search.Logit
)

//go:embed weights.bin
var weights []byte

var trained = sync.OnceValue(func() *Network { return NewNetwork(Layout.Embedded(weights)) })

// Network judges positions and moves. It is safe for concurrent use.
type Network struct {
	rows  []network.Views // by pair
	head  network.Head
	moods [Moods]struct {
		layer    [network.Channels]int16
		nearness [Recent][offsetWidth * offsetWidth]int16 // by offset
	}
}

// NewNetwork prepares weights of Layout for play.
func NewNetwork(w *network.Weights) *Network {
	net := &Network{rows: make([]network.Views, marked+1), head: network.NewHead(w, PoolScale)}
	for side := range 2 {
		for channel := range network.Channels {
			for p := range marked {
				own, other := w.Rows[kindsOf(p)[side].Row(0)], w.Rows[kindsOf(p)[1-side].Row(1)]
				net.rows[p][side][channel] = network.Round(own[channel]+other[channel]+Threshold/4, network.One)
			}
			net.rows[marked][side][channel] = math.MinInt16 / 2
		}
	}
	for i := range net.moods {
		mood := &net.moods[i]
		layer, near := Appeal(w, i)
		for channel, weight := range layer {
			mood.layer[channel] = network.Round(weight, weightOne)
		}
		for earlier := range Recent {
			for offset := range mood.nearness[earlier] {
				across, down := offset%offsetWidth-(MaxSide-1), offset/offsetWidth-(MaxSide-1)
				mood.nearness[earlier][offset] = network.Round(near[earlier*Nearnesses+nearness(across, down)], appealLogit)
			}
		}
	}
	return net
}

// estimate scores the position for the side to move. On a large board with a line of three or four
// the pool overflows and this is noise, but such a game is won by threats within a few moves.
func (b *board) estimate() int {
	b.repool(b.ply)
	var inputs [2 * network.Channels]int16
	*(*[network.Channels]int16)(inputs[:]) = b.pool[b.turn&1]
	*(*[network.Channels]int16)(inputs[network.Channels:]) = b.pool[b.turn&1^1]
	lead, _ := b.net.head.Judge(inputs[:])
	return max(-maxEstimate, min(maxEstimate, search.Estimate(lead)))
}

// repool brings a ply's pool up to date. Play leaves that undone, as many plies need none.
func (b *board) repool(ply int) {
	switch to := &b.frames[ply]; {
	case to.pooled:
	case ply == 0:
		network.Repool(&to.pool, &to.pool, b.net.rows, b.changes[:to.changes])
	default:
		b.repool(ply - 1)
		from := &b.frames[ply-1]
		network.Repool(&to.pool, &from.pool, b.net.rows, b.changes[from.changes:to.changes])
	}
	b.frames[ply].pooled = true
}

func (b *board) mood() int {
	switch other := b.opponent(); {
	case b.pressed():
		return 2
	case other[makesFourThree].any() || other[makesTwoThrees].any():
		return 1
	}
	return 0
}

// rater is the room that rating moves takes.
type rater struct {
	squares [squares]uint16
	cells   [squares]network.Cell
	appeals [squares]int32
}

// rate returns the squares of a set and their appeals to the side to move, both good until the next call.
func (r *rater) rate(b *board, s *set) ([]uint16, []int32) {
	count := 0
	for square := range s.all {
		r.squares[count&noSquare], r.cells[count&noSquare] = uint16(square), b.cells[square&noSquare]
		count++
	}
	mood, squares, appeals := &b.net.moods[b.mood()], r.squares[:count], r.appeals[:count]
	network.Rate(appeals, r.cells[:count], b.net.rows, int(b.turn), &mood.layer)
	for i := range appeals {
		appeals[i] >>= 12 // from One*weightOne to appealLogit
	}
	for earlier := range Recent {
		if recent := b.recent(earlier); recent != noSquare {
			near := mood.nearness[earlier][len(mood.nearness[earlier])/2-b.places[recent].spread():]
			for i, square := range squares {
				appeals[i] += int32(near[b.places[square&noSquare].spread()])
			}
		}
	}
	return squares, appeals
}
