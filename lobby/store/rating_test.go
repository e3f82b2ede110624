package store

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"
	"testing/synctest"
	"time"

	"tictacssh/engine"
)

// meet has a player draw ten rated games against each of some new opponents.
func (s *Store) meet(player Seat, opponents int, at time.Time) {
	for range opponents {
		opponent := s.seat(fmt.Sprint("P", s.count("players")))
		for range RatedPerPair {
			must(s.FinishGame(game("classic", "none", tied, player, opponent, at)))
		}
	}
}

func TestASettledRatingTakesSeveralDays(t *testing.T) {
	s := open(t, t.TempDir())
	ann, now := s.seat("Ann"), time.Now()
	s.meet(ann, 2*settledOpponents, now)
	equal(t, "provisional after 100 games in one second", s.standing(ann).Provisional, true)
	for days := 2; days <= 5; days++ {
		s.meet(ann, 1, now.Add(time.Duration(days-1)*24*time.Hour))
		equal(t, fmt.Sprint("provisional after days: ", days), s.standing(ann).Provisional, days < 5)
	}
}

// settle gives a player a settled rating by games on five days.
func (s *Store) settle(player Seat, last time.Time) {
	for days := range 5 {
		s.meet(player, 1, last.Add(time.Duration(days-4)*24*time.Hour))
	}
}

func TestAStruckPlayerStartsAgain(t *testing.T) {
	s := open(t, t.TempDir())
	ann, bob := s.seat("Ann"), s.seat("Bob")
	s.settle(ann, time.Now())
	s.finish(firstWins, ann, bob)
	kept, ranked := s.standing(bob), len(must(s.Leaderboard(engine.Classic, People, 0, 99)))
	equal(t, "ratings struck", must(s.Strike(ann.Player)), 1)
	equal(t, "a second time", must(s.Strike(ann.Player)), 0)
	equal(t, "her ratings", must(s.Standings(ann.Player)), nil)
	equal(t, "players ranked", len(must(s.Leaderboard(engine.Classic, People, 0, 99))), ranked-1)
	equal(t, "her opponent's rating", s.standing(bob), kept)
	equal(t, "her next game's change", s.finish(firstWins, ann, s.seat("Cyd")).Seats[0].Change, 162)

	// The people whom she has met may be all that there are.
	for days := range settledDays - 1 { // the game against Cyd was on a day of its own
		equal(t, "provisional", s.standing(ann).Provisional, true)
		for range RatedPerPair {
			must(s.FinishGame(game("classic", "none", tied, ann, bob, time.Now().Add(time.Duration(days)*25*time.Hour))))
		}
	}
	equal(t, "provisional in the end", s.standing(ann).Provisional, false)
}

// openAltered opens the database of format 1, after a change to it in that format.
func openAltered(t *testing.T, query string) *Store {
	dir := t.TempDir()
	check(os.WriteFile(filepath.Join(dir, File), must(os.ReadFile(fixture)), 0o600))
	db := must(openCopy(filepath.Join(dir, File)))
	must(db.pool.Exec(query))
	check(db.close())
	return open(t, dir)
}

// settleInFormat1 calls every rating settled, and gives player 1 five days of classic and player 2 three.
const settleInFormat1 = `UPDATE ratings SET provisional = false, deviation = 60, volatility = 0.06, played = unixepoch() * 1000;
	UPDATE games SET rated = true, variant = 'classic', ended = number * 86400000 WHERE id IN ('MISERE', 'GOMOKU', 'VANISH', 'TIED');`

func TestSettledRatingsOfFormat1NeedTheirDays(t *testing.T) {
	s := openAltered(t, settleInFormat1)
	for player, want := range map[PlayerID]string{1: "1577 false", 2: "1423 true"} {
		got := must(s.Standing(player, engine.Classic))
		equal(t, got.Name, fmt.Sprint(got.Rating, got.Provisional), want)
	}
}

func TestAnAbsentPlayerLosesTheirSettledPlace(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := open(t, t.TempDir())
		ann, bob := s.seat("Ann"), s.seat("Bob")
		s.settle(ann, time.Now())
		leader := func() string {
			synctest.Wait()
			first := must(s.Leaderboard(engine.Classic, People, 0, 1))[0]
			return fmt.Sprint(first.Name, " ", first.Provisional)
		}
		must(s.FinishGame(game("classic", "none", firstWins, bob, s.seat("Cyd"), time.Now())))
		time.Sleep(30 * 24 * time.Hour)
		equal(t, "after a month", leader(), "Ann false")
		time.Sleep(336 * 24 * time.Hour)
		equal(t, "after a year", leader(), "Bob true")
		equal(t, "her rating", fmt.Sprint(s.standing(ann).Rating, s.standing(ann).Provisional), "1500 true")
		s.meet(ann, 1, time.Now())
		equal(t, "after her return", leader(), "Ann false")
	})
}

func TestAbsencesOfFormat1Count(t *testing.T) {
	for days, want := range map[int]bool{360: false, 370: true} {
		s := openAltered(t, settleInFormat1+fmt.Sprintf(`UPDATE ratings SET played = played - %d * 86400000`, days))
		equal(t, fmt.Sprint("provisional after days: ", days), must(s.Standing(1, engine.Classic)).Provisional, want)
	}
}

func TestRatingsFollowTheClockInStepsAndBothWays(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := open(t, t.TempDir())
		s.addHistory(1, 3*rowsPerStep-1)
		// A clock that was far ahead and is then corrected leaves the same rows as the second of these.
		for _, until := range []time.Time{time.Now(), time.Now().AddDate(1, 0, 0)} {
			synctest.Wait()
			s.sql(fmt.Sprint(`UPDATE ratings SET settled_until = `, until.UnixMilli()))
			wake(s.upkeepDue)
			for step := 1; step <= 3; step++ {
				synctest.Wait()
				equal(t, "rows done", s.count(fmt.Sprint("ratings WHERE provisional = ", until.Before(time.Now().Add(time.Hour)))), step*rowsPerStep)
				time.Sleep(stepPause)
			}
		}
	})
}

func TestAProgramIsNeverRankedWithPeople(t *testing.T) {
	s := open(t, t.TempDir())
	ann, bob := s.seat("Ann"), s.seat("Bob")
	ranked := func() [2]int {
		return [2]int{len(must(s.Leaderboard(engine.Classic, People, 0, 9))), len(must(s.Leaderboard(engine.Classic, Bots, 0, 9)))}
	}
	s.finish(firstWins, ann, bob)
	must(s.Strike(bob.Player))
	check(s.MarkAsBot(bob.Player))
	equal(t, "while struck", ranked(), [2]int{1, 0})
	s.finish(firstWins, ann, bob) // with a seat from before the mark
	equal(t, "after a game", ranked(), [2]int{1, 1})
}
