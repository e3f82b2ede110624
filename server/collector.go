package server

import (
	"runtime"
	"runtime/debug"
	gometrics "runtime/metrics"
)

// Go lets the heap double between collections, which on a full server is mostly idle memory. An eighth
// is enough there, while a small heap needs a floor so that it is not collected all the time.
const (
	minHeadroomPercent = 12
	minHeadroom        = 6 << 20
)

// paceCollector sets the collector's headroom, and again after every collection.
func paceCollector() {
	live := []gometrics.Sample{{Name: "/gc/heap/live:bytes"}}
	gometrics.Read(live)
	debug.SetGCPercent(headroomPercent(live[0].Value.Uint64()))
	runtime.AddCleanup(new(*byte), func(struct{}) { paceCollector() }, struct{}{})
}

func headroomPercent(live uint64) int {
	return max(minHeadroomPercent, int(100*minHeadroom/max(live, minHeadroom/4)))
}
