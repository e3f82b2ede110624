// Command bench measures tictacssh beside two baselines, each in its own process on loopback, and prints Markdown tables.
// It needs Linux. The servers inherit the environment, so GOGC, GOMAXPROCS and GODEBUG apply to them.
package main

import (
	"errors"
	"fmt"
	"io"
	"os"
	"runtime"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/alecthomas/kong"

	"tictacssh/test/load"
	"tictacssh/test/rig"
)

type scenario struct {
	name string
	run  func(*bench) error
}

var scenarios = []scenario{
	{"latency", (*bench).latency}, {"memory", (*bench).memory}, {"idle", (*bench).idle}, {"connect", (*bench).connect},
	{"crowd", (*bench).crowd}, {"spectators", (*bench).spectators}, {"browser", (*bench).browser},

	{"boards", (*bench).boards}, {"terminals", (*bench).terminals}, {"cursor", (*bench).cursor}, {"clocks", (*bench).clocks},
	{"chat", (*bench).chat}, {"resize", (*bench).resize}, {"menu", (*bench).menu}, {"queue", (*bench).queue},
	{"archive", (*bench).archive}, {"restart", (*bench).restart}, {"computer", (*bench).computer}, {"disk", (*bench).disk},
	{"arena", (*bench).arena}, {"analysis", (*bench).analysis},
}

type bench struct {
	Scenarios []string `arg:"" optional:"" enum:"${scenarios}" help:"Any of: ${scenarios}. By default all."`
	Servers   []string `default:"ours,stock,relay" enum:"ours,stock,relay" help:"Which servers to compare."`
	Binary    string   `type:"existingfile" help:"A tictacssh that is built already."`
	Scale     float64  `default:"1" help:"A factor on the numbers of connections and of stored games."`
	Time      float64  `default:"1" help:"A factor on how long each measurement lasts. Short ones move faster, to fit ten moves in."`
	Logs      bool     `help:"Print each server's log when it stops."`

	dir, baseline string
	progress      io.Writer
	mu            sync.Mutex        // guards progress and figures
	figures       map[string]figure // by server
	operations    []operation
}

func main() {
	load.SteadyDriver()
	b, parser := newBench()
	_, err := parser.Parse(os.Args[1:])
	parser.FatalIfErrorf(err)
	parser.FatalIfErrorf(b.run(os.Stdout, os.Stderr))
}

func newBench() (*bench, *kong.Kong) {
	var names []string
	for _, s := range scenarios {
		names = append(names, s.name)
	}
	b := &bench{figures: map[string]figure{ours: {}, stock: {}, relay: {}}}
	return b, kong.Must(b, kong.Name("bench"), kong.Vars{"scenarios": strings.Join(names, ", ")})
}

// run goes on after a scenario fails. A missed target is a result, not an error.
func (b *bench) run(out, progress io.Writer) (err error) {
	b.progress = progress
	if b.dir, err = os.MkdirTemp("", "tictacssh-bench"); err != nil {
		return err
	}
	defer os.RemoveAll(b.dir)
	if err := b.build(); err != nil {
		return err
	}
	for _, s := range scenarios {
		if len(b.Scenarios) > 0 && !slices.Contains(b.Scenarios, s.name) {
			continue
		}
		start := time.Now()
		b.say("%s", s.name)
		if failure := s.run(b); failure != nil {
			b.say("  failed: %v", failure)
			err = errors.Join(err, fmt.Errorf("%s: %w", s.name, failure))
		}
		b.say("  took %.0f s", time.Since(start).Seconds())
	}
	fmt.Fprintf(out, "%s on %s/%s, %d cores shared by the server and its clients; --scale %g --time %g.\n",
		runtime.Version(), runtime.GOOS, runtime.GOARCH, runtime.NumCPU(), b.Scale, b.Time)
	b.printTargets(out)
	b.printOperations(out)
	return err
}

func (b *bench) build() (err error) {
	b.say("building")
	if b.Binary == "" {
		b.Binary, err = rig.Build("tictacssh", b.dir)
	}
	if err == nil && (slices.Contains(b.Servers, stock) || slices.Contains(b.Servers, relay)) {
		b.baseline, err = rig.Build("tictacssh/test/bench/baseline", b.dir)
	}
	return err
}

func (b *bench) say(format string, args ...any) {
	b.mu.Lock()
	defer b.mu.Unlock()
	fmt.Fprintf(b.progress, format+"\n", args...)
}

// count scales a number of things. Three is one for each interface.
func (b *bench) count(usual int) int { return max(3, int(float64(usual)*b.Scale)) }

func (b *bench) lasting(usual time.Duration) time.Duration {
	return time.Duration(float64(usual) * b.Time)
}

// pace scales a number of rounds, but keeps enough to end a classic game, and stays within the limit on keys.
func (b *bench) pace(every time.Duration, rounds int) load.Pace {
	scaled := max(min(rounds, 10), int(float64(rounds)*b.Time))
	fitted := b.lasting(every*time.Duration(rounds)) / time.Duration(scaled)
	return load.Pace{Every: min(every, max(fitted, 10*time.Millisecond)), Rounds: scaled}
}
