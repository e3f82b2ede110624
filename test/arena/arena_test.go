package main

import (
	"fmt"
	"os"
	"runtime"
	"strconv"
	"testing"
	"time"

	"tictacssh/engine"
	"tictacssh/engine/bot"
	"tictacssh/engine/protocol"
)

// The threat search ends as soon as it has a proof, so the budget is only a backstop.
func TestHardWinsShortPuzzlesAndAFumblerDoesNot(t *testing.T) {
	hard := computer(alone(), bot.Hard, time.Minute)
	fumbler := func(p engine.Position, _ uint64) engine.Move { return p.Legal()[0] }
	for i, z := range makePuzzles(2, 9) {
		if !z.solvedBy(hard) {
			t.Errorf("hard missed puzzle %d, of %d plies", i, z.plies)
		}
		if z.solvedBy(fumbler) {
			t.Errorf("the first empty square solves puzzle %d", i)
		}
	}
}

// TestMain lets the test's own program stand in for an engine's command.
func TestMain(m *testing.M) {
	if len(os.Args) == 4 && os.Args[1] == "engine" {
		check((&protocol.Command{Game: os.Args[2], Think: time.Hour, Nodes: uint32(must(strconv.Atoi(os.Args[3]))), Seed: new(uint64)}).Run())
		return
	}
	m.Run()
}

func TestTheEngineThatSearchesMoreWinsAMatch(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("only Linux tells another process's processor time")
	}
	for _, game := range []engine.Game{engine.Gomoku, engine.Ultimate} {
		command := fmt.Sprintf("%s engine %s ", os.Args[0], game)
		strong, weak := &program{command: command + "3000", think: time.Hour}, &program{command: command + "2", think: time.Hour}
		result := match(game.Variant(), 4, strong.start, weak.start, func(tally) bool { return false })
		if result.share() <= 50 || len(strong.times) < 4 || len(weak.times) < 4 {
			t.Errorf("%s: %v, with times %v and %v", game, result, strong.times, weak.times)
		}
	}
}

func TestSequentialTest(t *testing.T) {
	for pairs, want := range map[[5]int]int{
		{}: 0, {0, 0, 0, 0, 2}: 0, {5, 10, 20, 10, 5}: 0, {20, 40, 200, 140, 60}: 1, {150, 300, 600, 300, 150}: -1,
	} {
		if got := (tally{pairs: pairs}).verdict(20); got != want {
			t.Errorf("%v: verdict %d, want %d", pairs, got, want)
		}
	}
}
