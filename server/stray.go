package server

// sweepEvery is how many bytes a connection may send between two looks for stray data.
const sweepEvery = 32 << 10

// sweep looks for data that SSH accepts and keeps, up to 2 MiB a channel, though no session would
// ever read it: on the stderr stream, or after the end of input. No real client sends any. Looking
// takes a goroutine, so it starts only for connections that have sent a lot. It runs as data arrives,
// and again when a channel is accepted or drained, since the data may all have come before that.
func (c *connection) sweep() {
	if c.received.Load() < sweepEvery {
		return
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	for _, ch := range c.channels {
		if ch.accepted.Load() && ch.sweeping.CompareAndSwap(false, true) {
			c.running.Go(func() {
				defer ch.sweeping.Store(false)
				if ch.holdsStrayData() {
					c.cut()
				}
			})
		}
	}
}

// holdsStrayData blocks until there is some, or the input ends. After that end no read blocks.
func (ch *channel) holdsStrayData() bool {
	var one [1]byte
	n, _ := ch.Stderr().Read(one[:])
	if n == 0 && ch.drained.Load() {
		n, _ = ch.Read(one[:])
	}
	return n > 0
}
