package wording

import (
	"strings"
	"testing"

	"tictacssh/lobby/archive"
)

func TestNobodyIsToldOfAStreakOfNoDays(t *testing.T) {
	for streak, wanted := range []string{"Solve it to start a streak.", "Your streak is 1 day."} {
		if text := DailyStanding(&archive.Daily{Streak: streak}, false); !strings.HasPrefix(text, wanted) {
			t.Errorf("a streak of %d reads %q", streak, text)
		}
	}
}
