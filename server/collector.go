package server

import (
	"runtime"
	"runtime/debug"
	gometrics "runtime/metrics"
)

// Go lets the heap double between collections, which on a full server is mostly idle memory. But each collection
// holds up moves while it looks at every connection. So the heap may grow by half, up to some megabytes, and beyond that by an eighth.
const (
	mostPercent, leastPercent = 50, 12
	headroom                  = 24 << 20
)

// paceCollector sets the collector's headroom, and again after every collection.
func paceCollector() {
	sizes := []gometrics.Sample{{Name: "/gc/heap/live:bytes"}, {Name: "/gc/scan/stack:bytes"}} // the percentage is of both
	gometrics.Read(sizes)
	percent := 100 * headroom / max(1, sizes[0].Value.Uint64()+sizes[1].Value.Uint64())
	debug.SetGCPercent(int(max(leastPercent, min(mostPercent, percent))))
	runtime.AddCleanup(new(*byte), func(struct{}) { paceCollector() }, struct{}{})
}
