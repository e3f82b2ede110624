package wording

import (
	"fmt"
	"slices"
	"strings"

	"tictacssh/engine"
	"tictacssh/engine/bot"
)

// AnalysisMarks are the letters of an analysis board, by colour.
var AnalysisMarks = [2]string{"X", "O"}

// Proved returns "win", "draw" or "loss", or "" for an estimate.
func Proved(w bot.Worth) string {
	if !w.Proved {
		return ""
	}
	return [...]string{"loss", "draw", "win"}[int(2*w.Chances)]
}

// Distance returns in how many moves a line from a position wins or loses by force, or else 0.
func Distance(p engine.Position, line bot.Line) int {
	if !line.Won() && !line.Lost() {
		return 0
	}
	return winsIn(p, line.Moves)
}

// winsIn counts the winner's moves in a line, or returns 0 if nobody has won at its end.
func winsIn(p engine.Position, moves []engine.Move) int {
	var stones [2]int
	for _, move := range moves {
		if !move.IsChoice() {
			stones[p.Turn()]++
		}
		p, _ = p.Play(move) // the computer's lines are legal
	}
	if winner, won := p.Outcome().Status.Winner(); won {
		if p.Variant().Game == engine.Misere { // where the loser makes the last move
			return stones[winner.Other()]
		}
		return stones[winner]
	}
	return 0
}

// Worth says what a line from a position brings its player, such as "62%", "draw" or "win in 3".
func Worth(p engine.Position, line bot.Line) string {
	switch distance := Distance(p, line); {
	case distance > 0:
		return fmt.Sprintf("%s in %d", Proved(line.Worth), distance)
	case line.Proved:
		return Proved(line.Worth)
	}
	return Percent(line.Chances)
}

// ToMove says whose move it is on an analysis board, or how the game has ended.
func ToMove(p engine.Position) string {
	switch winner, won := p.Outcome().Status.Winner(); {
	case won:
		return AnalysisMarks[winner] + " has won"
	case p.Outcome().Over():
		return "The game is drawn"
	}
	choices := slices.DeleteFunc(p.Legal(), func(move engine.Move) bool { return !move.IsChoice() })
	return strings.Join(append([]string{AnalysisMarks[p.Turn()] + " to move"}, p.Variant().CellNames(choices)...), ", or ")
}

// Variations names the other moves that have been tried at a tree's place, if there are any.
func Variations(tree *engine.Tree) string {
	var parts []string
	if moves := tree.Alternatives(); len(moves) > 1 {
		parts = append(parts, fmt.Sprintf("Variations of move %d: %s.", tree.Played(), Moves(tree.Variant, moves)))
	}
	if moves := tree.Continuations(); len(moves) > 0 {
		parts = append(parts, "Next: "+strings.Join(tree.Variant.CellNames(moves), " or ")+".")
	}
	return strings.Join(parts, " ")
}

// Analysis gives the computer's lines from a position, one to a row.
func Analysis(p engine.Position, lines []bot.Line) string {
	rows := []string{ToMove(p) + "."}
	for i, line := range lines {
		row := fmt.Sprintf("%d. %s: %s.", i+1, p.Variant().CellName(line.Moves[0]), Worth(p, line))
		if len(line.Moves) > 1 {
			row += " Then " + Moves(p.Variant(), line.Moves[1:]) + "."
		}
		rows = append(rows, row)
	}
	return strings.Join(rows, "\n")
}
