package main

import (
	"errors"
	"fmt"
	"io"
	"strings"
	"time"
)

const (
	slowestMove = 50 * time.Millisecond
	// Go keeps the record of every goroutine that ran at once, and a map keeps its largest size, so a longer round leaves a little more.
	heapSlack = 2 // MB
)

// findings is the figures of a whole run.
type findings struct {
	limit, log          string
	warmUp, round       round
	cold, before, after state
	peak                float64 // KB
}

// report prints a table, and returns an error that names each miss.
func (f findings) report(out io.Writer) error {
	missed := []error{f.warmUp.fault, f.round.fault}
	fmt.Fprintf(out, "%s\n\n| Measure | Figure | Bound | |\n|---|---|---|---|\n", f.limit)
	row := func(measure, figure, bound string, met bool) {
		verdict := "met"
		if !met {
			verdict, missed = "**missed**", append(missed, fmt.Errorf("%s: %s, but the bound is %s", measure, figure, bound))
		}
		fmt.Fprintf(out, "| %s | %s | %s | %s |\n", measure, figure, bound, verdict)
	}
	lost, latency := f.warmUp.lost+f.round.lost, f.round.Latency
	percentile := func(percent int) time.Duration { return latency.Percentile(percent).Round(10 * time.Microsecond) }
	row("honest moves lost", fmt.Sprintf("%d of %d", lost, f.warmUp.Sent+f.round.Sent), "none", lost == 0)
	row("their time to the opponent", fmt.Sprintf("p50 %v, p99 %v, worst %v", percentile(50), percentile(99), percentile(100)),
		fmt.Sprint("p99 under ", slowestMove), latency.Percentile(99) < slowestMove)
	row("moves in the arena", fmt.Sprint(f.round.arenaMoves), "some", f.round.arenaMoves > 0)
	row("analyses", fmt.Sprint(f.round.analyses), "some", f.round.analyses > 0)
	row("peak resident size", fmt.Sprintf("%.0f MB", f.peak/1024), "512 MB", f.peak*1024 <= memoryLimit)

	// The first load opens SQLite's readers and sizes the runtime's pools for good, so two of these begin after it.
	returned := func(measure string, of func(state) float64, bound string, most float64) {
		figure := fmt.Sprintf("%.4g at the start, %.4g after the warm-up, %.4g at the end", of(f.cold), of(f.before), of(f.after))
		row(measure+" at rest", figure, bound, of(f.after) <= most)
	}
	returned("goroutines", func(s state) float64 { return s.goroutines }, "as at the start", f.cold.goroutines)
	returned("rooms", func(s state) float64 { return s.rooms }, "as at the start", f.cold.rooms)
	returned("descriptors", func(s state) float64 { return s.descriptors }, "as after the warm-up", f.before.descriptors)
	returned("MB of live heap", func(s state) float64 { return s.heap }, fmt.Sprintf("as after the warm-up, plus %d", heapSlack), f.before.heap+heapSlack)

	faults := strings.Count(f.log, "level=ERROR")
	row("errors in the server's log", fmt.Sprint(faults), "none", faults == 0)
	for _, n := range f.round.nuisances {
		row(n.name, fmt.Sprintf("%d visits, up to %d at once", n.visits.Load(), n.workers), "at least one each", n.visits.Load() >= int64(n.workers))
	}
	return errors.Join(missed...)
}
