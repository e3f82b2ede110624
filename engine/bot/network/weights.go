// Package network runs the small neural networks that judge positions.
//
// A network's first layer is made of rows of weights, in a way that suits its game. Its head, which is alike
// in all games, turns that layer into a judgement. Weights are trained and stored as floats, and rounded to
// 16 bits for play. The inner loops use AVX2 where there is one, and give the same results in plain Go.
package network

import (
	"encoding/binary"
	"fmt"
	"math"
)

// Layout is the size of a network.
type Layout struct {
	Rows, Width    int // of the first layer
	Inputs, Hidden int // of the head: a multiple of 8 up to 96, and one of 16
	Extra          int // weights that the game uses in a way of its own
}

// The outputs of a head, for the side to move.
const (
	Lead    = iota // the logit of its expected share of the point
	Draw           // the chance of a draw
	Outputs        // how many there are
)

// Weights are a network's parameters. The other fields are parts of All.
type Weights struct {
	All                    []float32
	Rows, Hidden, Output   [][]float32
	HiddenBias, OutputBias []float32
	Extra                  []float32
}

// New returns weights that are all zero.
func (l Layout) New() *Weights {
	w := &Weights{All: make([]float32, l.Rows*l.Width+l.Hidden*(l.Inputs+1)+Outputs*(l.Hidden+1)+l.Extra)}
	rest := w.All
	cut := func(rows, width int) (matrix [][]float32) {
		for range rows {
			matrix, rest = append(matrix, rest[:width:width]), rest[width:]
		}
		return matrix
	}
	w.Rows, w.Hidden, w.Output = cut(l.Rows, l.Width), cut(l.Hidden, l.Inputs), cut(Outputs, l.Hidden)
	w.HiddenBias, w.OutputBias, w.Extra = cut(1, l.Hidden)[0], cut(1, Outputs)[0], cut(1, l.Extra)[0]
	return w
}

// Decode is the inverse of Weights.Encode.
func (l Layout) Decode(data []byte) (*Weights, error) {
	w := l.New()
	if len(data) != binary.Size(w.All) {
		return nil, fmt.Errorf("weights of %d bytes, but the network takes %d", len(data), binary.Size(w.All))
	}
	_, err := binary.Decode(data, binary.LittleEndian, w.All)
	return w, err
}

// Embedded decodes weights that were built into the program, and so must fit.
func (l Layout) Embedded(data []byte) *Weights {
	w, err := l.Decode(data)
	if err != nil {
		panic(err)
	}
	return w
}

// Encode returns the stored form: every weight as a little-endian float32.
func (w *Weights) Encode() (data []byte) {
	for _, weight := range w.All {
		data = binary.LittleEndian.AppendUint32(data, math.Float32bits(weight))
	}
	return data
}

// One is 1 in the rows and sums of a first layer.
const One = 256

// Round returns a weight as a whole number of parts, of which one make 1.
func Round(weight, one float32) int16 {
	return int16(max(math.MinInt16, min(math.MaxInt16, math.Round(float64(weight*one)))))
}
