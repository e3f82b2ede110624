package load

import (
	"context"
	"runtime"
	"runtime/debug"
	"slices"
	"time"

	"golang.org/x/sync/errgroup"
)

// Pace is how often each worker acts, and how many times.
type Pace struct {
	Every  time.Duration
	Rounds int
}

// Length returns how long the rounds take if none is late.
func (p Pace) Length() time.Duration { return p.Every * time.Duration(p.Rounds) }

// Run gives each worker its rounds, with their phases spread evenly. It returns the first error once all have ended.
func (p Pace) Run(workers int, act func(worker, round int) error) error {
	var group errgroup.Group
	// Starting a goroutine takes microseconds, and no round should wait for that.
	start := time.Now().Add(time.Duration(workers) * 10 * time.Microsecond)
	for worker := range workers {
		group.Go(func() error {
			first := start.Add(p.Every * time.Duration(worker) / time.Duration(workers))
			for round := range p.Rounds {
				time.Sleep(time.Until(first.Add(p.Every * time.Duration(round))))
				if err := act(worker, round); err != nil {
					return err
				}
			}
			return nil
		})
	}
	return group.Wait()
}

// Sample is Run for an action that times itself.
func (p Pace) Sample(workers int, act func(worker, round int) (time.Duration, error)) (Samples, error) {
	samples := make(Samples, workers*p.Rounds)
	return samples, p.Run(workers, func(worker, round int) (err error) {
		samples[worker*p.Rounds+round], err = act(worker, round)
		return err
	})
}

// Each does some jobs, a few at a time, until one fails.
func Each(count int, job func(i int) error) error {
	group, failed := errgroup.WithContext(context.Background())
	group.SetLimit(16)
	for i := 0; i < count && failed.Err() == nil; i++ {
		group.Go(func() error { return job(i) })
	}
	return group.Wait()
}

// Samples is timings.
type Samples []time.Duration

// Percentile returns the smallest sample that this share of them does not exceed, and 0 if there is none.
func (s Samples) Percentile(percent int) time.Duration {
	if len(s) == 0 {
		return 0
	}
	return slices.Sorted(slices.Values(s))[(len(s)*percent+99)/100-1]
}

// SteadyDriver keeps this process's collector out of the timings, and makes it ignore the settings meant for the servers.
func SteadyDriver() {
	runtime.GOMAXPROCS(runtime.NumCPU())
	debug.SetGCPercent(-1)
	debug.SetMemoryLimit(2 << 30)
}
