package server

import (
	"runtime"
	"runtime/debug"
	gometrics "runtime/metrics"
	"time"
)

// Go lets the heap double between collections, which on a full server is mostly idle memory. An eighth is enough
// there, while a small heap needs a floor. But a collection holds up moves while it looks at every connection,
// so after one that found no growth the heap may still double, until restFor has passed.
const (
	minHeadroomPercent = 12
	minHeadroom        = 4 << 20
	steadyPercent      = 3 // of growth in the live heap
	restFor            = 8 * time.Second
)

// collector sets the headroom after every collection.
type collector struct {
	live uint64
	rest *time.Timer
}

func paceCollector() { collector{}.pace() }

func (before collector) pace() {
	sample := []gometrics.Sample{{Name: "/gc/heap/live:bytes"}}
	gometrics.Read(sample)
	now := collector{live: sample[0].Value.Uint64()}
	if before.rest != nil {
		before.rest.Stop()
	}
	percent := max(minHeadroomPercent, int(100*minHeadroom/max(now.live, minHeadroom)))
	if now.live <= before.live+before.live*steadyPercent/100 {
		now.rest = time.AfterFunc(restFor, func() { debug.SetGCPercent(percent) })
		debug.SetGCPercent(100)
	} else {
		debug.SetGCPercent(percent)
	}
	runtime.AddCleanup(new(*byte), collector.pace, now)
}
