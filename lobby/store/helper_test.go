package store

import (
	"crypto/rand"
	"log/slog"
	"reflect"
	"strings"
	"testing"
	"time"

	"go.uber.org/goleak"

	"tictacssh/engine"
	"tictacssh/lobby/match"
)

func TestMain(m *testing.M) {
	slog.SetDefault(slog.New(slog.DiscardHandler))
	goleak.VerifyTestMain(m)
}

var epoch = time.Date(2026, 1, 1, 0, 0, 0, 0, time.UTC)

const (
	firstWins  = "a1 a2 b1 b2 c1"
	secondWins = "a1 a2 b1 b2 c3 c2"
	tied       = "a1 b2 c3 b1 b3 a3 c1 c2 a2"
)

func must[T any](value T, err error) T {
	check(err)
	return value
}

func check(err error) {
	if err != nil {
		panic(err)
	}
}

func equal[T any](t testing.TB, what string, got, want T) {
	t.Helper()
	if !reflect.DeepEqual(got, want) {
		t.Errorf("%s: got %+v, want %+v", what, got, want)
	}
}

func refused(t *testing.T, err error, words string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), words) {
		t.Errorf("got %v, want an error with %q", err, words)
	}
}

func open(t testing.TB, dir string) *Store {
	s := must(Open(dir))
	t.Cleanup(func() { check(s.Close()) })
	return s
}

func (s *Store) sql(query string) {
	check(s.write(func(db *database) error {
		_, err := db.pool.Exec(query)
		return err
	}))
}

func (s *Store) count(table string) int {
	return must(one(s.reader, column[int], `SELECT count(*) FROM `+table))
}

func (s *Store) seat(name string) Seat {
	player := must(s.AddPlayer(Player{Name: name}, "key-"+name))
	return Seat{Owner: Owner{Player: player.ID}, Name: name}
}

func guest(name string) Seat { return Seat{Owner: Owner{Guest: "hash-" + name}, Name: name} }

// game returns a room after some moves. It is rated between two different players.
func game(variant, clock, cells string, first, second Seat, at time.Time) Room {
	terms, moves, err := readPlay(variant, clock, cells)
	check(err)
	m := match.New(terms, first.Player != 0 && second.Player != 0 && first.Player != second.Player, at)
	for _, move := range moves {
		m = must(m.Play(m.ToAct(), move, at))
	}
	first.Host, first.Mark, second.Mark = true, "X", "O"
	return Room{Code: "ROOM", GameID: rand.Text(), Seats: [2]Seat{first, second}, Match: m}
}

func classic(cells string, first, second Seat) Room {
	return game("classic", "none", cells, first, second, epoch)
}

func (s *Store) finish(cells string, first, second Seat) Room {
	return must(s.FinishGame(classic(cells, first, second)))
}

func (s *Store) standing(seat Seat) Standing { return must(s.Standing(seat.Player, engine.Classic)) }
