package bot

import (
	"strconv"
	"testing"
	"testing/synctest"
	"time"

	"tictacssh/engine"
)

func TestLevelsHaveNumbersAndSomeHaveNames(t *testing.T) {
	for i, want := range []Level{Easy, "2", Medium, "4", "5", "6", "7", Hard} {
		for _, text := range []string{strconv.Itoa(i + 1), string(want), " " + string(want) + " "} {
			if got, err := ParseLevel(text); err != nil || got != want || got.Number() != i+1 || Levels()[i] != want {
				t.Errorf("%q is %q, number %d (%v), want %q", text, got, got.Number(), err, want)
			}
		}
	}
	if got, err := ParseLevel("HARD"); err != nil || got != Hard {
		t.Errorf("HARD is %q (%v)", got, err)
	}
	for _, text := range []string{"", "0", "9", "08", "harder"} {
		if _, err := ParseLevel(text); engine.CodeOf(err) != engine.BadOption || Level(text).Number() != 0 {
			t.Errorf("%q: error %v, want a bad option", text, err)
		}
	}
}

func TestLevelsUpToMediumNeedNoCore(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		pool, start := NewPool(1), time.Now()
		pool.acquire(t.Context(), newTurn(time.Second))
		for _, game := range []engine.Game{engine.Ultimate, engine.Gomoku} {
			for _, level := range Levels()[:Medium.Number()] {
				selfPlay(t, pool, game.Variant().Start(), [2]Level{level, level}, 1, time.Second)
			}
		}
		if waited := time.Since(start); waited != 0 {
			t.Errorf("waited %v", waited)
		}
	})
}
