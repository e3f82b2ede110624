package main

import (
	"bufio"
	"fmt"
	"io"
	"os"
	"os/exec"
	"slices"
	"strings"
	"time"

	"golang.org/x/sys/unix"

	"tictacssh/engine"
)

// patience is how much longer than its time an engine may take over an answer, before the match is given up.
const patience = time.Minute

// program is an engine's command, and what its moves have cost.
type program struct {
	command string
	think   time.Duration
	times   times
}

// times is the processor time of each move.
type times []time.Duration

func (t times) String() string {
	if len(t) == 0 {
		return "none"
	}
	var total time.Duration
	for _, each := range t {
		total += each
	}
	const precision = 100 * time.Microsecond
	mean, ninetieth := total/time.Duration(len(t)), slices.Sorted(slices.Values(t))[len(t)*9/10]
	return fmt.Sprintf("%v (90th percentile %v, %d moves)", mean.Round(precision), ninetieth.Round(precision), len(t))
}

// process is a program that runs for one game.
type process struct {
	*program
	running *exec.Cmd
	input   io.Writer
	output  *bufio.Scanner
	spent   time.Duration // of processor time, at the last lap
}

func (p *program) start(v engine.Variant) player {
	words := strings.Fields(p.command)
	running := exec.Command(words[0], words[1:]...)
	running.Stderr = os.Stderr
	started := &process{program: p, running: running, input: must(running.StdinPipe()), output: bufio.NewScanner(must(running.StdoutPipe()))}
	check(running.Start())
	if v.Game == engine.Ultimate {
		return codinGame{started}
	}
	return startGomocup(started, v)
}

func (p *process) stop() {
	_ = p.running.Process.Kill() // it may have ended by itself
	_ = p.running.Wait()         // which reports the kill
}

func (p *process) send(format string, values ...any) {
	must(fmt.Fprintf(p.input, format+"\n", values...))
}

// await reads up to a line of some format. Engines print all manner of remarks before it.
func (p *process) await(format string, values ...any) {
	defer time.AfterFunc(p.think+patience, func() { _ = p.running.Process.Kill() }).Stop() // ends the reading
	for p.output.Scan() && !strings.HasPrefix(p.output.Text(), "ERROR") {
		if _, err := fmt.Sscanf(p.output.Text(), format, values...); err == nil {
			return
		}
	}
	panic(fmt.Sprintf("%q gave no answer. Its last line: %q", p.command, p.output.Text()))
}

// lap returns the processor time of all of the process's threads since the last lap, so pondering counts too. It needs Linux.
func (p *process) lap() time.Duration {
	var now unix.Timespec
	check(unix.ClockGettime(^int32(p.running.Process.Pid)<<3|2, &now)) // as clock_getcpuclockid(3) makes it
	before := p.spent
	p.spent = time.Duration(now.Nano())
	return p.spent - before
}
