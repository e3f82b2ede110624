package network

const (
	maxInputs = 96
	blockSize = 16   // hidden units that are worked out together
	headOne   = 2048 // 1 in the weights of the hidden units
	outputOne = 512  // 1 in the weights of the outputs
	// hiddenShift scales a hidden unit down, to leave room for its product with an output's weight.
	hiddenShift = 11
)

// Head is a hidden layer and the outputs, in whole numbers.
type Head struct {
	blocks []block
	bias   [Outputs]float32
}

// block is some of the hidden units. The assembly relies on its layout.
type block struct {
	bias    [blockSize]int32
	outputs [Outputs][blockSize]int32
	weights [maxInputs / 2][blockSize][2]int16 // inputs go in pairs
	paired  [maxInputs][blockSize / 2]int64    // the same for plain Go, where one product then serves two units
}

// NewHead rounds a head whose inputs were multiplied by scale in training.
func NewHead(w *Weights, scale float32) Head {
	h := Head{blocks: make([]block, len(w.Hidden)/blockSize), bias: [Outputs]float32(w.OutputBias)}
	for unit, weights := range w.Hidden {
		b, i := &h.blocks[unit/blockSize], unit%blockSize
		b.bias[i] = int32(w.HiddenBias[unit] * One * headOne)
		for input, weight := range weights {
			rounded := Round(weight*scale, headOne)
			b.weights[input/2][i][input%2] = rounded
			b.paired[input][i/2] += int64(rounded) << (i % 2 * 32)
		}
		for output := range Outputs {
			b.outputs[output][i] = int32(Round(w.Output[output][unit], outputOne))
		}
	}
	return h
}

// Judge returns the outputs for a first layer's sums, of which the negative ones count as zero.
func (h *Head) Judge(sums []int16) (lead, draw float32) {
	const one = One * headOne >> hiddenShift * outputOne
	var totals [Outputs]int32
	for i := range h.blocks {
		forward(&totals, sums, &h.blocks[i])
	}
	return h.bias[Lead] + float32(totals[Lead])/one, h.bias[Draw] + float32(totals[Draw])/one
}

func forwardGo(totals *[Outputs]int32, sums []int16, b *block) {
	var t0, t1, t2, t3, t4, t5, t6, t7 int64 // apart, so that they stay in registers
	for input, sum := range sums {
		x, w := int64(max(0, sum)), &b.paired[input]
		t0, t1, t2, t3, t4, t5, t6, t7 = t0+x*w[0], t1+x*w[1], t2+x*w[2], t3+x*w[3], t4+x*w[4], t5+x*w[5], t6+x*w[6], t7+x*w[7]
	}
	hidden := b.bias
	for i, both := range [...]int64{t0, t1, t2, t3, t4, t5, t6, t7} {
		hidden[2*i] += int32(both)
		hidden[2*i+1] += int32((both - int64(int32(both))) >> 32)
	}
	for i, unit := range hidden {
		for output := range totals {
			totals[output] += max(0, unit) >> hiddenShift * b.outputs[output][i]
		}
	}
}
