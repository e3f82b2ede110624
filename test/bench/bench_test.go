//go:build linux

package main

import (
	"strings"
	"testing"
)

func TestEveryScenarioRunsAtATinyScale(t *testing.T) {
	b, parser := newBench()
	if _, err := parser.Parse([]string{"--scale", "0.002", "--time", "0.005"}); err != nil {
		t.Fatal(err)
	}
	var out, progress strings.Builder
	if err := b.run(&out, &progress); err != nil {
		t.Fatalf("%v\n%s", err, &progress)
	}
	for _, target := range b.targets() {
		if !strings.Contains(out.String(), "| "+target.label+" |") {
			t.Errorf("no row for %q", target.label)
		}
	}
	if strings.Contains(out.String(), "not compared") || len(b.operations) == 0 || b.figures[ours].of(crowdLost) != 0 {
		t.Errorf("a figure is missing, or a move was lost:\n%s", &out)
	}
}

func TestVerdicts(t *testing.T) {
	b, _ := newBench()
	b.figures[ours][moveP50], b.figures[stock][moveP50] = 1, 19
	b.figures[ours][memoryEach], b.figures[relay][memoryEach] = 66, 44
	var out strings.Builder
	b.printTargets(&out)
	for _, want := range []string{
		"| 1 ms | 19 ms | - | 19x | - | 20x faster than stock: **missed** | 2x relay: not compared |",
		"| 66 KB | - | 44 KB | - | 1.5x | 1.5x relay: met | 64 KB: **missed** |",
	} {
		if !strings.Contains(out.String(), want) {
			t.Errorf("no %s in%s", want, &out)
		}
	}
}
