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
}

// NewHead rounds a head whose inputs were multiplied by scale in training.
func NewHead(w *Weights, scale float32) Head {
	h := Head{blocks: make([]block, len(w.Hidden)/blockSize), bias: [Outputs]float32(w.OutputBias)}
	for unit, weights := range w.Hidden {
		b, i := &h.blocks[unit/blockSize], unit%blockSize
		b.bias[i] = int32(w.HiddenBias[unit] * One * headOne)
		for input, weight := range weights {
			b.weights[input/2][i][input%2] = Round(weight*scale, headOne)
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
	hidden := b.bias
	for input, sum := range sums {
		if sum > 0 {
			for i := range hidden {
				hidden[i] += int32(sum) * int32(b.weights[input/2][i][input%2])
			}
		}
	}
	for i, unit := range hidden {
		for output := range totals {
			totals[output] += max(0, unit) >> hiddenShift * b.outputs[output][i]
		}
	}
}
