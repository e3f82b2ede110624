package classic

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"

	"tictacssh/engine"
)

var fields = script{
	game:     engine.Classic,
	notation: engine.Notation{Fields: true},
	seat:     seatWithMarks,
	turn: func(p player) (string, string) {
		return fmt.Sprintf("%s's (%s) turn\n", p.name, p.mark), "Select a field (1-9): "
	},
	board: func(marks []string) string {
		var board strings.Builder
		for square, mark := range marks {
			fmt.Fprintf(&board, "[%s]", cmp.Or(mark, strconv.Itoa(square+1)))
			if square%3 == 2 {
				board.WriteString("\n")
			}
		}
		return board.String()
	},
	ending: func(winner *player, board string) string {
		if winner == nil {
			return "It's a tie !\n" + board
		}
		return winner.name + " is the winner !\n" + board
	},
	// A bad field only repeats the prompt.
	complaints: map[engine.Code]string{engine.BadMove: "", engine.OffBoard: "", engine.Occupied: ""},
}

func seatWithMarks(d *dialogue) (players, error) {
	var seated players
	for i := range seated {
		name, err := d.askName(fmt.Sprintf("Name for player %d: ", i+1))
		if err != nil {
			return players{}, err
		}
		mark, err := ask(d, "Choose a mark (A-Z): ", func(typed string) (string, string, bool) {
			typed = engine.Retype(typed)
			mark := strings.ToUpper(typed)
			return mark, "", len(typed) == 1 && "A" <= mark && mark <= "Z" && mark != seated[engine.First].mark
		})
		if err != nil {
			return players{}, err
		}
		seated[i] = player{name, mark}
	}
	d.say(seated[engine.First].name + " starts.\n")
	return seated, nil
}
