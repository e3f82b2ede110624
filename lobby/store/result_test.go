package store

import (
	"fmt"
	"testing"

	"tictacssh/engine"
)

func TestGamesOfFormat1CountInAProfile(t *testing.T) {
	s := openAltered(t, `INSERT INTO games SELECT 99, 'LOCAL', variant, clock, moves, status, reason, false, ended, 1, '', 'X', 0, NULL, 'Friend', 'O', 0
		FROM games WHERE id = 'CLASSIC'; INSERT INTO appearances VALUES (1, 99, 99)`)
	equal(t, "results", must(s.Results(1)), map[engine.Game]Score{
		engine.Classic: {Wins: 1, Draws: 1}, engine.Misere: {Losses: 1}, engine.Vanish: {Losses: 1},
		engine.Ultimate: {Losses: 1}, engine.Gomoku: {Wins: 1}, engine.Custom: {Wins: 1},
	})
	equal(t, "a course", must(s.Standing(1, engine.Classic)).Course(), []int{1500, 1662, 1577})
	equal(t, "the opponent's", must(s.Standing(2, engine.Classic)).Course(), []int{1500, 1338, 1423})
	equal(t, "against a forgotten player", must(s.Standing(1, engine.Gomoku)).Course(), []int{1500, 1662})
}

func TestACourseKeepsTheLatestValues(t *testing.T) {
	s := open(t, t.TempDir())
	ann, values := s.seat("Ann"), []int{1500}
	for i := range 2 * courseLength {
		values = append(values, s.finish([]string{firstWins, secondWins, tied}[i%3], ann, s.seat(fmt.Sprint("P", i))).Seats[0].Rating)
		equal(t, "course", s.standing(ann).Course(), values[max(0, len(values)-courseLength):])
	}
	equal(t, "results", must(s.Results(ann.Player)), map[engine.Game]Score{engine.Classic: {20, 20, 20}})
	must(s.Strike(ann.Player))
	s.finish(firstWins, ann, s.seat("Bob"))
	equal(t, "after a strike", s.standing(ann).Course(), []int{1500, 1662})
}
