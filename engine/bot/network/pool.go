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

// Lines are those of a grid of three by three.
var Lines = [8][3]int{{0, 1, 2}, {3, 4, 5}, {6, 7, 8}, {0, 3, 6}, {1, 4, 7}, {2, 5, 8}, {0, 4, 8}, {2, 4, 6}}

func gatherGo(pools *[2 * Channels]int16, cells *[9]Cell, rows [][Channels]int16) {
	var layers [9][Channels]int16
	clear(pools[:])
	for place, c := range cells {
		r0, r1, r2, r3 := &rows[c.Row(0)], &rows[c.Row(1)], &rows[c.Row(2)], &rows[c.Row(3)]
		for i := range Channels {
			layers[place][i] = r0[i] + r1[i] + r2[i] + r3[i]
			pools[i] += max(0, layers[place][i])
		}
	}
	for _, line := range &Lines {
		a, b, c := &layers[line[0]], &layers[line[1]], &layers[line[2]]
		for i := range Channels {
			pools[Channels+i] += max(0, a[i]+b[i]+c[i])
		}
	}
}
