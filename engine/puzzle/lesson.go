package puzzle

import (
	"slices"
	"strings"

	"tictacssh/engine"
)

// Lesson is what goes with one position of a game's lesson.
type Lesson struct {
	Step, Steps int // from 1
	Task        string
	Hint        string // after a wrong move
	Done        string // after a right one
}

type lessonRow struct {
	moves            string
	right            string // the moves that will do, or with "not" before them those that will not
	task, hint, done string
}

const anyMove = "not"

var lessons = map[engine.Game][]lessonRow{
	engine.Ultimate: {
		{
			"", "c1 f1 i1 c4 f4 i4 c7 f7 i7",
			"The square that you play picks the small board where O must answer. Send O to the top right board.",
			"Play the top right square of any small board, such as f4.",
			"A top right square sends O to the top right board.",
		},
		{
			"d4 b2 f4 h2", "e4",
			"O played a centre square, so you are sent to the centre board. Take it with three in a row.",
			"Fill the gap between d4 and f4.",
			"The centre board is yours, and now closed.",
		},
		{
			"d4 b2 f4 h2 e4 e2", "not b5 h5 b8 e8 h8",
			"O sent you to a closed board, so you may play on any open one. Do so without giving O the same freedom.",
			"A centre square would send O to the closed centre board.",
			"O is tied to one board. Think of where each move sends your opponent.",
		},
		{
			"d4 b2 f4 h2 e4 d2 a6 a8 b6 d8 c6 i8 g4 c2 i4 i2", "h4",
			"Three small boards in a row decide the game. You have two. Take the third.",
			"Fill the gap between g4 and i4.",
			"Three boards in a row: the game is yours.",
		},
	},
	engine.Vanish: {
		{
			"a1 b2 c1 b1 b3 a2", anyMove,
			"You have only three marks, and your oldest, on a1, is fading. Play anywhere, and watch it go.",
			"",
			"The mark on a1 has gone, and c1 goes next.",
		},
		{
			"a1 a2 b1 c2 b2 a3", "b3",
			"A fading mark cannot be part of your line. Three squares seem to make one. Find the one that does.",
			"Your mark on a1 goes as you play. Use b1 and b2.",
			"The line is made of your newest three marks.",
		},
		{
			"b1 c1 b3 c2 a1 b2", "a2",
			"O's marks fade too. O seems to threaten three lines, but only one is real. Block it.",
			"O's mark on c1 goes next. The danger is in b2 and c2.",
			"Only the newest two marks of a side can threaten a line.",
		},
	},
	engine.Swap2: {
		{
			"h8 i9", anyMove,
			"The opener places three stones, X, O and X, and the other player then picks a side. Place the third.",
			"",
			"Your opponent will take the better side, so an opener keeps it even.",
		},
		{
			"h8 a1 i8", "swap",
			"Now you pick. A stone would keep you O, and swap makes you X. Take the better side.",
			"X has two stones in the middle, and O one in a corner. Swap.",
			"You are X now, and your opponent plays on as O.",
		},
		{
			"h8 i9 m3", "add",
			"If you cannot tell, add lets you place two more stones, and the opener must pick. Try it.",
			"Choose add.",
			"You would now place an O and an X, and the opener would pick a side.",
		},
		{
			"c8 k2 d8 e6 e8 f10 g8 d11 h8 h5 k3 i10 k4 m9 k5 g12 k6 b5", "k7",
			"From there on it is gomoku, but a line must be exactly five long. Make one.",
			"On f8 it would be six, which does nothing. Look at column k.",
			"Exactly five: the game is yours.",
		},
	},
}

// HasLesson reports whether a game has a lesson.
func HasLesson(game engine.Game) bool { return lessons[game] != nil }

// LessonGames returns the games that have a lesson.
func LessonGames() []engine.Game {
	return slices.DeleteFunc(engine.Presets(), func(game engine.Game) bool { return !HasLesson(game) })
}

// LessonStep returns a position of a game's lesson, counted from 1, as a puzzle of one move. It reports false if there is none.
func LessonStep(game engine.Game, number int) (Puzzle, bool) {
	rows := lessons[game]
	if number < 1 || number > len(rows) {
		return Puzzle{}, false
	}
	row, v := rows[number-1], game.Variant()
	z := Puzzle{Game: game, first: &step{}, Lesson: &Lesson{number, len(rows), row.task, row.hint, row.done}}
	for name := range strings.FieldsSeq(row.moves) {
		move, _ := engine.Standard.Parse(v, name) // a test plays every lesson
		z.Moves = append(z.Moves, move)
	}
	names, negated := strings.CutPrefix(row.right, "not")
	for _, move := range z.Start().Legal() {
		if slices.Contains(strings.Fields(names), v.CellName(move)) != negated {
			z.first.right = append(z.first.right, branch{move: move, reply: noMove})
		}
	}
	return z, true
}
