package main

import (
	"fmt"
	"io"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"
)

type measure string

const (
	moveP50            measure = "p50 ms"
	moveP99            measure = "p99 ms"
	moveCPU            measure = "CPU ms"
	moveBytes          measure = "bytes"
	memoryEach         measure = "KB each"
	peakMemory         measure = "MB at the peak"
	manyP50            measure = "p50 ms among many"
	manyP99            measure = "p99 ms among many"
	manyCPU            measure = "CPU ms among many"
	idleCPU            measure = "% of a core"
	firstFrame         measure = "ms to the first frame"
	crowdP99           measure = "p99 ms in the crowd"
	crowdLost          measure = "moves lost"
	crowdRate          measure = "moves a second"
	crowdLate          measure = "time taken over time planned"
	lastSpectatorP50   measure = "ms to the last spectator, p50"
	lastSpectatorWorst measure = "ms to the last spectator, worst"
	playersAlone       measure = "ms for players alone"
	playersWatched     measure = "ms for watched players"
	mixedP50           measure = "p50 ms between a socket and a terminal"
	terminalsP50       measure = "p50 ms between terminals beside them"
	socketMemory       measure = "KB for each socket"
	sshMemory          measure = "KB for each SSH connection with JSON"
	beforeArenaP99     measure = "p99 ms with no arena"
	besideArenaP99     measure = "p99 ms beside the arena"
)

// figure is what was measured of one server.
type figure map[measure]float64

// of returns NaN for what was not measured, which then spreads to every ratio and bound that needs it.
func (f figure) of(m measure) float64 {
	if value, ok := f[m]; ok {
		return value
	}
	return math.NaN()
}

func (b *bench) note(s server, found figure) {
	b.mu.Lock()
	maps.Copy(b.figures[s.kind], found)
	b.mu.Unlock()
	for _, m := range slices.Sorted(maps.Keys(found)) {
		b.say("    %s: %s %s", s.kind, number(found[m]), m)
	}
}

// bound is the most that ours may measure.
type bound struct {
	text string
	most float64
}

func (limit bound) verdict(value float64) string {
	switch {
	case limit.text == "":
		return ""
	case math.IsNaN(limit.most):
		return limit.text + ": not compared"
	case value <= limit.most:
		return limit.text + ": met"
	}
	return limit.text + ": **missed**"
}

type target struct {
	label     string
	measure   measure
	unit      string
	must, aim bound
}

func (b *bench) targets() []target {
	o, s, r := b.figures[ours].of, b.figures[stock].of, b.figures[relay].of
	few, many := 2*b.count(100), 2*b.count(1000)
	crowd, audience := fmt.Sprintf("%d connections: ", 2*b.count(5000)), fmt.Sprintf("%d spectators: ", b.count(1000))
	return []target{
		{fmt.Sprintf("key press to the opponent's bytes, p50, %d connections", few), moveP50, " ms", bound{"20x faster than stock", s(moveP50) / 20}, bound{"2x relay", 2 * r(moveP50)}},
		{"the same at p99", moveP99, " ms", bound{"10x faster than stock", s(moveP99) / 10}, bound{"3x relay", 3 * r(moveP99)}},
		{fmt.Sprintf("memory per connection, %d connections", many), memoryEach, " KB", bound{"1.5x relay", 1.5 * r(memoryEach)}, bound{"64 KB", 64}},
		{"their moves, p50", manyP50, " ms", bound{"3x relay", 3 * r(manyP50)}, bound{"2x relay", 2 * r(manyP50)}},
		{"their moves, p99", manyP99, " ms", bound{"8x relay", 8 * r(manyP99)}, bound{"3x relay", 3 * r(manyP99)}},
		{"their CPU per move, rematches included", manyCPU, " ms", bound{"4x relay", 4 * r(manyCPU)}, bound{"2x relay", 2 * r(manyCPU)}},
		{fmt.Sprintf("peak resident size, %d connections", few), peakMemory, " MB", bound{"40 MB", 40}, bound{}},
		{fmt.Sprintf("server CPU per move, rematches included, %d connections", few), moveCPU, " ms", bound{"a fifth of stock", s(moveCPU) / 5}, bound{"2x relay", 2 * r(moveCPU)}},
		{"bytes per move, both terminals", moveBytes, "", bound{"600, and 1.5x stock", min(600, 1.5*s(moveBytes))}, bound{"stock", s(moveBytes)}},
		{fmt.Sprintf("CPU with %d idle connections", many), idleCPU, "%", bound{"1% of a core", 1}, bound{"relay", r(idleCPU)}},
		{"TCP connect to first frame, p50", firstFrame, " ms", bound{"1.5x relay", 1.5 * r(firstFrame)}, bound{"1.1x relay", 1.1 * r(firstFrame)}},
		{crowd + "p99", crowdP99, " ms", bound{"25 ms", 25}, bound{"5 ms", 5}},
		{crowd + "moves lost", crowdLost, "", bound{"none", 0}, bound{}},
		{crowd + "moves a second", crowdRate, "", bound{}, bound{}},
		{crowd + "time taken over time planned", crowdLate, "x", bound{"keeps the pace, to 2%", 1.02}, bound{}},
		{audience + "the last one, median move", lastSpectatorP50, " ms", bound{"25 ms", 25}, bound{"15 ms", 15}},
		{audience + "the last one, worst move", lastSpectatorWorst, " ms", bound{"25 ms", 25}, bound{"15 ms", 15}},
		{audience + "the players' p50", playersWatched, " ms", bound{"within 1 ms of " + number(o(playersAlone)) + " ms unwatched", o(playersAlone) + 1}, bound{}},
		{"a move between a browser's socket and a terminal, p50", mixedP50, " ms", bound{"two terminals' " + number(o(terminalsP50)) + " ms", o(terminalsP50)}, bound{}},
		{fmt.Sprintf("memory per socket, %d connections", many), socketMemory, " KB", bound{"an SSH connection's " + number(o(sshMemory)) + " KB", o(sshMemory)}, bound{}},
		{fmt.Sprintf("an arena of %d bots: other people's p99", b.count(1000)), besideArenaP99, " ms", bound{"twice their usual " + number(o(beforeArenaP99)) + " ms", 2 * o(beforeArenaP99)}, bound{}},
	}
}

func (b *bench) printTargets(out io.Writer) {
	var rows [][]string
	for _, t := range b.targets() {
		o, s, r := b.figures[ours].of(t.measure), b.figures[stock].of(t.measure), b.figures[relay].of(t.measure)
		if !math.IsNaN(o) {
			rows = append(rows, []string{
				t.label, amount(o, t.unit), amount(s, t.unit), amount(r, t.unit), amount(s/o, "x"), amount(o/r, "x"), t.must.verdict(o), t.aim.verdict(o),
			})
		}
	}
	printTable(out, []string{"Measure", "Ours", "Stock", "Relay", "Stock / ours", "Ours / relay", "Must", "Aim"}, rows)
}

func printTable(out io.Writer, heading []string, rows [][]string) {
	if len(rows) == 0 {
		return
	}
	fmt.Fprintf(out, "\n| %s |\n|%s\n", strings.Join(heading, " | "), strings.Repeat("---|", len(heading)))
	for _, row := range rows {
		fmt.Fprintf(out, "| %s |\n", strings.Join(row, " | "))
	}
}

func amount(value float64, unit string) string {
	if math.IsNaN(value) || math.IsInf(value, 0) {
		return "-"
	}
	return number(value) + unit
}

// number keeps three significant digits, and all of a whole number's.
func number(value float64) string {
	if math.Abs(value) >= 100 {
		return strconv.FormatFloat(value, 'f', 0, 64)
	}
	return strconv.FormatFloat(math.Round(value*1e4)/1e4, 'g', 3, 64)
}
