package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"math/rand/v2"
	"sync"
	"time"

	"golang.org/x/crypto/ssh"

	"tictacssh/engine"
	"tictacssh/test/load"
)

// computer holds the server to one core, and times people's moves without and then beside hard computer games.
func (b *bench) computer() error {
	oneCore := setup{wrapper: []string{"env", "GOMAXPROCS=1", "taskset", "--cpu-list", "0"}}
	return b.serve(ours, oneCore, func(s server) error {
		return s.host(load.NewGames(0, b.count(99), classic, "", load.Interfaces...), func(games load.Games) error {
			if _, _, err := s.play(games, b.pace(time.Second, 3)); err != nil {
				return err
			}
			b.recordMoves("a move on one core", games)

			count := b.count(200)
			var c challengers
			err := load.Each(count, func(i int) error { return c.join(s.Address, i) })
			var spent cost
			if err == nil {
				_, spent, err = s.play(games, b.pace(time.Second, 10))
			}
			if err = errors.Join(err, c.stop()); err != nil {
				return err
			}
			beside := fmt.Sprintf(" on one core, %d hard computer games", count)
			b.recordMoves("a move"+beside, games)
			b.record("the computer's answer"+beside, load.JSON.Name, c.answers, cost{})
			b.say("    the server used %.0f%% of its core", spent.percentOfCore())
			return nil
		})
	})
}

// challengers answer the computer at once with a random move, so that it always has a search to do for each.
type challengers struct {
	playing sync.WaitGroup
	mu      sync.Mutex
	conns   []*ssh.Client
	answers load.Samples
	stopped bool
	err     error
}

func (c *challengers) join(address string, number int) error {
	conn, err := load.JSON.Login(fmt.Sprint("Challenger", number)).Dial(address)
	if err != nil {
		return err
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	c.conns = append(c.conns, conn)
	c.playing.Go(func() {
		err := c.play(conn, number)
		c.mu.Lock()
		defer c.mu.Unlock()
		if !c.stopped {
			c.err = fmt.Errorf("a game with the computer ended: %w", err)
		}
	})
	return nil
}

func (c *challengers) play(conn *ssh.Client, number int) error {
	session, err := conn.NewSession()
	if err != nil {
		return err
	}
	in, _ := session.StdinPipe() // these fail only on a session that has started
	out, _ := session.StdoutPipe()
	err = session.Start("bot hard --json --game " + string([]engine.Game{engine.Ultimate, engine.Gomoku}[number%2]))
	var moved time.Time
	for lines, random := json.NewDecoder(out), rand.New(rand.NewPCG(uint64(number), 0)); err == nil; {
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

// stop hangs up, and returns an error if a game had ended by itself.
func (c *challengers) stop() error {
	c.mu.Lock()
	c.stopped = true
	c.mu.Unlock()
	for _, conn := range c.conns {
		_ = conn.Close()
	}
	c.playing.Wait()
	return c.err
}
