package store

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"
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

// settle gives a player a settled rating by games on the days up to now.
func (s *Store) settle(player Seat) {
	for days := range 5 {
		s.meet(player, 1, time.Now().Add(time.Duration(days-4)*24*time.Hour))
	}
}

func TestAStruckPlayerStartsAgain(t *testing.T) {
	s := open(t, t.TempDir())
	ann, bob := s.seat("Ann"), s.seat("Bob")
	s.settle(ann)
	s.finish(firstWins, ann, bob)
	kept, ranked := s.standing(bob), len(must(s.Leaderboard(engine.Classic, 0, 99)))
	equal(t, "ratings struck", must(s.Strike(ann.Player)), 1)
	equal(t, "a second time", must(s.Strike(ann.Player)), 0)
	equal(t, "her ratings", must(s.Standings(ann.Player)), nil)
	equal(t, "players ranked", len(must(s.Leaderboard(engine.Classic, 0, 99))), ranked-1)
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

// settleInFormat1 calls every rating settled, and moves all of player 1's games to five days of classic.
const settleInFormat1 = `UPDATE ratings SET provisional = false, deviation = 60, volatility = 0.06, played = unixepoch() * 1000;
	UPDATE games SET rated = true, variant = 'classic', ended = number * 86400000 WHERE id IN ('MISERE', 'GOMOKU', 'VANISH');`

func TestSettledRatingsOfFormat1NeedTheirDays(t *testing.T) {
	s := openAltered(t, settleInFormat1+`UPDATE games SET ended = 0 WHERE id = 'TIED'`)
	for player, want := range map[PlayerID]string{1: "1577 false", 2: "1423 true"} {
		got := must(s.Standing(player, engine.Classic))
		equal(t, got.Name, fmt.Sprint(got.Rating, got.Provisional), want)
	}
}
