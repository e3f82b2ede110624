package main

import (
	"bufio"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"sync/atomic"
	"time"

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
			count := b.count(1000)
			if err := bots.gather(s.Address, count); err != nil {
				return errors.Join(err, bots.stop())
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
	programs
	moves atomic.Int64
	waits load.Samples // from an ending to the next game
}

// arenaLine is what a bot reads of any object.
type arenaLine struct {
	Type, Status, Code, Message, ID string
	Actions, Moves, Legal           []string
}

// gather opens an arena, enters the bots and starts it.
func (a *arenaBots) gather(address string, count int) error {
	organiser, arena, err := a.enter(address, count, "tournament new --format arena --no-play")
	if err == nil {
		err = load.Each(count, func(i int) error {
			_, _, err := a.enter(address, i, "join "+arena.Code)
			return err
		})
	}
	if err == nil {
		_, err = fmt.Fprintln(organiser, "/start")
	}
	return err
}

// enter starts a bot, and returns the first line that it is sent.
func (a *arenaBots) enter(address string, number int, command string) (io.Writer, arenaLine, error) {
	in, out, err := a.connect(address, fmt.Sprint("Bot", number), command)
	if err != nil {
		return nil, arenaLine{}, err
	}
	lines := bufio.NewScanner(out)
	first, err := nextLine(lines)
	a.run(func() error { return a.play(in, lines, number) })
	return in, first, err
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

func (a *arenaBots) play(in io.Writer, lines *bufio.Scanner, seed int) error {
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
	return err
}
