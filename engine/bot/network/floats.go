package network

func addScaledGo(to, from []float32, scale float32) {
	for i := range to {
		to[i] += float32(scale * from[i])
	}
}

// dotGo adds up in the order of the assembly, so that both round alike.
func dotGo(a, b []float32) float32 {
	var lanes [8]float32
	for i := range a {
		lanes[i%8] += float32(a[i] * b[i])
	}
	return (lanes[0] + lanes[4] + (lanes[1] + lanes[5])) + (lanes[2] + lanes[6] + (lanes[3] + lanes[7]))
}

func gateGo(values, by []float32) {
	for i := range values {
		if by[i] <= 0 {
			values[i] = 0
		}
	}
}
