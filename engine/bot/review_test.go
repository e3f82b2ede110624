package bot

import (
	"context"
	"errors"
	"slices"
	"testing"
	"time"

	"tictacssh/engine"
)

func TestReviewFindsTheMoveThatDecided(t *testing.T) {
	const tie, first, second = engine.Tie, engine.FirstWins, engine.SecondWins
	classic := engine.Classic.Variant()
	for name, c := range map[string]struct {
		v             engine.Variant
		moves, better string
		want          Review
	}{
		"lost":           {classic, "a1 b1 b2 c3 a3 a2 c1", "b2", Review{true, true, 1, 0, tie, first}},
		"resigned":       {classic, "a1 b1", "b2", Review{true, true, 1, 0, tie, first}},
		"win missed":     {classic, "a1 b1 c1 b2 b3 a2 c2 c3 a3", "b2 a2 a3", Review{true, true, 2, 0, first, tie}},
		"flawless":       {classic, "b2 a1 c1 a3 a2 c2 b1 b3 c3", "", Review{Exact: true}},
		"never begun":    {classic, "", "", Review{Exact: true}},
		"misere opening": {engine.Misere.Variant(), "a1", "b2", Review{true, true, 0, 0, tie, second}},
		"vanish opening": {engine.Vanish.Variant(), "b2", "b1 a2 c2 b3", Review{true, true, 0, 0, first, tie}},
		"estimate":       {custom(3, 3, 3), "a1 b1 b2 c3 a3 a2 c1", "b2", Review{false, true, 1, 0, tie, first}},
	} {
		// Every search here ends in a proof, long before this budget.
		got, err := NewPool(2).Review(t.Context(), c.v, cells(t, c.v, c.moves), time.Hour)
		if slices.Contains(cells(t, c.v, c.better), got.Better) {
			c.want.Better = got.Better
		} else if c.want.Found {
			t.Errorf("%s: suggests %s, want one of %s", name, c.v.CellName(got.Better), c.better)
		}
		if err != nil || got != c.want {
			t.Errorf("%s: %+v (%v), want %+v", name, got, err, c.want)
		}
	}
}

func TestReviewRefusesBadMovesAndHeedsCancellation(t *testing.T) {
	v := engine.Gomoku.Variant()
	if _, err := NewPool(1).Review(t.Context(), v, []engine.Move{0, 0}, time.Hour); engine.CodeOf(err) != engine.Occupied {
		t.Errorf("error %v, want an occupied square", err)
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := NewPool(1).Review(ctx, v, []engine.Move{0, 1}, time.Hour); !errors.Is(err, context.Canceled) {
		t.Errorf("error %v, want cancellation", err)
	}
}
