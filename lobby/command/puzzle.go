package command

import (
	"cmp"
	"strings"

	"tictacssh/engine"
	"tictacssh/lobby"
	"tictacssh/lobby/match"
	"tictacssh/lobby/wording"
)

var puzzleCommands = []Command{
	{
		Name: "puzzle", Aliases: []string{"puzzles"}, Args: "[daily]", Help: "solve a puzzle near your rating, or the daily one", Options: []*Option{gameOption},
		Entry: Entry{4, "z", "Puzzles", false}, Anywhere: true, Intent: lobby.Puzzle, run: startPuzzle,
	},
	{Name: "lesson", Help: "learn Ultimate, vanish or swap2 in a minute", Options: []*Option{gameOption}, Anywhere: true, Intent: lobby.Lesson, run: startLesson},
}

var exerciseCommands = []Command{
	exerciseAction(lobby.Retry, "r", "take a wrong move back"),
	exerciseAction(lobby.Solution, "s", "give up, and see the solution"),
	exerciseAction(lobby.Next, "n", "go on to the next position"),
	{Name: "board", Help: "show the board", run: func(*Call) (Result, error) { return ShowBoard, nil }},
	{Name: "cells", Help: "say in words where the marks are", run: onExercise(func(e *lobby.Exercise) string { return wording.Cells(e.Position, wording.ExerciseMarks) })},
	{Name: "rules", Help: "explain the game", run: onExercise(func(e *lobby.Exercise) string { return strings.Join(e.Game.Rules(), " ") })},
	{Name: "menu", Aliases: []string{"back"}, Help: "go back to your room, or to the menu", run: func(c *Call) (Result, error) {
		c.Visitor.LeaveExercise()
		return nil, nil
	}},
	{Name: "help", Help: "show this list", run: onExercise(func(e *lobby.Exercise) string { return helpAtBoard(InExercise, e.Game.Variant(), "") })},
	{Name: "quit", Help: "disconnect", run: quit},
}

func exerciseAction(a match.Action, key, help string) Command {
	return Command{Name: string(a), Help: help, Action: a, Entry: Entry{Key: key}, run: func(c *Call) (Result, error) { return nil, c.Visitor.Practise(a) }}
}

// onExercise is the handler that says something of the open exercise, unless an opponent has just ended it.
func onExercise(text func(*lobby.Exercise) string) func(*Call) (Result, error) {
	return func(c *Call) (Result, error) {
		if e := c.Visitor.Exercise(); e != nil {
			return Notice(text(e)), nil
		}
		return nil, nil
	}
}

// namedGame returns the game of the option, or "".
func (c *Call) namedGame() (string, error) {
	if !c.has(gameOption) {
		return "", nil
	}
	game, err := engine.ParseGame(c.values[gameOption])
	return string(game), err
}

func startPuzzle(c *Call) (Result, error) {
	game, err := c.namedGame()
	switch word := strings.ToLower(c.arg(0)); {
	case err != nil:
		return nil, err
	case word == "":
		return c.enter(lobby.Puzzle, game)
	case word != lobby.DailyTarget:
		return nil, engine.BadOption.Refuse("%.30q does not belong here. Write puzzle daily, or puzzle --game GAME.", word)
	case game != "":
		return nil, engine.BadOption.Refuse("The daily puzzle is the same for everyone, so it cannot go with --game.")
	}
	return c.enter(lobby.Puzzle, lobby.DailyTarget)
}

func startLesson(c *Call) (Result, error) {
	game, err := c.namedGame()
	if err != nil {
		return nil, err
	}
	if c.View.Scene != nil {
		game = cmp.Or(game, string(c.View.Variant.Game))
	}
	return c.enter(lobby.Lesson, game)
}

// ParseInExercise reads a line that is no move, given in a puzzle or a lesson, without its slash.
func ParseInExercise(line string) (*Call, error) { return parseIn(InExercise, line) }
