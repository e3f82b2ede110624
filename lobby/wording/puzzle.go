package wording

import (
	"fmt"
	"strings"

	"tictacssh/engine"
	"tictacssh/engine/puzzle"
	"tictacssh/lobby/archive"
)

// ExerciseMarks are the letters of an exercise by colour, whatever the solver's own mark: a lesson's sentences name them.
var ExerciseMarks = [2]string{"X", "O"}

// Defender is the name of the solver's opponent.
const Defender = "Computer"

// ExerciseTitle names an exercise, such as "Daily puzzle 12, Gomoku".
func ExerciseTitle(e *archive.Exercise) string {
	game := e.Game.Variant().Title()
	switch {
	case e.Lesson != nil:
		return fmt.Sprintf("%s lesson, %d of %d", game, e.Lesson.Step, e.Lesson.Steps)
	case e.Daily != nil:
		return fmt.Sprintf("Daily puzzle %d, %s", e.Daily.Day.Number(), game)
	}
	return fmt.Sprintf("%s puzzle, rated %d", game, e.Rating)
}

// Goal says what is left to do in a puzzle.
func Goal(e *archive.Exercise) string {
	return fmt.Sprintf("%s to win in %d", ExerciseMarks[e.Solver()], e.Left())
}

// ExerciseNews says what the solver is to do, or what has come of their last move.
func ExerciseNews(e *archive.Exercise) string {
	switch v, played := e.Game.Variant(), len(e.Line); {
	case e.Lesson != nil && e.Result == "":
		return e.Lesson.Task
	case e.Lesson != nil:
		return "Right. " + e.Lesson.Done
	case e.Wrong != nil:
		return refutation(e)
	case e.Shown != nil:
		return "The solution: " + solution(e) + "."
	case e.Result == puzzle.Solved && played%2 == 0:
		return fmt.Sprintf("Solved: %s has to make a line, on %s.", ExerciseMarks[e.Solver().Other()], v.CellName(e.Line[played-1]))
	case e.Result == puzzle.Solved:
		return "Solved, with " + v.CellName(e.Line[played-1]) + "."
	case played > 0:
		return fmt.Sprintf("Right: %s. %s answers %s.", v.CellName(e.Line[played-2]), ExerciseMarks[e.Solver().Other()], v.CellName(e.Line[played-1]))
	case e.Game == engine.Misere:
		return "Leave " + ExerciseMarks[e.Solver().Other()] + " nothing but a line, in " + Count(e.WinIn, "move") + "."
	}
	return "Win in " + Count(e.WinIn, "move") + ", against any defence."
}

func refutation(e *archive.Exercise) string {
	v, outcome := e.Game.Variant(), e.Position.Outcome()
	text := "Not " + v.CellName(e.Wrong[0]) + ": "
	if len(e.Wrong) > 1 {
		text += ExerciseMarks[e.Solver().Other()] + " answers " + v.CellName(e.Wrong[1]) + ", and "
	}
	switch left := e.Left() - 1; {
	case outcome.Status == engine.Tie:
		return text + "the game is drawn."
	case outcome.Over():
		return text + "you have lost."
	case left == 0:
		return text + "your moves are used up."
	case left == 1:
		return text + "you cannot win with your last move."
	default:
		return text + "you cannot force a win in the " + Count(left, "move") + " left."
	}
}

func solution(e *archive.Exercise) string {
	names := e.Game.Variant().CellNames(e.History()[len(e.Moves):])
	for i := range names {
		names[i] = ExerciseMarks[e.Solver()^engine.Side(i%2)] + " " + names[i]
	}
	return strings.Join(names, ", ")
}

// PuzzleRating says the solver's rating, and what the puzzle has done to it. It is empty where none is at stake.
func PuzzleRating(e *archive.Exercise) string {
	switch rated := Rated(e.YourRating, e.Provisional); {
	case !e.Rated():
		return ""
	case !e.Counted:
		return "In puzzles you are " + rated + "."
	default:
		return "Your first attempt leaves you " + rated + ", " + Change(e.Change) + "."
	}
}

// Change says what a result did to a rating.
func Change(change int) string {
	switch {
	case change > 0:
		return fmt.Sprintf("up %d", change)
	case change < 0:
		return fmt.Sprintf("down %d", -change)
	}
	return "unchanged"
}

// DailyNote describes the daily puzzle in a few words.
func DailyNote(d *archive.Daily) string {
	z := d.Day.Puzzle()
	text := fmt.Sprintf("%s, win in %d", z.Game.Variant().Title(), z.WinIn)
	if d.Solved {
		text = "solved"
	}
	if d.Streak > 0 {
		text += fmt.Sprintf(", streak %d", d.Streak)
	}
	return text
}

// DailyStanding says someone's streak, and who has solved the puzzle.
func DailyStanding(d *archive.Daily, guest bool) string {
	text := "Your streak is " + Count(d.Streak, "day") + ". "
	switch {
	case guest:
		text = "A guest keeps no streak, and is not listed. "
	case d.GaveUp:
		text = "You have seen the solution, so this one no longer counts. "
	case d.Streak == 0 && !d.Solved:
		text = "Solve it to start a streak. "
	}
	switch others := d.Count - len(d.Solvers); {
	case d.Count == 0:
		return text + "Nobody is listed as a solver yet."
	case others > 0:
		return text + "Solved here by " + strings.Join(d.Solvers, ", ") + " and " + Count(others, "other") + "."
	}
	return text + "Solved here by " + strings.Join(d.Solvers, ", ") + "."
}

// Share returns the lines to paste into a chat once a daily puzzle is over, and otherwise "". They hold no move.
func Share(e *archive.Exercise, transport Transport) string {
	d := e.Daily
	if d == nil || !d.Solved && !d.GaveUp {
		return ""
	}
	result := "Solved in " + Count(d.Attempts, "attempt")
	if !d.Solved {
		result = "Not solved, after " + Count(max(1, d.Attempts-1), "attempt")
	} else if d.Streak > 1 {
		result += fmt.Sprintf(", %d days in a row", d.Streak)
	}
	return fmt.Sprintf("tictacssh daily %d: %s, win in %d\n%s\n%s", d.Day.Number(), e.Game.Variant().Title(), e.WinIn, result,
		strings.TrimSpace(transport.Command("puzzle daily", true)+"\n"+transport.Page("puzzle")))
}

// LessonOffer offers a game's lesson, given how to take it.
func LessonOffer(v engine.Variant, how string) string {
	return "New to " + v.Title() + "? " + how + " for a one-minute lesson."
}
