// Arena measures the computer opponent: against other engines, level against level, on puzzles and under load.
//
//	go run ./test/arena [FLAGS] match COMMAND COMMAND
//	go run ./test/arena [FLAGS] levels|puzzles|playouts|crowd
//
// It uses one core, and exits with 1 if a trial fails. docs/computer.md explains the trials.
package main

import (
	"cmp"
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"runtime"
	"time"

	"tictacssh/engine"
	"tictacssh/engine/bot"
	"tictacssh/engine/bot/ultimate"
	"tictacssh/engine/protocol"
)

var (
	gameName   = flag.String("game", "gomoku", "a game, or a board such as 9x9/5")
	games      = flag.Int("games", 200, "games in each match")
	seed       = flag.Uint64("seed", 1, "decides the openings")
	think      = flag.Duration("think", 100*time.Millisecond, "time for a move: that of a level, or what a gomoku engine is told")
	theirThink = flag.Duration("their-think", 0, "what the second gomoku engine is told, if it keeps some back")
	longest    = flag.Int("longest", 15, "plies of the longest puzzles. Each two more take several times as long to find")
	gain       = flag.Float64("gain", 0, "end a match once it shows that the first engine is this many Elo stronger, or no stronger")
)

// A trial prints what it measures, and reports whether that is good enough.
var trials = map[string]func(v engine.Variant, arguments []string) bool{
	"match": duel, "levels": levels, "puzzles": puzzles, "playouts": playouts, "crowd": crowd,
}

func main() {
	flag.Parse()
	runtime.GOMAXPROCS(1)
	v, err := engine.ParseVariant(*gameName)
	if err != nil {
		refuse(err)
	}
	trial := trials[flag.Arg(0)]
	if trial == nil {
		refuse("Name a trial: match, levels, puzzles, playouts or crowd.")
	}
	if !trial(v, flag.Args()[1:]) {
		os.Exit(1)
	}
}

func refuse(reason any) {
	fmt.Fprintln(os.Stderr, reason)
	os.Exit(2)
}

// alone returns a pool for one game at a time. It is told of a spare core so that it never rests.
func alone() *bot.Pool { return bot.NewPool(2) }

// duel plays two engines' commands against each other.
func duel(v engine.Variant, commands []string) bool {
	if len(commands) != 2 {
		refuse("A match takes two commands, each in quotes.")
	}
	ours, theirs := &program{command: commands[0], think: *think}, &program{command: commands[1], think: cmp.Or(*theirThink, *think)}
	result := match(v, *games, ours.start, theirs.start, func(t tally) bool { return *gain > 0 && t.verdict(*gain) != 0 })
	fmt.Printf("%v: %v; processor time a move %v against %v\n", v, result, ours.times, theirs.times)
	if *gain > 0 {
		fmt.Println([]string{"no stronger", "undecided", "stronger"}[1+result.verdict(*gain)])
	}
	return *gain == 0 || result.verdict(*gain) > 0
}

// levels plays each of the named levels, or else of all, against the one below it.
func levels(v engine.Variant, names []string) bool {
	ordered, pool, all := true, alone(), bot.Levels()
	uppers := all[1:]
	if len(names) > 0 {
		uppers = nil
	}
	for _, name := range names {
		level, err := bot.ParseLevel(name)
		if err != nil || level == all[0] {
			refuse("Name levels from 2 to 8.")
		}
		uppers = append(uppers, level)
	}
	for _, upper := range uppers {
		lower := all[upper.Number()-2]
		result := match(v, *games, computer(pool, upper, *think).start, computer(pool, lower, *think).start, func(tally) bool { return false })
		fmt.Printf("%v: level %d against %d: %v\n", v, upper.Number(), lower.Number(), result)
		ordered = ordered && result.share() > 50
	}
	return ordered
}

func playouts(engine.Variant, []string) bool {
	const count = 3_000_000
	board, source, start := ultimate.NewBoard(engine.Ultimate.Variant().Start()), rand.NewPCG(1, 1), protocol.ProcessorTime()
	var results [engine.Ongoing]int
	for range count {
		results[board.Playout(source)]++
	}
	rate := count / (protocol.ProcessorTime() - start).Seconds()
	fmt.Printf("ultimate: %.0f playouts a second (ties, first wins, second wins: %d)\n", rate, results)
	return rate >= 1_000_000
}

func puzzles(engine.Variant, []string) bool {
	set, hard, solved := makePuzzles(10, *longest), computer(alone(), bot.Hard, lobbyBudget), 0
	for _, z := range set {
		if z.solvedBy(hard) {
			solved++
		}
	}
	fmt.Printf("gomoku: hard won %d of %d forced wins of 3 to %d plies in the fewest moves\n", solved, len(set), *longest)
	return solved == len(set)
}

func must[T any](value T, err error) T {
	check(err)
	return value
}

func check(err error) {
	if err != nil {
		panic(err)
	}
}
