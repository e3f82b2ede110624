package network

// Channels is the width of a first layer that is worked out for each square, as one side sees it.
const Channels = 32

// Views is such a layer for both sides, or a row of it.
type Views [2][Channels]int16

// Cell is the four rows that add up to a square's layer, 16 bits each.
type Cell uint64

// Row returns one of the four rows.
func (c Cell) Row(i int) uint16 { return uint16(c >> (16 * i & 63)) }

// Change is the replacement of one row of a cell. The assembly relies on its layout.
type Change struct {
	Cell     Cell // as it was
	From, To uint16
	Square   uint16
}

func (c Cell) sum(rows []Views, side int) (sum [Channels]int16) {
	r0, r1, r2, r3 := &rows[c.Row(0)][side], &rows[c.Row(1)][side], &rows[c.Row(2)][side], &rows[c.Row(3)][side]
	for i := range sum {
		sum[i] = r0[i] + r1[i] + r2[i] + r3[i]
	}
	return sum
}

func repoolGo(to, from *Views, rows []Views, changes []Change) {
	*to = *from
	for _, c := range changes {
		for side := range to {
			old, replacement := &rows[c.From][side], &rows[c.To][side]
			for i, was := range c.Cell.sum(rows, side) {
				to[side][i] += max(0, was-old[i]+replacement[i]) - max(0, was)
			}
		}
	}
}

func rateGo(ratings []int32, cells []Cell, rows []Views, side int, weights *[Channels]int16) {
	for i, cell := range cells {
		ratings[i] = 0
		for channel, sum := range cell.sum(rows, side) {
			ratings[i] += int32(max(0, sum)) * int32(weights[channel])
		}
	}
}
