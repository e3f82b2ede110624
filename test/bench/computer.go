package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"time"

	"tictacssh/engine"
	"tictacssh/test/load"
)

func (b *bench) computer() error {
	return b.besideSearches("hard computer games", "the computer's answer", (*challengers).play, func(number int) string {
		return "bot hard --game " + string(deepGame(number))
	})
}

// deepGame alternates the two games that need a search.
func deepGame(number int) engine.Game { return []engine.Game{engine.Ultimate, engine.Gomoku}[number%2] }

// besideSearches holds the server to one core, and times people's moves without and then beside 200 clients who keep the computer busy.
func (b *bench) besideSearches(crowd, answer string, work func(*challengers, io.Writer, *json.Decoder, int) error, command func(int) string) error {
	oneCore := setup{wrapper: []string{"env", "GOMAXPROCS=1", "taskset", "--cpu-list", "0"}}
	return b.serve(ours, oneCore, func(s server) error {
		return s.host(load.NewGames(0, b.count(99), classic, "", load.Interfaces...), func(games load.Games) error {
			if _, _, err := s.play(games, b.pace(time.Second, 3)); err != nil {
				return err
			}
			b.recordMoves("a move on one core", games)

			count := b.count(200)
			c := &challengers{}
			err := load.Each(count, func(i int) error {
				in, out, err := c.connect(s.Address, fmt.Sprint("Challenger", i), command(i))
				if err == nil {
					c.run(func() error { return work(c, in, json.NewDecoder(out), i) })
				}
				return err
			})
			var spent cost
			if err == nil {
				_, spent, err = s.play(games, b.pace(time.Second, 10))
			}
			if err = errors.Join(err, c.stop()); err != nil {
				return err
			}
			beside := fmt.Sprintf(" on one core, %d %s", count, crowd)
			b.recordMoves("a move"+beside, games)
			b.record(answer+beside, load.JSON.Name, c.answers, cost{})
			b.say("    the server used %.0f%% of its core", spent.percentOfCore())
			return nil
		})
	})
}

// challengers answer the computer at once with more work, so that it always has a search to do for each.
type challengers struct {
	programs
	answers load.Samples
}

// play answers each of the computer's moves with a random one.
func (c *challengers) play(in io.Writer, lines *json.Decoder, number int) (err error) {
	var moved time.Time
	for random := rand.New(rand.NewPCG(uint64(number), 0)); err == nil; {
		var state struct {
			Type, Status, Message string
			You, Turn             int
			Legal                 []string
		}
		switch err = lines.Decode(&state); {
		case state.Type == "error":
			err = errors.New(state.Message)
		case state.Status == "over":
			moved = time.Time{}
			_, err = fmt.Fprintln(in, "/rematch")
		case state.Status == "playing" && state.You == state.Turn:
			if c.mu.Lock(); !moved.IsZero() {
				c.answers = append(c.answers, time.Since(moved))
			}
			c.mu.Unlock()
			moved = time.Now()
			_, err = fmt.Fprintln(in, state.Legal[random.IntN(len(state.Legal))])
		}
	}
	return err
}
