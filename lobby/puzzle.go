package lobby

import (
	"cmp"
	"reflect"
	"slices"
	"strings"
	"sync/atomic"
	"time"

	"tictacssh/engine"
	"tictacssh/engine/puzzle"
	"tictacssh/lobby/archive"
	"tictacssh/lobby/match"
	"tictacssh/lobby/room"
	"tictacssh/lobby/store"
)

// Exercise is a puzzle or a lesson that is being played.
type Exercise = archive.Exercise

// DailyTarget is the target of a request for the daily puzzle. Any other is a game, or empty for any game.
const DailyTarget = "daily"

// study is a visitor's puzzles and lessons. They need no room, and can fill a wait in one.
type study struct {
	open    atomic.Pointer[openExercise]
	unkept  atomic.Pointer[archive.Solver] // of someone who is not stored
	offered []engine.Game                  // need no asking again whether to offer their lesson; only the interface's goroutine uses it
}

type openExercise struct {
	*Exercise
	room *room.Room // in which it was begun, if any
}

// engaged reports whether a room holds a game between people, which no exercise may hide.
func engaged(s *room.Scene) bool { return s.Playing() && !s.Solo || s.MatchGoesOn() }

// Exercise returns what the visitor is solving, or nil. It ends as soon as they have an opponent or enter a room.
func (v *Visitor) Exercise() *Exercise {
	open := v.study.open.Load()
	if open == nil {
		return nil
	}
	if r := v.Room(); r != nil && (r != open.room || engaged(r.Scene())) {
		v.study.open.CompareAndSwap(open, nil)
		return nil
	}
	return open.Exercise
}

// LeaveExercise ends what the visitor is solving.
func (v *Visitor) LeaveExercise() { v.study.open.Store(nil) }

// practise begins what a request for a puzzle or a lesson asks for.
func (v *Visitor) practise(request Request) error {
	r, game := v.Room(), engine.Game(request.Target)
	if r != nil && engaged(r.Scene()) {
		return match.NotNow.Refuse("A game is under way here. Finish it, or go to the menu first.")
	}
	if err := checkPractice(request); err != nil {
		return err
	}
	var e *Exercise
	err := v.updateSolver(func(s *archive.Solver) (err error) {
		switch {
		case request.Intent == Lesson:
			z, _ := puzzle.LessonStep(game, 1)
			e = &Exercise{Attempt: z.Begin()}
			markOffered(s, game)
		case request.Target == DailyTarget:
			e = s.Today(time.Now())
			err = v.Lobby.Archive.ListSolvers(e.Daily)
		default:
			e, err = s.Next(game, time.Now())
		}
		return err
	})
	if err == nil {
		v.study.open.Store(&openExercise{e, r})
	}
	return err
}

// checkPractice refuses a game that has no puzzles, or no lesson.
func checkPractice(request Request) error {
	what, games := "lessons", puzzle.LessonGames()
	if request.Intent == Puzzle {
		if what, games = "puzzles", puzzle.Games(); request.Target == "" || request.Target == DailyTarget {
			return nil
		}
	}
	if slices.Contains(games, engine.Game(request.Target)) {
		return nil
	}
	var names []string
	for _, game := range games {
		names = append(names, string(game))
	}
	return engine.BadOption.Refuse("There are %s for these games: %s. Name one, as in --game %s.", what, strings.Join(names, ", "), engine.Ultimate)
}

// solver returns what the visitor has done with puzzles.
func (v *Visitor) solver() (archive.Solver, error) {
	if !v.Profile().Stored() {
		return *cmp.Or(v.study.unkept.Load(), &archive.Solver{}), nil
	}
	db := v.Lobby.Archive.Store
	s, err := db.Solver(v.Profile().ID.Player)
	return archive.Solver(s), db.Refusal(err)
}

// updateSolver changes what the visitor has done with puzzles, under the lock that all their connections share.
// Only a change is written, and there are a few for each puzzle at most.
func (v *Visitor) updateSolver(change func(*archive.Solver) error) error {
	return v.Hold(func() error {
		if err := v.Register(); err != nil {
			return err
		}
		before, err := v.solver()
		if err != nil {
			return err
		}
		after := before
		if err := change(&after); err != nil || reflect.DeepEqual(before, after) {
			return err
		}
		if db := v.Lobby.Archive.Store; v.Profile().Stored() {
			return db.Refusal(db.SaveSolver(v.Profile().ID.Player, store.Solver(after)))
		}
		v.study.unkept.Store(&after)
		return nil
	})
}

// Daily returns how the visitor stands with today's puzzle, without who else has solved it.
func (v *Visitor) Daily() (*archive.Daily, error) {
	s, err := v.solver()
	return s.Standing(puzzle.DayOf(time.Now())), err
}

var errNoExercise = match.NotNow.Refuse("No puzzle is open.")

// advance takes the attempt a step on. If that ends it, it is counted before it is shown.
func (v *Visitor) advance(step func(puzzle.Attempt) (puzzle.Attempt, error)) (err error) {
	open := v.study.open.Load()
	if open == nil {
		return errNoExercise
	}
	next := *open.Exercise
	if next.Attempt, err = step(next.Attempt); err != nil {
		return err
	}
	if next.Result != "" && next.Lesson == nil {
		if err := v.updateSolver(func(s *archive.Solver) error { s.Count(&next, time.Now()); return nil }); err != nil {
			return err
		}
		if next.Daily != nil {
			_ = v.Lobby.Archive.ListSolvers(next.Daily) // the result is stored, and is worth showing without them
		}
	}
	v.study.open.CompareAndSwap(open, &openExercise{&next, open.room})
	return nil
}

// Solve makes a move in the open exercise.
func (v *Visitor) Solve(move engine.Move) error {
	return v.advance(func(a puzzle.Attempt) (puzzle.Attempt, error) { return a.Play(move) })
}

// The actions of an exercise, besides a move.
const (
	Retry    match.Action = "retry"    // take the wrong move back
	Solution match.Action = "solution" // give up
	Next     match.Action = "next"     // another puzzle, or a lesson's next position
)

// ExerciseActions lists what is open in an exercise.
func ExerciseActions(e *Exercise) (actions []match.Action) {
	if e.Result == "" {
		actions = append(actions, match.Move)
	}
	if e.Wrong != nil {
		actions = append(actions, Retry)
	}
	if e.Lesson == nil && (e.Result == "" || e.Wrong != nil) {
		actions = append(actions, Solution)
	}
	return append(actions, Next)
}

// Practise takes one of the actions of an exercise.
func (v *Visitor) Practise(action match.Action) error {
	open := v.study.open.Load()
	switch {
	case open == nil:
		return errNoExercise
	case !slices.Contains(ExerciseActions(open.Exercise), action):
		return match.NotNow.Refuse("There is no %s just now.", map[match.Action]string{Retry: "wrong move to take back", Solution: "solution to show"}[action])
	case action == Retry:
		return v.advance(func(a puzzle.Attempt) (puzzle.Attempt, error) { return a.Retry(), nil })
	case action == Solution:
		return v.advance(func(a puzzle.Attempt) (puzzle.Attempt, error) { return a.GiveUp(), nil })
	case open.Lesson == nil:
		return v.practise(Request{Intent: Puzzle, Target: string(open.Asked)})
	}
	if z, more := puzzle.LessonStep(open.Game, open.Lesson.Step+1); more {
		v.study.open.CompareAndSwap(open, &openExercise{&Exercise{Attempt: z.Begin()}, open.room})
	} else {
		v.LeaveExercise()
	}
	return nil
}

// LessonFits reports whether a room's game has a lesson, and whether taking it now would keep nobody waiting.
func LessonFits(view room.View) bool {
	return view.Seated && !engaged(view.Scene) && puzzle.HasLesson(view.Variant.Game)
}

// OffersLesson reports whether to offer the lesson of a room's game now. It does so once, and never to a script.
func (v *Visitor) OffersLesson(view room.View) (first bool) {
	if !v.Person || !LessonFits(view) || slices.Contains(v.study.offered, view.Variant.Game) {
		return false
	}
	v.study.offered = append(v.study.offered, view.Variant.Game)
	// If this cannot be stored, the offer is only made again.
	_ = v.updateSolver(func(s *archive.Solver) error { first = markOffered(s, view.Variant.Game); return nil })
	return first
}

func markOffered(s *archive.Solver, game engine.Game) (first bool) {
	if first = !slices.Contains(strings.Fields(s.Offered), string(game)); first {
		s.Offered = strings.TrimSpace(s.Offered + " " + string(game))
	}
	return first
}
