package store

import (
	"fmt"
	"testing"
	"time"

	"tictacssh/engine"
	"tictacssh/lobby/match"
)

func TestResultAndRatingsAreStoredTogetherAndOnce(t *testing.T) {
	s := open(t, t.TempDir())
	ann, bob := s.seat("Ann"), s.seat("Bob")
	room := classic(firstWins, ann, bob)
	tables := map[string]int{"games": 1, "appearances": 2, "rivals": 2, "ratings": 2, "results": 2, "rooms": 1}
	for failing := range tables {
		s.sql(`CREATE TRIGGER fault BEFORE INSERT ON ` + failing + ` BEGIN SELECT raise(ABORT, 'fault'); END`)
		_, err := s.FinishGame(room)
		refused(t, err, "fault")
		for table := range tables {
			equal(t, table+" after a fault in "+failing, s.count(table), 0)
		}
		s.sql(`DROP TRIGGER fault`)
	}
	after := must(s.FinishGame(room))
	_, err := s.FinishGame(room)
	refused(t, err, "UNIQUE")
	for table, rows := range tables {
		equal(t, table, s.count(table), rows)
	}
	equal(t, "changes", [2]int{after.Seats[0].Change, after.Seats[1].Change}, [2]int{162, -162})
	equal(t, "ratings", [3]int{s.standing(ann).Rating, s.standing(bob).Rating, s.standing(ann).Games}, [3]int{1662, 1338, 1})
	equal(t, "stored change", must(s.Game(room.GameID)).Seats[1].Change, -162)
}

func TestProvisionalUntilFiveOpponents(t *testing.T) {
	s := open(t, t.TempDir())
	ann := s.seat("Ann")
	for i := range settledOpponents {
		equal(t, fmt.Sprint("provisional after opponents: ", i), s.standing(ann).Provisional, true)
		if i == settledOpponents-1 && !s.standing(ann).glicko.Settled() {
			t.Fatal("the deviation, not the number of opponents, is what holds the rating back")
		}
		opponent := s.seat(fmt.Sprint("P", i))
		for day := range RatedPerPair {
			must(s.FinishGame(game("classic", "none", tied, ann, opponent, time.Now().AddDate(0, 0, i*RatedPerPair+day))))
		}
	}
	equal(t, "provisional in the end", s.standing(ann).Provisional, false)
}

func TestTenRatedGamesAPairADay(t *testing.T) {
	s := open(t, t.TempDir())
	ann, bob, cyd := s.seat("Ann"), s.seat("Bob"), s.seat("Cyd")
	for i := range RatedPerPair + 1 {
		ann, bob = bob, ann
		equal(t, "may rate", mayRate(s, ann.Player, bob.Player, epoch), i < RatedPerPair)
		equal(t, "rated", s.finish(firstWins, ann, bob).Match.Rated, i < RatedPerPair)
	}
	equal(t, "games counted", s.standing(ann).Games, RatedPerPair)
	equal(t, "another pair", mayRate(s, ann.Player, cyd.Player, epoch), true)
	equal(t, "the next day", mayRate(s, ann.Player, bob.Player, epoch.Add(24*time.Hour)), true)
}

func TestHistoryAndHeadToHead(t *testing.T) {
	s := open(t, t.TempDir())
	ann, bob := s.seat("Ann"), s.seat("Bob")
	aborted := classic("", ann, bob)
	aborted.Match = must(aborted.Match.Do(match.Opener, match.Resign, epoch))
	rooms := []Room{
		s.finish(firstWins, ann, bob), s.finish(secondWins, bob, ann), s.finish(tied, ann, bob), s.finish(firstWins, bob, ann),
		s.finish(firstWins, ann, ann), s.finish(firstWins, guest("Gus"), ann), must(s.FinishGame(aborted)),
	}
	s.finish(firstWins, bob, guest("Gus"))
	for skip := 0; skip < 10; skip += 3 {
		page := must(s.History(ann.Player, skip, 3))
		equal(t, "page length", len(page), min(3, max(0, len(rooms)-skip)))
		for i, got := range page {
			want := rooms[len(rooms)-1-skip-i]
			equal(t, "game", fmt.Sprint(got.ID, got.Moves, got.Result, got.Seats[0].Name), fmt.Sprint(want.GameID, want.Match.Moves, want.Match.Result, want.Seats[0].Name))
		}
	}
	equal(t, "Ann against Bob", must(s.HeadToHead(ann.Player, bob.Player)), Score{Wins: 2, Draws: 1, Losses: 1})
	equal(t, "Bob against Ann", must(s.HeadToHead(bob.Player, ann.Player)), Score{Wins: 1, Draws: 1, Losses: 2})
}

func TestLeaderboardPages(t *testing.T) {
	s := open(t, t.TempDir())
	for i := 0; i < 6; i += 2 {
		s.finish(firstWins, s.seat(fmt.Sprint("P", i)), s.seat(fmt.Sprint("P", i+1)))
	}
	s.sql(`UPDATE ratings SET provisional = false, settled_until = 9e15 WHERE player = 6; INSERT INTO ratings (player, game, value, deviation, volatility, games, opponents, provisional, played, settled_until)
		VALUES (1, 'gomoku', 3000, 50, 0.06, 9, 9, 0, 0, 9e15)`)
	var names string
	for skip := 0; skip < 10; skip += 4 {
		for _, standing := range must(s.Leaderboard(engine.Classic, People, skip, 4)) {
			names += standing.Name + " "
		}
	}
	equal(t, "settled first, then by rating, then by age", names, "P5 P0 P2 P4 P1 P3 ")
}

func TestOnlyTheNewestGuestGamesAreKept(t *testing.T) {
	s := open(t, t.TempDir())
	kept := s.finish(tied, s.seat("Ann"), guest("Gus"))
	oldest, second := s.finish(tied, guest("Gus"), guest("Hal")), s.finish(tied, guest("Gus"), guest("Hal"))
	s.sql(fmt.Sprintf(`INSERT INTO guest_games VALUES (%d, 0)`, GuestGames))
	newest := s.finish(tied, guest("Gus"), Seat{Level: "hard"})
	for id, want := range map[string]error{kept.GameID: nil, oldest.GameID: ErrNotFound, second.GameID: nil, newest.GameID: nil} {
		_, err := s.Game(id)
		equal(t, "look-up", err, want)
	}
	equal(t, "entries", s.count("guest_games"), 3)
}

func mayRate(s *Store, a, b PlayerID, now time.Time) bool {
	_, rated, err := s.Rivals([2]PlayerID{a, b}, engine.Classic, now)
	return must(rated, err)
}
