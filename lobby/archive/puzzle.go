package archive

import (
	"math"
	"slices"
	"time"

	"tictacssh/engine"
	"tictacssh/engine/puzzle"
	"tictacssh/lobby/account"
	"tictacssh/lobby/rating"
	"tictacssh/lobby/refusal"
	"tictacssh/lobby/store"
)

const (
	firstPuzzleRating = 1000 // low, so that a newcomer starts with short ones
	puzzleDeviation   = 100  // of a puzzle's own rating, which is an estimate
	namedSolvers      = 10
	maxMisses         = 98 // counted in a day, which bounds the writes
)

// Exercise is a puzzle, or a position of a lesson, as someone is playing it. It is immutable.
type Exercise struct {
	puzzle.Attempt
	Asked engine.Game // the game that was asked for, if one was
	Daily *Daily      // nil but for the daily puzzle

	// The solver's rating, for a puzzle that is rated. Change is what the first attempt did to it, once that is Counted.
	YourRating  int
	Provisional bool
	Change      int
	Counted     bool
}

// Rated reports whether the first attempt changes the solver's rating.
func (e *Exercise) Rated() bool { return e.Daily == nil && e.Lesson == nil }

// Daily is how someone stands with the puzzle of a day.
type Daily struct {
	Day      puzzle.Day
	Solved   bool
	GaveUp   bool
	Attempts int // with the one that solved it, or that is still to come
	Streak   int
	Solvers  []string // the first few on this server
	Count    int      // all of them
}

// Solver is what someone has done with puzzles, and the rules for changing that.
type Solver store.Solver

func (s *Solver) rating() rating.Rating {
	if s.Rating == (rating.Rating{}) {
		first := rating.Initial()
		first.Value = firstPuzzleRating
		return first
	}
	return s.Rating
}

func (s *Solver) points() int { return int(math.Round(s.rating().Value)) }

func withID(sorted []puzzle.ID, id puzzle.ID) []puzzle.ID {
	at, found := slices.BinarySearch(sorted, id)
	if found {
		return sorted
	}
	return slices.Insert(slices.Clip(sorted), at, id)
}

// Next begins a puzzle near the solver's rating that they have never seen, of any game if that is "".
func (s *Solver) Next(game engine.Game, now time.Time) (*Exercise, error) {
	z, found := puzzle.Near(s.points(), game, withID(s.Seen, puzzle.DayOf(now).Puzzle().ID))
	if !found && game != "" {
		return nil, refusal.Limit.Refuse("You have seen every %s puzzle. Try another game.", game.Variant().Title())
	} else if !found {
		return nil, refusal.Limit.Refuse("You have seen every puzzle. The daily puzzle is still open to you.")
	}
	s.Seen = withID(s.Seen, z.ID)
	return &Exercise{Attempt: z.Begin(), Asked: game, YourRating: s.points(), Provisional: !s.rating().Settled()}, nil
}

// Today begins the daily puzzle.
func (s *Solver) Today(now time.Time) *Exercise {
	day := puzzle.DayOf(now)
	e := &Exercise{Attempt: day.Puzzle().Begin(), Daily: s.Standing(day)}
	s.Seen = withID(s.Seen, e.ID)
	return e
}

// Standing returns how the solver stands with a day's puzzle.
func (s *Solver) Standing(day puzzle.Day) *Daily {
	d := &Daily{Day: day, Solved: s.SolvedDay == day, Attempts: 1}
	if s.Day == day {
		d.Attempts, d.GaveUp = 1+s.Misses, s.GaveUp
	}
	if s.SolvedDay >= day-1 {
		d.Streak = s.Streak
	}
	return d
}

// Count takes in an attempt that has just ended, and notes on it what that has changed.
func (s *Solver) Count(e *Exercise, now time.Time) {
	if e.Daily != nil {
		s.countDaily(e, now)
		e.Daily = s.Standing(e.Daily.Day)
	} else if !e.Counted {
		before, own := s.points(), rating.Initial()
		own.Value, own.Deviation = float64(e.Rating), puzzleDeviation
		s.Rating, _ = rating.Play(s.rating().Idle(now.Sub(s.RatedAt)), own, map[puzzle.Result]float64{puzzle.Solved: 1}[e.Result])
		s.RatedAt = now
		e.YourRating, e.Provisional, e.Change, e.Counted = s.points(), !s.Rating.Settled(), s.points()-before, true
	}
}

// countDaily counts a puzzle for the day on which it was begun, unless a later one has been tried.
func (s *Solver) countDaily(e *Exercise, now time.Time) {
	day := e.Daily.Day
	if day > s.Day || s.Day > puzzle.DayOf(now) { // the second undoes the work of a clock that was ahead
		s.Day, s.Misses, s.GaveUp = day, 0, false
	}
	switch {
	case day < s.Day || s.SolvedDay == day || s.GaveUp:
	case e.Result == puzzle.Solved:
		s.SolvedDay, s.SolvedAt, s.Streak = day, now, s.Standing(day).Streak+1
	case e.Shown != nil:
		s.GaveUp = true
	default:
		s.Misses = min(s.Misses+1, maxMisses)
	}
}

// ListSolvers adds who has solved a daily puzzle.
func (a Archive) ListSolvers(d *Daily) error {
	first, count, err := a.Store.DailySolvers(d.Day, namedSolvers)
	for _, player := range first {
		d.Solvers = append(d.Solvers, account.Labelled(player.Name, player.Bot))
	}
	d.Count = count
	return a.Store.Refusal(err)
}
