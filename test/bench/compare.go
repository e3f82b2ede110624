package main

import (
	"errors"
	"fmt"
	"runtime"
	"slices"
	"time"

	"golang.org/x/sync/errgroup"

	"tictacssh/test/load"
)

func (b *bench) latency() error {
	return b.compare([]string{ours, stock, relay}, func(s server) error {
		return s.host(load.NewGames(0, b.count(100), classic, "", s.mode), func(games load.Games) error {
			if err := games.Play(b.pace(time.Second, 2)); err != nil { // to warm up
				return err
			}
			tally, spent, err := s.play(games, b.pace(time.Second, 20))
			peak, peakErr := s.Memory(load.PeakResident)
			if err = errors.Join(err, peakErr); err == nil {
				moves := float64(tally.Sent)
				b.note(s, figure{
					moveP50: ms(tally.Latency.Percentile(50)), moveP99: ms(tally.Latency.Percentile(99)),
					moveCPU: ms(spent.cpu) / moves, moveBytes: float64(spent.bytes) / moves, peakMemory: peak / 1024,
				})
			}
			return err
		})
	})
}

// memory also times the moves, since the collector trades the one for the other.
func (b *bench) memory() error {
	return b.compare([]string{ours, relay}, func(s server) error {
		each, tally, spent, err := b.weigh(s, s.mode)
		if err == nil {
			b.note(s, figure{memoryEach: each, manyP50: ms(tally.Latency.Percentile(50)), manyP99: ms(tally.Latency.Percentile(99)), manyCPU: ms(spent.cpu) / float64(tally.Sent)})
		}
		return err
	})
}

// weigh takes the median resident size over the second half of the play, since the collector makes it swing. It returns the KB for each player.
func (b *bench) weigh(s server, mode load.Mode) (each float64, tally load.Tally, spent cost, err error) {
	empty, err := s.Memory(load.Resident)
	if err != nil {
		return each, tally, spent, err
	}
	err = s.host(load.NewGames(0, b.count(1000), classic, "", mode), func(games load.Games) (err error) {
		pace, sizes := b.pace(time.Second, 24), make([]float64, 15)
		var weighing errgroup.Group
		weighing.Go(func() (err error) {
			time.Sleep(pace.Length() / 2)
			for i := 0; i < len(sizes) && err == nil; i++ {
				sizes[i], err = s.Memory(load.Resident)
				time.Sleep(pace.Length() / time.Duration(2*len(sizes)))
			}
			return err
		})
		tally, spent, err = s.play(games, pace)
		err = errors.Join(err, weighing.Wait())
		slices.Sort(sizes)
		each = (sizes[len(sizes)/2] - empty) / float64(2*len(games))
		return err
	})
	return each, tally, spent, err
}

// idle lasts a minute, which holds one keepalive for every connection. Idle servers do not disturb each other, so they share it.
func (b *bench) idle() error {
	var group errgroup.Group
	for _, kind := range []string{ours, relay} {
		group.Go(func() error {
			return b.serve(kind, setup{}, func(s server) error {
				return s.host(load.NewGames(0, b.count(1000), classic, "", s.mode), func(games load.Games) error {
					time.Sleep(b.lasting(2 * time.Second))
					spent, err := s.cost(nil, func() error { time.Sleep(b.lasting(time.Minute)); return nil })
					if err == nil {
						err = games.Play(b.pace(time.Second, 1)) // they were all still there
					}
					if err == nil {
						b.note(s, figure{idleCPU: spent.percentOfCore()})
					}
					return err
				})
			})
		})
	}
	return group.Wait()
}

// connect times a known key from the TCP connect to its menu, one connection at a time.
func (b *bench) connect() error {
	return b.compare([]string{ours, stock, relay}, func(s server) error {
		const welcome = "Welcome!"
		first, seen, err := load.Open(s.Address, s.mode.Login("Regular"), "", s.mode.Menu, welcome)
		if seen.Marker == welcome {
			_, err = first.Ask("\r", s.mode.Menu)
		}
		if first.Close(); err != nil {
			return err
		}
		samples, err := b.pace(20*time.Millisecond, 150).Sample(1, func(int, int) (time.Duration, error) {
			login, start := s.mode.Login("Regular"), time.Now()
			client, seen, err := load.Open(s.Address, login, "", s.mode.Menu)
			client.Close()
			return seen.At.Sub(start), err
		})
		if err == nil {
			b.note(s, figure{firstFrame: ms(samples.Percentile(50))})
		}
		return err
	})
}

// crowd gives each game a move every five seconds. A move is lost unless both players saw it and the server counts it as stored.
func (b *bench) crowd() error {
	measure := func(s server) error {
		return s.host(load.NewGames(0, b.count(5000), classic, "", s.mode), func(games load.Games) error {
			err := games.Stagger()
			if err != nil {
				return err
			}
			before := games.Total().Sent
			runtime.GC()
			pace, start := b.pace(5*time.Second, 4), time.Now()
			err = games.Play(pace)
			tally := games.Total()
			lost, uncounted := tally.Sent-len(tally.Latency), error(nil)
			if s.kind == ours {
				lost, uncounted = s.Lost(tally, before)
			}
			elapsed := tally.Last.Sub(start).Seconds()
			b.note(s, figure{
				crowdP99: ms(tally.Latency.Percentile(99)), crowdLost: float64(lost),
				crowdRate: float64(len(tally.Latency)) / elapsed, crowdLate: elapsed / pace.Length().Seconds(),
			})
			return errors.Join(err, uncounted)
		})
	}
	return errors.Join(b.serve(ours, setup{flags: []string{"--metrics", "127.0.0.1:0"}}, measure), b.serve(relay, setup{}, measure))
}

// spectators plays one game alone, and then before an audience.
func (b *bench) spectators() error {
	return b.serve(ours, setup{}, func(s server) error {
		return s.host(load.NewGames(0, 1, classic, "--public", s.mode), func(games load.Games) error {
			alone, _, err := s.play(games, b.pace(500*time.Millisecond, 10))
			if err != nil {
				return err
			}
			code, err := s.PublicRoom()
			if err != nil {
				return err
			}
			start := time.Now()
			audience, err := s.gather(b.count(1000), s.mode, s.mode.Playing, func(int) string { return "watch " + code })
			if err != nil {
				return err
			}
			defer audience.Close()
			settle(audience)
			_, frames := audience.Received()
			b.say("  the audience came in %.1f s, and was sent %d frames meanwhile", time.Since(start).Seconds(), frames)
			games[0].Audience = audience
			watched, _, err := s.play(games, b.pace(500*time.Millisecond, 20))
			if err == nil {
				b.note(s, figure{
					lastSpectatorP50: ms(watched.LastSpectator.Percentile(50)), lastSpectatorWorst: ms(watched.LastSpectator.Percentile(100)),
					playersAlone: ms(alone.Latency.Percentile(50)), playersWatched: ms(watched.Latency.Percentile(50)),
				})
			}
			return err
		})
	})
}

// gather connects people who each run a command, and waits until they are shown a marker.
func (s server) gather(count int, mode load.Mode, marker string, command func(i int) string) (load.Clients, error) {
	people := make(load.Clients, count)
	err := load.Each(count, func(i int) (err error) {
		name := fmt.Sprint("Visitor", i)
		people[i], _, err = load.Open(s.Address, mode.Login(name), command(i)+" --name "+name+" "+mode.Flag, marker)
		return err
	})
	if err != nil {
		people.Close()
	}
	return people, err
}
