package wording

import (
	"fmt"
	"math"
	"strings"

	"tictacssh/engine"
	"tictacssh/engine/bot"
	"tictacssh/lobby/archive"
)

// Review gives the computer's verdict on a game: the move that decided it.
func Review(game *archive.Record, review bot.Review) string {
	label := "Review (an estimate)"
	if review.Exact {
		label = "Review (exact)"
	}
	mark, found := review.Decisive()
	at, err := game.After(mark.Index)
	if !found || err != nil {
		return label + ": no move threw the result away."
	}
	worth := func(result int, w bot.Worth) string {
		switch {
		case result != 0 || w.Proved:
		case w.Chances >= bot.ClearLead:
			return "a lead"
		case w.Chances <= 1-bot.ClearLead:
			return "a hard game"
		default:
			return "an open game" // a search that sees no win has not found a draw
		}
		return [...]string{"a loss", "a draw", "a win"}[1+result]
	}
	before, after := mark.Results()
	return fmt.Sprintf("%s: move %d, %s by %s, turned %s into %s. Better was %s.", label, mark.Index+1,
		game.Variant.CellName(game.Moves[mark.Index]), game.Seats[at.ToAct()].Name, worth(before, mark.Before), worth(after, mark.After),
		game.Variant.CellName(mark.Better))
}

// MarkKind names a kind of bad move, such as "missed win".
func MarkKind(kind bot.Kind) string { return strings.ReplaceAll(string(kind), "_", " ") }

// feats follow "to" or "let X".
var feats = map[bot.Feat]string{
	bot.OpenFour: "make an open four", bot.TwoFours: "make two fours", bot.FourThree: "make a four and an open three",
	bot.TwoThrees: "make two open threes", bot.Four: "make a four", bot.OpenThree: "make an open three",
	bot.Fork: "make two threats at once", bot.Threat: "threaten a line", bot.TakeBoard: "take a board",
	bot.FreeMove: "choose any board", bot.BetterSide: "choose the better side",
}

// Reason says why a marked move was bad, such as "This let O make an open four with g8, and force a win in 2."
func Reason(game *archive.Record, mark bot.Mark) string {
	v := game.Variant
	at, _ := game.After(mark.Index) // the review has vouched for the moves
	mover, other := game.Seats[at.ToAct()].Mark, game.Seats[at.ToAct().Other()].Mark
	if _, opening := at.Position.(engine.Opening); opening && mark.Index < longestOpening { // the letters may yet change hands
		mover, other = game.Seats[at.ToAct()].Name, game.Seats[at.ToAct().Other()].Name
	}
	feat, length := feats[mark.Feat], ""
	if moves := winsIn(at.Position, mark.Line); moves > 0 {
		length = fmt.Sprintf(" in %d", moves)
	}
	if mark.Kind == bot.MissedWin {
		text := fmt.Sprintf("%s missed a forced win%s, starting with %s", mover, length, v.CellName(mark.Better))
		if mark.Feat == bot.Finish {
			text = fmt.Sprintf("%s missed a win in one, at %s", mover, v.CellName(mark.Better))
		} else if feat != "" {
			text += " to " + feat
		}
		if mark.After.Lost() {
			text += ", and now loses by force"
		}
		return text + "."
	}
	if len(mark.Line) == 1 { // the move ended the game
		return "This ended the game, and " + map[bool]string{true: "lost it.", false: "only drew it."}[mark.After.Lost()]
	}
	reply := v.CellName(mark.Line[1])
	fall := fmt.Sprintf("%s's chances fell from %s to %s.", mover, Percent(mark.Before.Chances), Percent(mark.After.Chances))
	switch {
	case mark.Feat == bot.Finish:
		return fmt.Sprintf("This let %s win at once, with %s.", other, reply)
	case mark.After.Lost() && feat != "":
		return fmt.Sprintf("This let %s %s with %s, and force a win%s.", other, feat, reply, length)
	case mark.After.Lost():
		return fmt.Sprintf("This let %s force a win%s, starting with %s.", other, length, reply)
	case feat != "":
		return fmt.Sprintf("This let %s %s with %s. %s", other, feat, reply, fall)
	}
	return fmt.Sprintf("This let %s gain ground with %s. %s", other, reply, fall)
}

// longestOpening is the most moves that settle the sides: five stones and two choices.
const longestOpening = 7

// Mark is all that a review says of one move.
func Mark(game *archive.Record, mark bot.Mark) string {
	text := fmt.Sprintf("A %s: better was %s. %s", MarkKind(mark.Kind), game.Variant.CellName(mark.Better), Reason(game, mark))
	if len(mark.Line) > 2 {
		text += " The line: " + Moves(game.Variant, mark.Line) + "."
	}
	return text
}

// Moves lists moves as they are typed.
func Moves(v engine.Variant, moves []engine.Move) string {
	return strings.Join(v.CellNames(moves), " ")
}

// Percent writes chances. It keeps 0% and 100% for what is certain.
func Percent(chances float64) string {
	percent := math.Round(100 * chances)
	if chances > 0 && chances < 1 {
		percent = min(max(percent, 1), 99)
	}
	return fmt.Sprintf("%.0f%%", percent)
}

// Reviewing says how far a review has come.
func Reviewing(done, positions int) string {
	return fmt.Sprintf("Reviewing the game: %d%%.", 100*done/positions)
}
