package rating

import (
	"math"
	"testing"
	"time"

	"pgregory.net/rapid"
)

const day = 24 * time.Hour

func near(t rapid.TB, what string, got, want, within float64) {
	t.Helper()
	if !(math.Abs(got-want) <= within) { // also catches NaN
		t.Errorf("%s = %.7f, want %v", what, got, want)
	}
}

func TestGlickmansExample(t *testing.T) {
	got := Rating{1500, 200, 0.06}.after(0.5,
		result{Rating{Value: 1400, Deviation: 30}, 1},
		result{Rating{Value: 1550, Deviation: 100}, 0},
		result{Rating{Value: 1700, Deviation: 300}, 0})
	near(t, "value", got.Value, 1464.0507, 5e-5)
	near(t, "deviation", got.Deviation, 151.5165, 5e-5)
	near(t, "volatility", got.Volatility, 0.059996, 5e-7)
}

func TestFirstGame(t *testing.T) {
	winner, loser := Play(Initial(), Initial(), 1)
	near(t, "winner", winner.Value, 1662.31, 0.005)
	near(t, "loser", loser.Value, 1337.69, 0.005)
	near(t, "winner's deviation", winner.Deviation, 290.32, 0.005)
	near(t, "loser's deviation", loser.Deviation, 290.32, 0.005)
}

func TestIdle(t *testing.T) {
	regular := Rating{1800, 60, 0.06}
	near(t, "after a year", regular.Idle(365*day).Deviation, 110, 0.1)
	near(t, "after a century", regular.Idle(36500*day).Deviation, 350, 0)
	near(t, "after no time", regular.Idle(0).Deviation, 60, 0)
	near(t, "with the clock set back", regular.Idle(-day).Deviation, 60, 0)
}

func TestSettled(t *testing.T) {
	for deviation, want := range map[float64]bool{45: true, 109.99: true, 110: false, 350: false} {
		if got := (Rating{Deviation: deviation}).Settled(); got != want {
			t.Errorf("deviation %v: settled is %t", deviation, got)
		}
	}
}

func TestDeviationStopsAtItsFloor(t *testing.T) {
	steady := Rating{1500, 350, 0.03} // without a floor its deviation would settle near 42
	a, b := steady, steady
	for range 500 {
		a, b = Play(a, b, 0.5)
	}
	near(t, "value", a.Value, 1500, 0)
	near(t, "deviation", a.Deviation, 45, 0)
}

var (
	ratings = rapid.Custom(func(t *rapid.T) Rating {
		return Rating{
			Value:      rapid.Float64Range(0, 4000).Draw(t, "value"),
			Deviation:  rapid.Float64Range(45, 350).Draw(t, "deviation"),
			Volatility: rapid.Float64Range(0.02, 0.1).Draw(t, "volatility"),
		}
	})
	scores   = rapid.SampledFrom([]float64{0, 0.5, 1})
	absences = rapid.Map(rapid.IntRange(0, 100_000), func(hours int) time.Duration { return time.Duration(hours) * time.Hour })
)

func TestResultsMoveRatingsTheRightWay(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		a, b := ratings.Draw(t, "a"), ratings.Draw(t, "b")
		won, _ := Play(a, b, 1)
		drew, _ := Play(a, b, 0.5)
		lost, _ := Play(a, b, 0)
		if !(lost.Value < a.Value && a.Value < won.Value && lost.Value < drew.Value && drew.Value < won.Value) {
			t.Fatalf("from %v: lost %v, drew %v, won %v", a.Value, lost.Value, drew.Value, won.Value)
		}
		if (drew.Value-a.Value)*(b.Value-a.Value) < 0 {
			t.Fatalf("a draw moved %v away from %v, to %v", a.Value, b.Value, drew.Value)
		}
	})
}

func TestOrderOfPlayersDoesNotMatter(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		a, b, score := ratings.Draw(t, "a"), ratings.Draw(t, "b"), scores.Draw(t, "score")
		a1, b1 := Play(a, b, score)
		b2, a2 := Play(b, a, 1-score)
		if a1 != a2 || b1 != b2 {
			t.Fatalf("%v and %v, but swapped %v and %v", a1, b1, a2, b2)
		}
	})
}

func TestAbsencesAddUp(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		r, first, second := ratings.Draw(t, "r"), absences.Draw(t, "first"), absences.Draw(t, "second")
		got := r.Idle(first).Idle(second)
		near(t, "deviation", got.Deviation, r.Idle(first+second).Deviation, 1e-9)
		if got.Value != r.Value || got.Volatility != r.Volatility || got.Deviation < r.Deviation {
			t.Fatalf("%v became %v", r, got)
		}
	})
}

// Two friends can arrange any results, and long streaks ended by upsets are what drives volatility up.
func TestArrangedResultsStayInRange(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		a, b := Initial(), Initial()
		for range 40 {
			score, away := scores.Draw(t, "score"), absences.Draw(t, "away")
			a, b = a.Idle(away), b.Idle(away)
			for range rapid.IntRange(1, 100).Draw(t, "streak") {
				a, b = Play(a, b, score)
				checkRange(t, a)
				checkRange(t, b)
			}
		}
	})
}

func TestUpsetAfterUpsetStaysInRange(t *testing.T) {
	for _, streak := range []int{1, 5} {
		a, b := Initial(), Initial()
		for game := range 400_000 {
			a, b = Play(a, b, float64(game/streak%2))
			checkRange(t, a)
			checkRange(t, b)
		}
	}
}

func checkRange(t rapid.TB, r Rating) {
	if sound := math.Abs(r.Value-1500) < 5000 && r.Deviation >= 45 && r.Deviation <= 350 && r.Volatility > 0; !sound {
		t.Fatalf("rating %+v", r)
	}
}

func TestARatingIsSettledForAsLongAsItSays(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		r := ratings.Draw(t, "r")
		switch lasts := r.SettledFor(); {
		case !r.Settled():
			near(t, "hours", lasts.Hours(), 0, 0)
		case lasts < 365*day:
			near(t, "deviation by then", r.Idle(lasts).Deviation, 110, 1e-6)
		case lasts > 365*day || !r.Idle(lasts).Settled():
			t.Fatalf("%v lasts %v", r, lasts)
		}
	})
}
