package classic

import (
	"cmp"
	"fmt"
	"strings"

	"tictacssh/engine"
)

var coords = script{
	game:     engine.FillUp,
	notation: engine.Notation{Pairs: true, Origin: 0},
	seat:     func(*dialogue) (players, error) { return players{{mark: "X"}, {mark: "O"}}, nil },
	turn:     func(p player) (string, string) { return "", p.mark + "'s turn: " },
	board: func(marks []string) string {
		var board strings.Builder
		board.WriteString("- 0 1 2")
		for square, mark := range marks {
			if square%3 == 0 {
				fmt.Fprintf(&board, "\n%d", square/3)
			}
			board.WriteString(" " + cmp.Or(mark, "."))
		}
		return board.String() + "\n"
	},
	ending: func(_ *player, board string) string { return board },
	complaints: map[engine.Code]string{
		engine.OffBoard: "That space is not on the board!\n",
		engine.Occupied: "That space is already taken!\n",
	},
}
