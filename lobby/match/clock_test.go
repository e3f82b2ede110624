package match_test

import (
	"testing"
	"time"

	"pgregory.net/rapid"

	"tictacssh/engine"
	"tictacssh/lobby/match"
)

var clockTexts = map[string]string{ // "" for a refusal
	"3+2": "3+2", "\t3 + 2\r\n": "3+2", "3|2": "3+2", "5": "5+0", "0.5+0": "0.5+0", "0,5": "0.5+0", ".5+1": "0.5+1",
	"None": "none", "180+180": "180+180", "0.0167": "0.0167+0",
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
