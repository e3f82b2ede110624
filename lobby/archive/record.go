package archive

import (
	"tictacssh/engine"
	"tictacssh/lobby/match"
)

// Tree returns the game for an analysis board, at its last move.
func (r *Record) Tree() (*engine.Tree, error) {
	tree := engine.NewTree(r.Variant)
	return tree, tree.Play(r.Moves...)
}

// sgfReasons follow the winner in a result.
var sgfReasons = map[engine.Reason]string{match.Resigned: "R", match.OutOfTime: "T", match.Abandoned: "F", match.NoFirstMove: "F"}

// SGF writes a game of lines as a record that other programs open. The players have the colours that they ended with.
func (r *Record) SGF() (string, error) {
	whole, err := r.After(len(r.Moves))
	if err != nil {
		return "", err
	}
	info := engine.SGFInfo{Result: "Void"}
	for _, seat := range match.Seats() {
		info.Names[whole.SideOf(seat)] = r.Seats[seat].Name
	}
	if winner, won := r.Result.Winner(); won {
		info.Result = whole.SideOf(winner).SGFColour() + "+" + sgfReasons[r.Reason]
	} else if r.Result == match.Drawn {
		info.Result = "0"
	}
	tree, _ := r.Tree() // the moves have just replayed
	return tree.SGF(info)
}
