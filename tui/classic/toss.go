package classic

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"

	"tictacssh/engine"
)

var toss = script{
	game:     engine.Classic,
	notation: engine.Notation{Pairs: true, Origin: 1},
	seat:     seatByToss,
	turn: func(p player) (string, string) {
		return "", fmt.Sprintf("%s (%s), enter row and column (1-3): ", p.name, p.mark)
	},
	board: func(marks []string) string {
		var rows []string
		for row := range slices.Chunk(marks, 3) {
			text := fmt.Sprintf(" %1s | %1s | %1s", row[0], row[1], row[2])
			rows = append(rows, strings.TrimRight(text, " ")+"\n")
		}
		return strings.Join(rows, "---+---+---\n")
	},
	ending: func(winner *player, board string) string {
		if winner == nil {
			return board + "It's a tie.\n"
		}
		return board + winner.name + " wins!\n"
	},
	complaints: map[engine.Code]string{
		engine.OffBoard: "That position is not on the board.\n",
		engine.Occupied: "That position is already taken.\n",
	},
}

func seatByToss(d *dialogue) (players, error) {
	first, err := d.askName("First player, enter your name: ")
	if err != nil {
		return players{}, err
	}
	second, err := d.askName("Second player, enter your name: ")
	if err != nil {
		return players{}, err
	}
	coin := d.Coin
	if coin == nil {
		coin = func() bool { return rand.N(2) == 0 }
	}
	if !coin() {
		first, second = second, first
	}
	d.say(first + " wins the toss and plays X.\n")
	return players{{first, "X"}, {second, "O"}}, nil
}
