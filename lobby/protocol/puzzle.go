package protocol

import (
	"fmt"
	"strings"
	"time"

	"tictacssh/engine"
	"tictacssh/engine/puzzle"
	"tictacssh/lobby"
	"tictacssh/lobby/command"
	"tictacssh/lobby/match"
	"tictacssh/lobby/room"
	"tictacssh/lobby/wording"
)

// solve takes a line in a puzzle or a lesson.
func (s *session) solve(text string) error {
	if name, slashed := strings.CutPrefix(text, "/"); slashed || command.GoesAnywhere(text) || command.Find(command.InExercise, text) != nil {
		return s.do(command.ParseInExercise(name))
	}
	move, err := engine.Standard.Parse(s.exercise.Game.Variant(), text)
	if err != nil {
		return err
	}
	return s.Visitor.Solve(move)
}

// followExercise shows the exercise if it has changed. Once it has ended it shows what lay under it, unless an update has.
func (s *session) followExercise(updated bool) {
	before := s.exercise
	switch s.exercise = s.Visitor.Exercise(); {
	case s.exercise == before:
	case s.exercise != nil:
		s.Voice.Exercise(before, s.exercise)
	case s.View.Scene == nil && s.Tournament.Page != nil:
	case s.View.Scene == nil:
		s.browsing = true
		s.Voice.Menu(false)
	case !updated:
		s.Voice.Board(s.View)
	}
}

// The endings of an exercise that leaves the game on its board unfinished.
const (
	refuted engine.Reason = "refuted"
	learned engine.Reason = "learned"
)

type puzzleObject struct {
	ID          string         `json:"id"`
	Rating      int            `json:"rating"`
	WinIn       int            `json:"win_in"`
	Result      *puzzle.Result `json:"result"`
	Start       int            `json:"start"`
	Left        int            `json:"left"`
	Text        string         `json:"text"`
	Refutation  []string       `json:"refutation,omitempty"`
	YourRating  *int           `json:"your_rating,omitempty"`
	Provisional bool           `json:"provisional,omitempty"`
	Change      *int           `json:"rating_change,omitempty"`
	Daily       *dailyObject   `json:"daily,omitempty"`
}

type dailyObject struct {
	Number   int      `json:"number"`
	Solved   bool     `json:"solved"`
	Attempts int      `json:"attempts"`
	Streak   int      `json:"streak"`
	Solvers  []string `json:"solvers"`
	Count    int      `json:"solver_count"`
	Share    string   `json:"share,omitempty"`
	Text     string   `json:"text"`
}

type lessonObject struct {
	Step   int            `json:"step"`
	Steps  int            `json:"steps"`
	Text   string         `json:"text"`
	Result *puzzle.Result `json:"result"`
}

// Exercise implements Voice.
func (j JSON) Exercise(_, e *lobby.Exercise) {
	state := j.state(j.viewOf(e))
	state.Actions, state.Deadline, state.Resume = lobby.ExerciseActions(e), time.Time{}, ""
	state.Title = wording.ExerciseTitle(e)
	result, news := command.When(e.Result != "", e.Result), wording.ExerciseNews(e)
	if e.Lesson != nil {
		state.Lesson = &lessonObject{e.Lesson.Step, e.Lesson.Steps, news, result}
	} else {
		state.Puzzle = &puzzleObject{
			ID: e.ID.String(), Rating: e.Rating, WinIn: e.WinIn, Result: result, Start: len(e.Moves), Left: e.Left(), Text: news,
			Refutation: e.Game.Variant().CellNames(e.Wrong), YourRating: command.When(e.Rated(), e.YourRating),
			Provisional: e.Provisional, Change: command.When(e.Counted, e.Change),
		}
	}
	if d := e.Daily; d != nil {
		state.Puzzle.Daily = &dailyObject{
			d.Day.Number(), d.Solved, d.Attempts, d.Streak, append([]string{}, d.Solvers...), d.Count, wording.Share(e, j.Transport),
			wording.DailyStanding(d, j.Visitor.Profile().Guest()),
		}
	}
	encode(j.Print, state)
}

// viewOf dresses an exercise as a game against the computer, so that a program needs nothing new to play it.
func (j JSON) viewOf(e *lobby.Exercise) room.View {
	empty := match.New(match.Terms{Variant: e.Game.Variant(), Policy: match.Policy{Solo: true}}, false, time.Now())
	start, _ := empty.WithMoves(e.Moves) // both have been played already
	m, _ := empty.WithMoves(e.History())
	switch outcome := e.Position.Outcome(); {
	case outcome.Over():
		m.Result, m.Reason = match.Drawn, outcome.Reason
		if winner, won := outcome.Status.Winner(); won {
			m.Result = m.SeatOf(winner).Win()
		}
	case e.Result == puzzle.Failed:
		m.Reason = refuted
	case e.Result == puzzle.Solved:
		m.Reason = learned
	}
	// A retry has an id of its own, since programs move once for each id and list of moves.
	scene, you := &room.Scene{Match: m, GameID: fmt.Sprintf("%s-%d", e.ID, 1+e.Misses-min(1, len(e.Wrong)))}, start.ToAct()
	if e.Lesson != nil {
		scene.GameID = fmt.Sprintf("%s-lesson-%d", e.Game, e.Lesson.Step)
	}
	for seat, name := range map[match.Seat]string{you: j.Visitor.Profile().Name, you.Other(): wording.Defender} {
		scene.Players[seat] = room.Player{Name: name, Mark: wording.ExerciseMarks[m.SideOf(seat)], Connected: true}
	}
	return room.View{Scene: scene, Seated: true, You: you}
}
