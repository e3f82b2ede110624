package wording

import (
	"math/rand/v2"
	"slices"
	"testing"

	"tictacssh/engine"
)

func TestEachClosedBoardIsAnnouncedOnce(t *testing.T) {
	random, names, ties := rand.New(rand.NewPCG(1, 2)), [2]string{"Ann", "Bob"}, 0
	for range 50 {
		var said, want []string
		position := engine.Ultimate.Variant().Start()
		for !position.Outcome().Over() {
			legal, name := position.Legal(), names[position.Turn()]
			move := legal[random.IntN(len(legal))]
			position, _ = position.Play(move) // it is legal
			if sentence := ClosedBoard(name, position, move); sentence != "" {
				said = append(said, sentence)
			}
		}
		for board := range engine.Boards {
			status := position.(*engine.UltimatePosition).Board(board)
			if side, won := status.Winner(); won {
				want = append(want, names[side]+" takes the "+engine.BoardName(board)+" board.")
			} else if status == engine.Tie {
				want, ties = append(want, "The "+engine.BoardName(board)+" board is tied."), ties+1
			}
		}
		slices.Sort(said)
		if slices.Sort(want); !slices.Equal(said, want) {
			t.Fatalf("said %q, want %q", said, want)
		}
	}
	if ties == 0 {
		t.Error("no game had a tied board")
	}
}
