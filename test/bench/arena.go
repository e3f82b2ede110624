package main

import (
	"bufio"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/crypto/ssh"

	"tictacssh/test/load"
)

// arena times people's moves without and then beside an arena of bots that move at once, which is the most that one can ask of a server.
func (b *bench) arena() error {
	return b.serve(ours, setup{}, func(s server) error {
		return s.host(load.NewGames(0, b.count(99), classic, "", load.Interfaces...), func(games load.Games) error {
			pace := b.pace(500*time.Millisecond, 40)
			alone, _, err := s.play(games, pace)
			if err != nil {
				return err
			}
			b.recordMoves("a move, with no arena", games)

			var bots arenaBots
			defer bots.stop()
			count := b.count(1000)
			if err := bots.gather(s.Address, count); err != nil {
				return err
			}
			beside, spent, err := s.play(games, pace)
			if err = errors.Join(err, bots.stop()); err != nil {
				return err
			}
			b.recordMoves(fmt.Sprintf("a move, beside an arena of %d bots", count), games)
			b.record("a bot's wait for its next arena game", load.JSON.Name, bots.waits, cost{})
			b.say("    the bots made %d moves, and the server used %.0f%% of a core", bots.moves.Load(), spent.percentOfCore())
			b.note(s, figure{beforeArenaP99: ms(alone.Latency.Percentile(99)), besideArenaP99: ms(beside.Latency.Percentile(99))})
			return nil
		})
	})
}

// arenaBots play an arena at random.
type arenaBots struct {
	playing sync.WaitGroup
	moves   atomic.Int64

	mu      sync.Mutex
	conns   []*ssh.Client
	waits   load.Samples // from an ending to the next game
	stopped bool
	err     error
}

// arenaLine is what a bot reads of any object.
type arenaLine struct {
	Type, Status, Code, Message, ID string
	Actions, Moves, Legal           []string
}

// gather opens an arena, enters the bots and starts it.
func (a *arenaBots) gather(address string, count int) error {
	in, lines, err := a.connect(address, "Organiser", "tournament new --format arena --no-play")
	if err != nil {
		return err
	}
	arena, err := nextLine(lines)
	if err != nil {
		return err
	}
	a.playing.Go(func() { a.play(in, lines, 0) })
	err = load.Each(count, func(i int) error {
		in, lines, err := a.connect(address, fmt.Sprint("Bot", i), "join "+arena.Code)
		if err == nil {
			_, err = nextLine(lines)
			a.playing.Go(func() { a.play(in, lines, i) })
		}
		return err
	})
	if err == nil {
		_, err = fmt.Fprintln(in, "/start")
	}
	return err
}

func (a *arenaBots) connect(address, name, command string) (io.Writer, *bufio.Scanner, error) {
	conn, err := load.JSON.Login(name).Dial(address)
	if err != nil {
		return nil, nil, err
	}
	a.mu.Lock()
	a.conns = append(a.conns, conn)
	a.mu.Unlock()
	session, err := conn.NewSession()
	if err != nil {
		return nil, nil, err
	}
	in, _ := session.StdinPipe() // these fail only on a session that has started
	out, _ := session.StdoutPipe()
	return in, bufio.NewScanner(out), session.Start(command + " --json --name " + name)
}

func nextLine(lines *bufio.Scanner) (line arenaLine, err error) {
	if !lines.Scan() {
		return line, errors.Join(io.EOF, lines.Err())
	}
	if err = json.Unmarshal(lines.Bytes(), &line); line.Type == "error" {
		err = errors.New(line.Message)
	}
	return line, err
}

func (a *arenaBots) play(in io.Writer, lines *bufio.Scanner, seed int) {
	var (
		answered string
		ended    time.Time
		line     arenaLine
		err      error
	)
	for random := rand.New(rand.NewPCG(uint64(seed), 0)); err == nil; {
		line, err = nextLine(lines)
		switch turn := fmt.Sprint(line.ID, len(line.Moves)); {
		case line.Type != "state":
		case line.Status == "over":
			ended = time.Now()
		case !ended.IsZero():
			a.mu.Lock()
			a.waits, ended = append(a.waits, time.Since(ended)), time.Time{}
			a.mu.Unlock()
			fallthrough
		default:
			if line.Actions[0] == "move" && turn != answered {
				answered = turn
				a.moves.Add(1)
				_, err = fmt.Fprintln(in, line.Legal[random.IntN(len(line.Legal))])
			}
		}
	}
	a.mu.Lock()
	defer a.mu.Unlock()
	if !a.stopped {
		a.err = fmt.Errorf("a bot left the arena: %w", err)
	}
}

// stop hangs up, and returns an error if a bot had stopped by itself. It may be called again.
func (a *arenaBots) stop() error {
	a.mu.Lock()
	a.stopped = true
	a.mu.Unlock()
	for _, conn := range a.conns {
		_ = conn.Close()
	}
	a.playing.Wait()
	return a.err
}
