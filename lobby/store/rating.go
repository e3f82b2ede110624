package store

import (
	"cmp"
	"database/sql"
	"errors"
	"math"
	"strconv"
	"strings"
	"time"

	"tictacssh/engine"
	"tictacssh/lobby/match"
	"tictacssh/lobby/rating"
)

// What keeps ratings honest.
const (
	RatedPerPair     = 10 // rated games for one pair of players in 24 hours
	settledOpponents = 5  // different opponents before a rating stops being provisional
	settledDays      = 5  // and different days of play, since keys and games cost nothing but time cannot be made up
)

// courseLength is how many of a rating's latest values are kept.
const courseLength = 30

// Ranking is one of a game's leaderboards. The values are stored.
type Ranking int8

// The rankings.
const (
	People Ranking = iota
	Bots
	struck // which nobody is shown
)

// Standing is a player's rating in one game.
type Standing struct {
	Name        string
	Bot         bool
	Game        engine.Game
	Rating      int
	Provisional bool
	Games       int

	glicko    rating.Rating
	opponents int
	days      int
	played    int64
	course    string // as it is stored, since few readers want it
}

// Course returns the rating's latest values, oldest first. The last is the present one.
func (s Standing) Course() (values []int) {
	for field := range strings.FieldsSeq(cmp.Or(s.course, strconv.Itoa(s.Rating))) {
		value, _ := strconv.Atoi(field) // only numbers are stored
		values = append(values, value)
	}
	return values
}

const standingColumns = `name, bot, game, value, deviation, volatility, games, opponents, days, provisional, played, course`

func readStanding(rows *sql.Rows, s *Standing) error {
	err := rows.Scan(&s.Name, &s.Bot, &s.Game, &s.glicko.Value, &s.glicko.Deviation, &s.glicko.Volatility, &s.Games, &s.opponents, &s.days, &s.Provisional, &s.played, &s.course)
	s.Rating = points(s.glicko)
	return err
}

func points(r rating.Rating) int { return int(math.Round(r.Value)) }

// Standing returns a player's rating in a game, which is the initial one until they have played.
func (s *Store) Standing(player PlayerID, game engine.Game) (Standing, error) {
	return standing(s.reader, player, game)
}

func standing(db *database, player PlayerID, game engine.Game) (Standing, error) {
	found, err := one(db, readStanding, `SELECT `+standingColumns+` FROM ratings JOIN players ON id = player WHERE player = ? AND game = ?`, player, game)
	if errors.Is(err, ErrNotFound) {
		return Standing{Game: game, Rating: points(rating.Initial()), Provisional: true, glicko: rating.Initial()}, nil
	}
	return found, err
}

// Standings returns a player's rating in each game that they have played rated.
func (s *Store) Standings(player PlayerID) ([]Standing, error) {
	return all(s.reader, readStanding, `SELECT `+standingColumns+` FROM ratings JOIN players ON id = player WHERE player = ? AND games > 0`, player)
}

// Leaderboard returns a stretch of a game's ranking. Settled ratings rank above provisional ones.
func (s *Store) Leaderboard(game engine.Game, ranking Ranking, skip, count int) ([]Standing, error) {
	// The inner query skips along the index alone.
	return all(s.reader, readStanding, `SELECT `+standingColumns+` FROM ratings JOIN players ON id = player
		WHERE +game = ?1 AND player IN (SELECT player FROM ratings WHERE game = ?1 AND ranking = ?4 ORDER BY provisional, value DESC, player LIMIT ?2 OFFSET ?3)
		ORDER BY provisional, value DESC, player`, game, count, skip, ranking)
}

// Strike puts a player's ratings back to the start and off the leaderboards, and returns how many there were.
// Their count of opponents stays, since those could not be met for the first time again.
func (s *Store) Strike(player PlayerID) (count int, err error) {
	initial := rating.Initial()
	err = s.write(func(db *database) error {
		games, err := all(db, column[string], `UPDATE ratings SET value = ?, deviation = ?, volatility = ?, ranking = ?,
			games = 0, days = 0, played = 0, settled_until = 0, course = '', provisional = true WHERE player = ? AND games > 0 RETURNING game`,
			initial.Value, initial.Deviation, initial.Volatility, struck, player)
		count = len(games)
		return err
	})
	return count, err
}

// Rivals returns two players' standings for a new game, or false if they have had their rated games for the day.
// It asks the writer, whose pages are at hand, while a reader's are dropped at every move on the server.
func (s *Store) Rivals(players [2]PlayerID, game engine.Game, now time.Time) (standings [2]Standing, rated bool, err error) {
	err = s.write(func(db *database) (err error) {
		standings, rated, err = rivals(db, players, game, now)
		return err
	})
	return standings, rated, err
}

func rivals(db *database, players [2]PlayerID, game engine.Game, now time.Time) (standings [2]Standing, rated bool, err error) {
	count, err := one(db, column[int], `SELECT count(*) FROM games
		WHERE rated AND min(first_player, second_player) = ? AND max(first_player, second_player) = ? AND ended > ?`,
		min(players[0], players[1]), max(players[0], players[1]), now.Add(-24*time.Hour).UnixMilli())
	rated = count < RatedPerPair
	for i := 0; i < len(players) && rated && err == nil; i++ {
		standings[i], err = standing(db, players[i], game)
	}
	return standings, rated && err == nil, err
}

// rate updates both ratings. It checks the daily limit again, since a pair may have had several games open.
func rate(db *database, room *Room) (err error) {
	m := &room.Match
	var before [2]Standing
	if before, m.Rated, err = rivals(db, [2]PlayerID{room.Seats[0].Player, room.Seats[1].Player}, m.Variant.Game, m.Since); !m.Rated {
		return err
	}
	for i := range before {
		if before[i].Games > 0 {
			before[i].glicko = before[i].glicko.Idle(m.Since.Sub(time.UnixMilli(before[i].played)))
		}
	}
	score := map[match.Result]float64{match.OpenerWins: 1, match.Drawn: 0.5, match.ResponderWins: 0}[m.Result]
	var after [2]rating.Rating
	after[0], after[1] = rating.Play(before[0].glicko, before[1].glicko, score)

	for i, glicko := range after {
		seat := &room.Seats[i]
		met, err := one(db, column[int], `SELECT count(*) FROM rivals WHERE player = ? AND opponent = ? AND game = ? AND rated > 0`,
			seat.Player, room.Seats[1-i].Player, m.Variant.Game)
		if err != nil {
			return err
		}
		next := before[i].after(glicko, met == 0, m.Since)
		seat.Rating, seat.Change, seat.Provisional = next.Rating, next.Rating-before[i].Rating, next.Provisional
		if err := saveStanding(db, seat.Player, next); err != nil {
			return err
		}
	}
	return nil
}

// after returns the standing that a game has led to.
func (s Standing) after(glicko rating.Rating, newOpponent bool, now time.Time) Standing {
	if newOpponent {
		s.opponents++
	}
	if today := now.Truncate(24 * time.Hour); today.UnixMilli() > s.played {
		s.days = min(s.days+1, settledDays)
	}
	course := append(strings.Fields(cmp.Or(s.course, strconv.Itoa(s.Rating))), strconv.Itoa(points(glicko)))
	s.course = strings.Join(course[max(0, len(course)-courseLength):], " ")
	s.glicko, s.Rating, s.Games, s.played = glicko, points(glicko), s.Games+1, now.UnixMilli()
	s.Provisional = !glicko.Settled() || s.opponents < settledOpponents || s.days < settledDays
	return s
}

func saveStanding(db *database, player PlayerID, s Standing) error {
	var settledUntil int64
	if !s.Provisional {
		settledUntil = s.played + s.glicko.SettledFor().Milliseconds()
	}
	return db.exec(`INSERT OR REPLACE INTO ratings
		(player, game, value, deviation, volatility, games, opponents, days, provisional, played, settled_until, course, ranking)
		SELECT id, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, iif(bot, ?, ?) FROM players WHERE id = ?`,
		s.Game, s.glicko.Value, s.glicko.Deviation, s.glicko.Volatility, s.Games, s.opponents, s.days, s.Provisional, s.played, settledUntil, s.course, Bots, People, player)
}
