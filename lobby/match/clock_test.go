package match_test

import (
	"slices"
	"testing"
	"time"

	"pgregory.net/rapid"

	"tictacssh/engine"
	"tictacssh/lobby/match"
)

var clockTexts = map[string]string{ // "" for a refusal
	"3+2": "3+2", "\t3 + 2\r\n": "3+2", "3|2": "3+2", "5": "5+0", "0.5+0": "0.5+0", "0,5": "0.5+0", ".5+1": "0.5+1",
	"None": "none", "3d": "3d", "1 Day": "1d", "0d": "", "15d": "", "180+180": "180+180", "0.0167": "0.0167+0",
	"": "", "0": "", "0+5": "", "0.01": "", "181": "", "3+181": "", "-3": "", "3+": "", "3+2+1": "", "1e2": "", "NaN": "", "99999999": "",
}

func TestParseClock(t *testing.T) {
	for text, want := range clockTexts {
		clock, err := match.ParseClock(text)
		if want == "" && engine.CodeOf(err) != engine.BadOption || want != "" && (err != nil || clock.String() != want) {
			t.Errorf("ParseClock(%q) = %v, %v; want %q", text, clock, err, want)
		}
	}
}

// A clock is stored as its text, so one that cannot be read back would stop the next start.
func TestEveryClockSurvivesItsText(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		clock := match.Clock{
			Initial:   time.Duration(rapid.IntRange(1000, 180*60_000).Draw(t, "ms")) * time.Millisecond,
			Increment: time.Duration(rapid.IntRange(0, 180).Draw(t, "s")) * time.Second,
		}
		if again, err := match.ParseClock(clock.String()); again != clock {
			t.Fatalf("%v came back as %v, %v", clock, again, err)
		}
	})
}

func FuzzParseClock(f *testing.F) {
	for text := range clockTexts {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		clock, err := match.ParseClock(text)
		if err != nil {
			if engine.CodeOf(err) != engine.BadOption {
				t.Fatalf("%v is no refusal", err)
			}
			return
		}
		if again, err := match.ParseClock(clock.String()); err != nil || again != clock {
			t.Fatalf("%v came back as %v, %v", clock, again, err)
		}
	})
}

// At 1+2 the quota gains 0.71 s a move, starts at 2.13 s and holds 4.97 s.
func TestLagQuota(t *testing.T) {
	m, now := match.New(match.Terms{Variant: engine.Gomoku.Variant(), Clock: match.Clock{Initial: time.Minute, Increment: 2 * time.Second}}, true, epoch), epoch
	round := func(lag time.Duration) (refunded time.Duration) {
		before := m.Banked[match.Opener]
		m.Lag[match.Opener], now = lag, now.Add(lag)
		for _, seat := range match.Seats() {
			m, _ = m.Play(seat, engine.Move(2*len(m.Moves)), now)
		}
		return m.Banked[match.Opener] - (before - lag + 2*time.Second)
	}
	round(0) // before the clocks start
	got := []time.Duration{round(6 * time.Second), round(6 * time.Second)}
	for range 7 {
		round(0)
	}
	got = append(got, round(6*time.Second), round(300*time.Millisecond))
	if want := []time.Duration{2130 * time.Millisecond, 710 * time.Millisecond, 4970 * time.Millisecond, 300 * time.Millisecond}; !slices.Equal(got, want) {
		t.Errorf("refunds %v, want %v", got, want)
	}
}
