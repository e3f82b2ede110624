// Arena measures the computer opponent: its speed, its matches against baselines, and how it behaves under load.
//
//	go run ./test/arena [-games N] [-think TIME] [TRIAL...]
//
// It runs the named trials, or all of them, on one core, and exits with 1 if any misses its target.
package main

import (
	"cmp"
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"runtime"
	"slices"
	"time"

	"tictacssh/engine"
	"tictacssh/engine/bot"
	"tictacssh/engine/bot/ultimate"
)

var (
	games = flag.Int("games", 200, "games in each match")
	think = flag.Duration("think", 0, "time for a move against a baseline (default 20ms at Ultimate, 100ms at gomoku)")
)

// trial prints what it measures, and reports whether that meets its target.
type trial struct {
	name string
	run  func() bool
}

var trials = []trial{
	{"playouts", playouts},
	{"ultimate", func() bool {
		budget := thinkingTime(20 * time.Millisecond)
		return duel(engine.Ultimate, budget, "plain UCT", plainUCT(budget), 90)
	}},
	{"gomoku", func() bool {
		return duel(engine.Gomoku, thinkingTime(100*time.Millisecond), "4-ply patterns", fourPly, 95)
	}},
	{"puzzles", puzzles},
	{"levels", levels},
	{"crowd-ultimate", func() bool { return crowd(engine.Ultimate) }},
	{"crowd-gomoku", func() bool { return crowd(engine.Gomoku) }},
}

func main() {
	flag.Parse()
	runtime.GOMAXPROCS(1)
	for _, name := range flag.Args() {
		if !slices.ContainsFunc(trials, func(t trial) bool { return t.name == name }) {
			fmt.Fprintf(os.Stderr, "There is no trial %q. docs/computer.md lists them.\n", name)
			os.Exit(2)
		}
	}
	status := 0
	for _, t := range trials {
		if (flag.NArg() == 0 || slices.Contains(flag.Args(), t.name)) && !t.run() {
			fmt.Println(t.name, "MISSED its target")
			status = 1
		}
	}
	os.Exit(status)
}

func thinkingTime(usual time.Duration) time.Duration { return cmp.Or(*think, usual) }

// alone returns a pool for one game at a time. It is told of a spare core so that it never rests, as no baseline does.
func alone() *bot.Pool { return bot.NewPool(2) }

func playouts() bool {
	const count = 3_000_000
	board, source, start := ultimate.NewBoard(engine.Ultimate.Variant().Start()), rand.NewPCG(1, 1), cpuTime()
	var results [engine.Ongoing]int
	for range count {
		results[board.Playout(source)]++
	}
	rate := count / (cpuTime() - start).Seconds()
	fmt.Printf("ultimate: %.0f playouts a second (ties, first wins, second wins: %d)\n", rate, results)
	return rate >= 1_000_000
}

func duel(game engine.Game, budget time.Duration, name string, baseline contestant, target float64) bool {
	var ours, theirs stopwatch
	result := match(game.Variant(), *games, ours.timing(computer(alone(), bot.Hard, budget)), theirs.timing(baseline))
	fmt.Printf("%s: hard at %v against %s: %v; processor time a move %v against %v\n", game, budget, name, result, &ours, &theirs)
	return result.share() >= target
}

func puzzles() bool {
	set, hard, solved := makePuzzles(10, 15), computer(alone(), bot.Hard, lobbyBudget), 0
	for _, z := range set {
		if z.solvedBy(hard) {
			solved++
		}
	}
	fmt.Printf("gomoku: hard won %d of %d forced wins of 3 to 15 plies in the fewest moves\n", solved, len(set))
	return solved == len(set)
}

func levels() bool {
	met, pool := true, alone()
	for _, game := range engine.Presets() {
		hard, medium := computer(pool, bot.Hard, 5*time.Millisecond), computer(pool, bot.Medium, 0)
		upper := match(game.Variant(), *games, hard, medium)
		lower := match(game.Variant(), *games, medium, computer(pool, bot.Easy, 0))
		fmt.Printf("%s: hard at 5ms against medium: %v; medium against easy: %v\n", game, upper, lower)
		met = met && upper.share() > 50 && lower.share() > 50
	}
	return met
}
