package main

import (
	"bytes"
	"math"
	"os"
	"testing"

	"tictacssh/engine"
	"tictacssh/engine/bot/network"
	"tictacssh/engine/bot/search"
)

func TestTargetsLookAheadAsFarAsTheBestMovesWerePlayed(t *testing.T) {
	g := game{Plies: []ply{{0, 1, 0.4}, {2, 2, 0.5}, {3, 3, 1}}, Result: engine.FirstWins}
	for i, want := range []float32{0.4, 0.1, 1} {
		if got := g.targets(0.8)[i]; math.Abs(float64(got[network.Lead]-want)) > 1e-6 || got[network.Draw] != 0 {
			t.Errorf("ply %d has target %v, want a lead of %v and no draw", i, got, want)
		}
	}
}

func TestFittingLowersTheError(t *testing.T) {
	for name, c := range courses {
		random := search.Seeded(1)
		weights, r := c.untrained(random), round{games: 60, nodes: 20, epochs: 12, rate: 0.03}
		var lessons []lesson
		for _, g := range c.selfPlay(weights, r, random) {
			lessons = append(lessons, c.lessons(g)...)
		}
		before := c.newPupil(weights, random)
		for _, l := range lessons {
			l.teach(before)
		}
		if after := c.fit(weights, lessons, r, random); after.lead >= before.lead || after.moves > before.moves {
			t.Errorf("%s: from %v to %v", name, before.mistakes, after)
		}
	}
}

func TestARunGoesOnWhereItStopped(t *testing.T) {
	c, r := courses["ultimate"], round{games: 15, nodes: 20, memory: 2, epochs: 1, rate: 0.01}
	c.rounds = []round{r, r}
	whole, pieces := folder(t.TempDir()), folder(t.TempDir())
	for dir, runs := range map[folder][]int{whole: {2}, pieces: {1, 1}} {
		for _, most := range runs {
			if err := c.run(dir, 1, most); err != nil {
				t.Fatal(err)
			}
		}
	}
	want, err := os.ReadFile(whole.weights(2))
	if got, _ := os.ReadFile(pieces.weights(2)); err != nil || !bytes.Equal(got, want) {
		t.Errorf("two runs of one round gave other weights than one of two (%v)", err)
	}
}
