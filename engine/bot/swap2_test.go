package bot

import (
	"testing"
	"time"

	"tictacssh/engine"
	"tictacssh/engine/bot/line"
	"tictacssh/engine/bot/search"
)

func TestStagesOfSwap2(t *testing.T) {
	for moves, want := range map[string]stage{
		"": scattering, "h8": scattering, "h8 h9": balancing, "h8 h9 a1": choosing,
		"h8 h9 a1 swap": playing, "h8 h9 a1 swap b1": playing, "h8 h9 a1 b1": playing, "h8 h9 a1 b1 c1": playing,
		"h8 h9 a1 add": scattering, "h8 h9 a1 add b1": balancing, "h8 h9 a1 add b1 c1": choosing,
		"h8 h9 a1 add b1 c1 swap": playing, "h8 h9 a1 add b1 c1 d1": playing,
	} {
		if got := stageOf(after(t, engine.Swap2.Variant(), moves)); got != want {
			t.Errorf("after %q the stage is %d, want %d", moves, got, want)
		}
	}
}

// The searches of the opening end at their limit of positions, long before this budget.
func TestTakesTheBetterColour(t *testing.T) {
	for moves, swaps := range map[string]bool{
		"h8 a1 i8": true, "a1 h8 o15": false, "h8 a1 i8 add o1 i9": true, "a1 h8 o15 add i8 o1": false,
	} {
		got := choose(t, NewPool(2), Request{after(t, engine.Swap2.Variant(), moves), Easy, 1, time.Hour})
		if (got == engine.Swap) != swaps || got == engine.Add {
			t.Errorf("after %s it chose %s", moves, engine.Swap2.Variant().CellName(got))
		}
	}
}

func TestOffersLevelPositions(t *testing.T) {
	for _, moves := range []string{"", "h8 h9 k11 add"} {
		p := after(t, engine.Swap2.Variant(), moves)
		for seed := uint64(0); stageOf(p) != choosing; seed++ {
			p = search.After(p, choose(t, NewPool(2), Request{p, Medium, seed, time.Hour}))
		}
		if verdict := line.Search(p, search.Means{Nodes: 20_000, Table: search.NewTable(1 << 18), Random: search.Seeded(1)}); verdict.Tilt() > 0.15 {
			t.Errorf("after %q it left chances of %.2f", moves, verdict.Chances)
		}
	}
}
