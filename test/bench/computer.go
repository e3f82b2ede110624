package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"sync"
	"time"

	"golang.org/x/crypto/ssh"

	"tictacssh/engine"
	"tictacssh/test/load"
)

func (b *bench) computer() error {
	return b.besideSearches("hard computer games", "the computer's answer", (*challengers).play)
}

// besideSearches holds the server to one core, and times people's moves without and then beside 200 clients who keep the computer busy.
func (b *bench) besideSearches(crowd, answer string, work func(*challengers, *ssh.Client, int) error) error {
	oneCore := setup{wrapper: []string{"env", "GOMAXPROCS=1", "taskset", "--cpu-list", "0"}}
	return b.serve(ours, oneCore, func(s server) error {
		return s.host(load.NewGames(0, b.count(99), classic, "", load.Interfaces...), func(games load.Games) error {
			if _, _, err := s.play(games, b.pace(time.Second, 3)); err != nil {
				return err
			}
			b.recordMoves("a move on one core", games)

			count := b.count(200)
			c := challengers{work: work}
			err := load.Each(count, func(i int) error { return c.join(s.Address, i) })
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
	work    func(c *challengers, conn *ssh.Client, number int) error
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
		err := c.work(c, conn, number)
		c.mu.Lock()
		defer c.mu.Unlock()
		if !c.stopped {
			c.err = fmt.Errorf("a session with the computer ended: %w", err)
		}
	})
	return nil
}

// startJSON runs a command with --json, and returns its output and its input.
func startJSON(conn *ssh.Client, command string) (*json.Decoder, io.Writer, error) {
	session, err := conn.NewSession()
	if err != nil {
		return nil, nil, err
	}
	in, _ := session.StdinPipe() // these fail only on a session that has started
	out, _ := session.StdoutPipe()
	return json.NewDecoder(out), in, session.Start(command + " --json")
}

// play answers each of the computer's moves with a random one.
func (c *challengers) play(conn *ssh.Client, number int) error {
	lines, in, err := startJSON(conn, "bot hard --game "+string([]engine.Game{engine.Ultimate, engine.Gomoku}[number%2]))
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
