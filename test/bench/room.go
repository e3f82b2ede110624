package main

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"tictacssh/engine"
	"tictacssh/test/load"
)

// brisk gives each of 20 games ten turns a second, which is well within a session's limits on keys and lines.
func (b *bench) brisk() load.Pace { return b.pace(100*time.Millisecond, 12) }

// inRooms measures 20 games on a new server.
func (b *bench) inRooms(mode load.Mode, variant engine.Variant, flags string, measure func(server, load.Games) error) error {
	return b.serve(ours, setup{}, func(s server) error {
		return s.host(load.NewGames(0, b.count(20), variant, flags, mode), func(games load.Games) error { return measure(s, games) })
	})
}

// moves times moves in each mode. On the full screen a board without digits takes the whole of ":h8" and Enter.
func (b *bench) moves(label string, variant engine.Variant, flags string, modes ...load.Mode) (err error) {
	for _, mode := range modes {
		err = errors.Join(err, b.inRooms(mode, variant, flags, func(s server, games load.Games) error {
			tally, spent, err := s.play(games, b.brisk())
			if err == nil {
				b.record(label, mode.Name, tally.Latency, spent)
			}
			return err
		}))
	}
	return err
}

var largest = engine.Variant{Game: engine.Custom, Width: engine.MaxSide, Height: engine.MaxSide, Line: 5}

func (b *bench) boards() (err error) {
	// The clients play only games whose turns alternate from the start. Swap2 has gomoku's board.
	for _, game := range slices.DeleteFunc(engine.Presets(), func(g engine.Game) bool { return g == engine.Swap2 }) {
		err = errors.Join(err, b.moves("a move, "+string(game), game.Variant(), "", load.Interfaces...))
	}
	return errors.Join(err, b.moves("a move, 19x19", largest, "", load.Interfaces...))
}

// eachScreen measures the smallest and the largest board, in some terminals.
func eachScreen(measure func(label string, mode load.Mode, variant engine.Variant) error, modes ...load.Mode) (err error) {
	for _, variant := range []engine.Variant{classic, largest} {
		for _, mode := range modes {
			label := fmt.Sprintf("%dx%d in %dx%d", variant.Width, variant.Height, mode.Width, mode.Height)
			err = errors.Join(err, measure(label, mode, variant))
		}
	}
	return err
}

var small, large = load.Screen.Sized(80, 24), load.Screen.Sized(300, 100)

func (b *bench) terminals() error {
	return eachScreen(func(label string, mode load.Mode, variant engine.Variant) error {
		return b.moves("a move, "+label, variant, "", mode)
	}, small, large)
}

// cursor takes any output as the answer, since nothing else happens in these rooms.
func (b *bench) cursor() error {
	return eachScreen(func(label string, mode load.Mode, variant engine.Variant) error {
		return b.inRooms(mode, variant, "", func(s server, games load.Games) error {
			return b.sample(s, "a cursor key, "+label, mode, games.Players(), b.brisk(), len(games), func(i, round int) (time.Duration, error) {
				return games[i].Players[0].Ask([]string{"\x1b[C", "\x1b[D"}[round%2], "")
			})
		})
	}, load.Screen, large)
}

// resize waits for the last word of the footer. It never goes faster than the server passes resizes on.
func (b *bench) resize() error {
	pace := load.Pace{Every: 100 * time.Millisecond, Rounds: max(2, int(12*b.Time))}
	return eachScreen(func(label string, mode load.Mode, variant engine.Variant) error {
		return b.inRooms(mode, variant, "", func(s server, games load.Games) error {
			return b.sample(s, "a resize, "+label, mode, games.Players(), pace, len(games), func(i, round int) (time.Duration, error) {
				player := games[i].Players[0]
				return player.Time(func() error { return player.Session.WindowChange(mode.Height, mode.Width-1+round%2) }, "leave")
			})
		})
	}, load.Screen, large)
}

// chat stays within the burst of ten lines. Each is a run of a new letter, so that a screen is sent all of it.
func (b *bench) chat() (err error) {
	for _, mode := range load.Interfaces {
		err = errors.Join(err, b.inRooms(mode, classic, "", func(s server, games load.Games) error {
			pace := b.brisk()
			pace.Rounds = 10
			return b.sample(s, "a chat line of 12 letters, typed at once", mode, games.Players(), pace, len(games), func(i, round int) (time.Duration, error) {
				text, players := strings.Repeat(string(rune('A'+round)), 12), games[i].Players
				return players[1].Time(func() error { return players[0].Type(fmt.Sprintf(mode.Say, text)) }, text)
			})
		}))
	}
	return err
}

// clocks times moves under a clock, and then the ticks, which only the full screen shows.
func (b *bench) clocks() error {
	const clock = "--clock 10+0"
	err := b.moves("a move, classic with a clock", classic, clock, load.Interfaces...)
	for _, count := range []int{b.count(100), b.count(1000)} {
		err = errors.Join(err, b.serve(ours, setup{}, func(s server) error {
			return s.host(load.NewGames(0, count, classic, clock, s.mode), func(games load.Games) error {
				if err := games.Play(b.pace(time.Second, 2)); err != nil { // both have moved, so the clocks run
					return err
				}
				return b.ticks(s, games.Players())
			})
		}))
	}
	return err
}

// ticks gives as a tick's time how far it is from coming one second after the tick before.
func (b *bench) ticks(s server, players load.Clients) error {
	var times load.Samples
	spent, err := s.cost(players, func() (err error) {
		times, err = load.Pace{Rounds: 1}.Sample(len(players), func(i, _ int) (time.Duration, error) {
			var ticks [2]time.Time
			for n := range ticks {
				players[i].Expect("")
				tick, err := players[i].Await()
				if err != nil {
					return 0, err
				}
				ticks[n] = tick.At
			}
			return (ticks[1].Sub(ticks[0]) - time.Second).Abs(), nil
		})
		return err
	})
	if err == nil {
		b.add(operation{fmt.Sprintf("a clock's tick (time: its jitter), %d screens", len(players)), load.Screen.Name, times, int(spent.frames), spent})
	}
	return err
}
