package store

import (
	"database/sql"
	"time"

	"tictacssh/engine"
	"tictacssh/lobby/match"
)

// Game is a finished game.
type Game struct {
	match.Terms
	ID     string
	Moves  []engine.Move
	Given  int // how many of the moves were on the board when the game started
	Result match.Result
	Reason engine.Reason
	Rated  bool
	Ended  time.Time
	Seats  [2]Seat // with Player, Name, Bot, Mark and Change; a forgotten player has no name
}

// Score is a count of results, from one player's side.
type Score struct {
	Wins   int `json:"wins"`
	Draws  int `json:"draws"`
	Losses int `json:"losses"`
}

// Games returns how many games the score is of.
func (s Score) Games() int { return s.Wins + s.Draws + s.Losses }

const selectGame = `SELECT games.id, variant, clock, moves, coalesce(given, 0), status, reason, rated, ended,
		coalesce(one.id, 0), coalesce(one.name, first_name), coalesce(one.bot, 0), first_mark, first_change,
		coalesce(two.id, 0), coalesce(two.name, second_name), coalesce(two.bot, 0), second_mark, second_change
	FROM games LEFT JOIN players one ON one.id = first_player LEFT JOIN players two ON two.id = second_player
		LEFT JOIN given_moves ON given_moves.game = games.number `

func readGame(rows *sql.Rows, g *Game) (err error) {
	var (
		variant, clock, moves string
		ended                 int64
	)
	first, second := &g.Seats[0], &g.Seats[1]
	if err := rows.Scan(&g.ID, &variant, &clock, &moves, &g.Given, &g.Result, &g.Reason, &g.Rated, &ended,
		&first.Player, &first.Name, &first.Bot, &first.Mark, &first.Change, &second.Player, &second.Name, &second.Bot, &second.Mark, &second.Change); err != nil {
		return err
	}
	g.Ended = time.UnixMilli(ended).UTC()
	g.Terms, g.Moves, err = readPlay(variant, clock, moves)
	return err
}

// Game returns the finished game with an id.
func (s *Store) Game(id string) (Game, error) {
	return one(s.reader, readGame, selectGame+`WHERE games.id = ?`, id)
}

// History returns a stretch of a player's games, newest first.
func (s *Store) History(player PlayerID, skip, count int) ([]Game, error) {
	return all(s.reader, readGame, selectGame+`WHERE number IN (
			SELECT game FROM appearances WHERE player = ?1 AND number <= (SELECT max(number) FROM appearances WHERE player = ?1) - ?2
			ORDER BY number DESC LIMIT ?3)
		ORDER BY number DESC`, player, skip, count)
}

// HeadToHead returns a player's score against an opponent.
func (s *Store) HeadToHead(player, opponent PlayerID) (Score, error) {
	return one(s.reader, func(rows *sql.Rows, score *Score) error { return rows.Scan(&score.Wins, &score.Draws, &score.Losses) },
		`SELECT coalesce(sum(wins), 0), coalesce(sum(draws), 0), coalesce(sum(losses), 0) FROM rivals WHERE player = ? AND opponent = ?`,
		player, opponent)
}
