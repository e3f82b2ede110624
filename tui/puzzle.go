package tui

import (
	"slices"
	"time"

	"tictacssh/engine"
	"tictacssh/engine/puzzle"
	"tictacssh/lobby"
	"tictacssh/lobby/command"
	"tictacssh/lobby/match"
	"tictacssh/lobby/wording"
	"tictacssh/tui/board"
	"tictacssh/tui/canvas"
)

var (
	keyDaily    = bind("d", "daily puzzle", "")
	keyPuzzle   = bind(keyOf(command.Outside, "puzzle"), "puzzle", "solve a puzzle meanwhile")
	keyLesson   = bind("e", "lesson", "a one-minute lesson")
	keyRetry    = exerciseKey(lobby.Retry)
	keySolution = exerciseKey(lobby.Solution)
	keyNext     = exerciseKey(lobby.Next)
)

func exerciseKey(a match.Action) *binding {
	c := command.Find(command.InExercise, string(a))
	return bind(c.Entry.Key, c.Name, c.Help)
}

func practise(intent lobby.Intent, target string) func(env) action {
	return func(env) action { return &lobby.Request{Intent: intent, Target: target} }
}

var dailyItem = item{id: "daily", key: keyDaily, label: "Daily puzzle", open: practise(lobby.Puzzle, lobby.DailyTarget)}

func openPuzzles(env) action {
	items := []item{dailyItem, {key: keyPuzzle, label: "Any game", detail: "near your rating", open: practise(lobby.Puzzle, "")}}
	for _, game := range slices.Backward(puzzle.Games()) {
		items = append(items, item{label: game.Variant().Title() + " puzzles", open: practise(lobby.Puzzle, string(game))})
	}
	for _, game := range puzzle.LessonGames() {
		items = append(items, item{label: "Learn " + game.Variant().Title(), detail: "one minute", open: practise(lobby.Lesson, string(game))})
	}
	return &listScreen{title: "Puzzles and lessons", selected: items[1].label, items: func(*env) []item { return items }}
}

// dailyNote is what the home screen says of a day's puzzle.
type dailyNote struct {
	day  puzzle.Day
	text string
}

// followExercise opens, updates or closes the screen of the visitor's puzzle or lesson.
func (m *Model) followExercise() {
	e := m.Visitor.Exercise()
	at := slices.IndexFunc(m.screens, func(s screen) bool { _, is := s.(*exerciseScreen); return is })
	switch {
	case e != nil && at < 0:
		m.apply(new(exerciseScreen).show(e, m.space))
	case e != nil:
		m.screens[at].(*exerciseScreen).show(e, m.space)
	case at >= 0:
		m.screens, m.question = m.screens[:at], nil
	}
	if e != nil {
		m.daily = dailyNote{}
	} else if m.room == nil && m.daily.day != puzzle.DayOf(time.Now()) {
		if d, err := m.Visitor.Daily(); err == nil { // the home screen does without
			m.daily = dailyNote{d.Day, wording.DailyNote(d)}
		}
	}
}

// exerciseScreen is a puzzle or a lesson. This file takes its keys.
type exerciseScreen struct {
	*lobby.Exercise
	board board.Board
	back  int // how many moves of an attempt that has ended are stepped back
}

func (s *exerciseScreen) show(e *lobby.Exercise, space canvas.Area) *exerciseScreen {
	before := s.Exercise
	if e == before {
		return s
	}
	fresh := before == nil || before.ID != e.ID || before.Lesson != e.Lesson
	if s.Exercise = e; fresh {
		s.board = board.New()
		s.board.Labelled = true // the text names cells
	}
	s.step(0)
	switch b := &s.board; {
	case e.Wrong != nil && layOut(b, space, extras{}).Whole(): // otherwise the refutation is what must be in sight
		b.Cursor = e.Wrong[0]
	case b.Last != board.NoSquare && (fresh || e.Result != ""):
		b.Cursor = b.Last
	case fresh:
		b.Cursor = e.Game.Variant().Centre()
	}
	s.board.Aiming = e.Result == ""
	s.board.BeginTurn()
	return s
}

// step shows the board some moves before the last, but not before the puzzle's start.
func (s *exerciseScreen) step(back int) {
	moves := s.History()
	s.back = max(0, min(back, len(moves)-len(s.Moves)))
	moves = moves[:len(moves)-s.back]
	position, _ := s.Game.Variant().Replay(moves) // a part of what has been played
	s.board.Show(position, moves, wording.ExerciseMarks)
}

func (s *exerciseScreen) can(a match.Action) bool {
	return slices.Contains(lobby.ExerciseActions(s.Exercise), a)
}

func (s *exerciseScreen) press(e env, k keyPress) action {
	visitor := e.Visitor
	switch share := wording.Share(s.Exercise, e.Transport); {
	case k.is(keyBack):
		visitor.LeaveExercise()
	case k.is(keyHelp):
		return newHelp(s.Game.Variant().Title(), s.Game.Rules(), s.explained())
	case k.is(keyMouse):
		return toggleMouse{}
	case k.is(keyCopy) && share != "":
		return copyText(share)
	case k.is(keyRetry), k.is(keyChoose) && s.can(lobby.Retry):
		return visitor.Practise(lobby.Retry)
	case k.is(keyNext), k.is(keyChoose) && s.Lesson != nil && s.Result != "":
		return visitor.Practise(lobby.Next)
	case k.is(keySolution) && s.can(lobby.Solution) && !s.Counted:
		return ask("Give this puzzle up?", choice{keySolution, job(func() action { return visitor.Practise(lobby.Solution) })})
	case k.is(keySolution):
		return visitor.Practise(lobby.Solution)
	case s.Result == "":
		result, _ := aim(&s.board, s.Position, k, func(move engine.Move) action { return s.play(visitor, move) })
		return result
	case k.is(keyAcross):
		s.step(s.back - k.step(keyAcross))
		s.board.Cursor = s.board.Last // which keeps it in sight
	}
	return nil
}

func (s *exerciseScreen) play(visitor *lobby.Visitor, move engine.Move) error {
	err := visitor.Solve(move)
	if err == nil && !move.IsChoice() {
		s.board.Cursor = move
	}
	return err
}

func (s *exerciseScreen) click(e env, x, y int) action {
	l, _ := s.layOut(&e)
	if square, hit := l.SquareAt(x, y); hit {
		return s.play(e.Visitor, square)
	}
	return nil
}
