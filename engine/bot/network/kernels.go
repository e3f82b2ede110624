package network

// Repool carries a pool over some changes. A pool is the total of the positive parts of every square's layer.
func Repool(to, from *Views, rows []Views, changes []Change) {
	if vectors {
		repoolAVX2(to, from, rows, changes)
	} else {
		repoolGo(to, from, rows, changes)
	}
}

// Rate weighs the positive parts of each cell's layer, as one side sees it.
func Rate(ratings []int32, cells []Cell, rows []Views, side int, weights *[Channels]int16) {
	if ratings = ratings[:len(cells)]; vectors {
		rateAVX2(ratings, cells, rows, side&1, weights)
	} else {
		rateGo(ratings, cells, rows, side, weights)
	}
}

// Gather pools the layers of a grid of three by three cells: the positive parts
// of each cell's layer, and then of the total along each of the eight lines.
func Gather(pools *[2 * Channels]int16, cells *[9]Cell, rows [][Channels]int16) {
	if vectors {
		gatherAVX2(pools, cells, rows)
	} else {
		gatherGo(pools, cells, rows)
	}
}

// forward adds a block's share to the outputs.
func forward(totals *[Outputs]int32, sums []int16, b *block) {
	if vectors {
		forwardAVX2(totals, sums, b)
	} else {
		forwardGo(totals, sums, b)
	}
}

// The rest serve training. Their slices have one length, which is a positive multiple of 8.

// AddScaled adds a multiple of one slice to another.
func AddScaled(to, from []float32, scale float32) {
	if from = from[:len(to)]; vectors {
		addScaledAVX2(to, from, scale)
	} else {
		addScaledGo(to, from, scale)
	}
}

// Dot returns the sum of the products.
func Dot(a, b []float32) float32 {
	if b = b[:len(a)]; vectors {
		return dotAVX2(a, b)
	}
	return dotGo(a, b)
}

// Gate clears the values wherever by is not positive.
func Gate(values, by []float32) {
	if by = by[:len(values)]; vectors {
		gateAVX2(values, by)
	} else {
		gateGo(values, by)
	}
}
