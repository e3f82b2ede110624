package main

import (
	"fmt"
	"io"
	"math"
	"strconv"
	"strings"
	"time"

	"tictacssh/test/load"
)

// operation is a row of the second table, which is about ours alone.
type operation struct {
	label, mode string
	times       load.Samples // none if there is no key to time it from
	count       int          // that shared the cost
	cost        cost         // zero where it cannot be told from other work's
}

func (o operation) cells() []string {
	p50, p99, cpu, bytes, core := math.NaN(), math.NaN(), math.NaN(), math.NaN(), math.NaN()
	if len(o.times) > 0 {
		p50, p99 = ms(o.times.Percentile(50)), ms(o.times.Percentile(99))
	}
	if o.cost.cpu > 0 {
		cpu, bytes, core = ms(o.cost.cpu)/float64(o.count), float64(o.cost.bytes)/float64(o.count), o.cost.percentOfCore()
	}
	return []string{o.label, o.mode, strconv.Itoa(o.count), amount(p50, " ms"), amount(p99, " ms"), amount(cpu, " ms"), amount(bytes, ""), amount(core, "%")}
}

func (b *bench) add(o operation) {
	b.operations = append(b.operations, o)
	b.say("    %s", strings.Join(o.cells(), " | "))
}

func (b *bench) record(label, mode string, times load.Samples, spent cost) {
	b.add(operation{label, mode, times, len(times), spent})
}

// sample times an action that each of some workers repeats, and counts the bytes to some clients.
func (b *bench) sample(s server, label string, mode load.Mode, clients load.Clients, pace load.Pace, workers int, act func(worker, round int) (time.Duration, error)) error {
	var times load.Samples
	spent, err := s.cost(clients, func() (err error) {
		times, err = pace.Sample(workers, act)
		return err
	})
	if err != nil {
		return fmt.Errorf("%s, %s: %w", label, mode.Name, err)
	}
	b.record(label, mode.Name, times, spent)
	return nil
}

func (b *bench) printOperations(out io.Writer) {
	var rows [][]string
	for _, o := range b.operations {
		rows = append(rows, o.cells())
	}
	printTable(out, []string{"Operation", "Interface", "Count", "To screen, p50", "p99", "Server CPU each", "Bytes each", "Of a core"}, rows)
}
