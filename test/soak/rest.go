package main

import (
	"errors"
	"math"
	"slices"
	"time"

	"tictacssh/test/rig"
)

// state is what a server holds while nobody is connected.
type state struct{ goroutines, descriptors, heap, rooms float64 }

// restingState waits for the last connection to go, and then takes the least that it sees over a few collections.
// The metrics have no live heap, but just after a collection the heap is little more, and each scrape brings the next one nearer.
func (s *soak) restingState() (state, error) {
	least, first := state{math.Inf(1), math.Inf(1), math.Inf(1), math.Inf(1)}, math.Inf(1)
	var goroutines []float64 // a scrape runs a few of its own, some more or fewer, so the median counts
	for deadline := time.Now().Add(2 * rig.Patience); time.Now().Before(deadline); time.Sleep(5 * time.Millisecond) {
		m, err := s.server.Metrics()
		if err != nil {
			return least, err
		}
		if m["tictacssh_connections"] > 0 {
			continue
		}
		collections := m["go_gc_duration_seconds_count"]
		first = min(first, collections)
		goroutines = append(goroutines, m["go_goroutines"])
		slices.Sort(goroutines)
		least = state{
			goroutines[len(goroutines)/2], min(least.descriptors, m["process_open_fds"]),
			min(least.heap, m["go_memstats_heap_alloc_bytes"]/megabyte), min(least.rooms, m["tictacssh_rooms"]),
		}
		if collections >= first+5 {
			say("at rest: %.0f goroutines, %.0f descriptors, %.1f MB of heap, %.0f rooms", least.goroutines, least.descriptors, least.heap, least.rooms)
			return least, nil
		}
	}
	return least, errors.New("the server did not come to rest: it kept a connection, or never collected")
}
