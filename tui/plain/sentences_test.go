package plain

import (
	"strings"
	"testing"
	"time"

	"tictacssh/engine"
	"tictacssh/lobby/match"
	"tictacssh/lobby/room"
)

// spoken returns what the player who is to act hears of the last of some moves, without the grid.
func spoken(t *testing.T, game engine.Game, cells string) string {
	t.Helper()
	view := func(m match.Match) room.View {
		scene := &room.Scene{Match: m, GameID: "G", Players: [2]room.Player{{Name: "Ann"}, {Name: "Bob"}}}
		scene.Players[m.SeatOf(engine.First)].Mark, scene.Players[m.SeatOf(engine.Second)].Mark = "X", "O"
		return room.View{Scene: scene, Seated: true, You: m.ToAct()}
	}
	var out strings.Builder
	voice := sentences{Config: Config{Console: NewConsole(t.Context(), &out, false, false, EditKeys{})}}
	before, after := match.Match{}, match.New(match.Terms{Variant: game.Variant()}, false, time.Now())
	for cell := range strings.FieldsSeq(cells) {
		move, err := engine.Standard.Parse(after.Variant, cell)
		if before = after; err == nil {
			after, err = before.Play(before.ToAct(), move, time.Now())
		}
		if err != nil {
			t.Fatalf("%s: %v", cell, err)
		}
	}
	if cells != "" {
		voice.moved(view(before), view(after))
	}
	voice.status(view(after))
	_ = voice.Console.Close() // into memory
	return strings.ReplaceAll(strings.TrimSpace(out.String()), "\n", " | ")
}

func TestSwap2IsSpokenStepByStep(t *testing.T) {
	const (
		even   = " Your opponent then chooses a side, so keep it even."
		choose = "Choose your side: play a cell to be O, or type swap to be X."
		swaps  = " swaps, and takes the side of the first stone. | "
		annIsX = "The sides are settled: Ann is X, and Bob is O. | "
		bobIsX = "The sides are settled: Bob is X, and Ann is O. | "
	)
	for moves, want := range map[string]string{
		"":                        "Your turn, Ann. Place opening stone 1 of 3, for X." + even,
		"a1":                      "Ann plays a1. | Your turn, Ann. Place opening stone 2 of 3, for O." + even,
		"a1 b1":                   "Ann plays b1. | Your turn, Ann. Place opening stone 3 of 3, for X." + even,
		"a1 b1 c1":                "Ann plays c1. | Your turn, Bob. " + choose + " Or type add, to place two more stones and let your opponent choose.",
		"a1 b1 c1 d1":             "Bob plays d1. | " + annIsX + "Your turn, Ann, as X.",
		"a1 b1 c1 d1 e1":          "Ann plays e1. | Your turn, Bob, as O.",
		"a1 b1 c1 swap":           "Bob" + swaps + bobIsX + "Your turn, Ann, as O.",
		"a1 b1 c1 add":            "Bob chooses to add two stones, and leaves the choice of sides to the opponent. | Your turn, Bob. Place added stone 1 of 2, for O." + even,
		"a1 b1 c1 add d1":         "Bob plays d1. | Your turn, Bob. Place added stone 2 of 2, for X." + even,
		"a1 b1 c1 add d1 e1":      "Bob plays e1. | Your turn, Ann. " + choose,
		"a1 b1 c1 add d1 e1 f1":   "Ann plays f1. | " + bobIsX + "Your turn, Bob, as X.",
		"a1 b1 c1 add d1 e1 swap": "Ann" + swaps + annIsX + "Your turn, Bob, as O.",
	} {
		if got := spoken(t, engine.Swap2, moves); got != want {
			t.Errorf("after %q:\n got %s\nwant %s", moves, got, want)
		}
	}
}
