package search

// Meter counts a search's positions and reads the clock now and then.
type Meter struct {
	Nodes int
	Spent float64 // the share of the time or of the positions, whichever is greater, at the last reading

	clock  Clock
	budget int // of positions, or 0
	stride int
	readAt int // Nodes at the next reading
}

// NewMeter returns a meter that reads the clock after every stride of positions,
// so that even a search with no time sees the obvious.
func NewMeter(means Means, stride int) Meter {
	if means.Nodes > 0 {
		stride = min(stride, means.Nodes/16+1)
	}
	return Meter{clock: means.Clock, budget: means.Nodes, stride: stride, readAt: stride}
}

// Count counts one position, and reports whether the search must stop.
func (m *Meter) Count() bool {
	if m.Nodes++; m.Nodes >= m.readAt {
		m.read()
	}
	return m.Stopped()
}

func (m *Meter) read() {
	m.readAt += m.stride
	if m.budget > 0 {
		m.Spent = max(m.Spent, float64(m.Nodes)/float64(m.budget))
	}
	if m.clock != nil && !m.Stopped() {
		m.Spent = max(m.Spent, m.clock())
	}
}

// Stopped reports whether the search must stop. Scores mean nothing from then on.
func (m *Meter) Stopped() bool { return m.Spent >= 1 }
