package main

import (
	"errors"
	"fmt"
	"time"

	"tictacssh/test/load"
)

// atSizes measures a new server at a usual size, and another at ten times that.
func (b *bench) atSizes(usual int, measure func(s server, size int) error) (err error) {
	for _, size := range []int{b.count(usual), b.count(10 * usual)} {
		err = errors.Join(err, b.serve(ours, setup{}, func(s server) error { return measure(s, size) }))
	}
	return err
}

// menu keeps people on the full-screen menu, the only one that is live, while public games end and start, about five a second.
func (b *bench) menu() error {
	return b.atSizes(500, func(s server, size int) error {
		return s.host(load.NewGames(0, b.count(9), classic, "--public", load.Interfaces...), func(games load.Games) error {
			people, err := s.gather(size, s.mode, s.mode.Menu, func(int) string { return "menu" })
			if err != nil {
				return err
			}
			defer people.Close()
			// Long enough for the largest crowd's menus to be refreshed.
			pace, active := b.pace(250*time.Millisecond, 32), min(size-1, 10)
			var keys load.Samples
			spent, err := s.cost(people[active:], func() (err error) {
				played := make(chan error)
				go func() { played <- games.Play(pace) }()
				keys, err = pace.Sample(active, func(i, _ int) (time.Duration, error) { return people[i].Ask("j", "›") })
				return errors.Join(err, <-played)
			})
			if err != nil {
				return err
			}
			among := fmt.Sprintf(", %d on the menu", size)
			b.add(operation{"a menu's refresh (cost: all the server's)" + among, s.mode.Name, nil, int(spent.frames), spent})
			b.record("a menu key"+among, s.mode.Name, keys, cost{})
			b.recordMoves("a move"+among, games)

			played := make(chan error)
			go func() { played <- games.Play(b.pace(250*time.Millisecond, 88)) }() // keeps the menus refreshing
			turns, turnsErr := s.timeTurnNotices(b.pace(200*time.Millisecond, 30))
			challenges, challengesErr := s.timeChallenges(b.pace(200*time.Millisecond, 30))
			behind, err := s.timeHomeScreens(people, b.pace(1100*time.Millisecond, 8))
			b.record("the notice of a move elsewhere"+among, s.mode.Name, turns, cost{})
			b.record("a first challenge's notice"+among, s.mode.Name, challenges, cost{})
			b.record("a newcomer on the last home screen"+among, s.mode.Name, behind, cost{})
			err = errors.Join(turnsErr, challengesErr, err)
			return errors.Join(err, <-played)
		})
	})
}

func (b *bench) recordMoves(label string, games load.Games) {
	for _, mode := range load.Interfaces {
		b.record(label, mode.Name, games.In(mode).Total().Latency, cost{})
	}
}

// queue makes a long queue of seekers who each want another clock, since equal wishes pair at once.
// It times a partner, already connected, from asking for a session to seeing the game.
func (b *bench) queue() error {
	wish := func(i int) string { return fmt.Sprintf("quick --clock %d+%d", 1+i/60, i%60) }
	return b.atSizes(200, func(s server, size int) error {
		seekers, err := s.gather(size, s.mode, s.mode.Waiting, wish)
		if err != nil {
			return err
		}
		defer seekers.Close()
		pace := load.Pace{Every: 20 * time.Millisecond, Rounds: b.count(60) / len(load.Interfaces)}
		for m, mode := range load.Interfaces {
			partners, first := make(load.Clients, pace.Rounds), m*pace.Rounds
			defer partners.Close()
			name := func(i int) string { return fmt.Sprint("Partner", first+i) }
			err := load.Each(len(partners), func(i int) (err error) {
				partners[i], err = load.Dial(s.Address, mode.Login(name(i)))
				return err
			})
			if err != nil {
				return err
			}
			err = b.sample(s, fmt.Sprintf("a quick match, %d waiting", size), mode, partners, pace, 1, func(_, i int) (time.Duration, error) {
				start := time.Now()
				seen, err := partners[i].Start(wish(first+i)+" --name "+name(i)+" "+mode.Flag, mode.Playing)
				return seen.At.Sub(start), err
			})
			if err != nil {
				return err
			}
		}
		return nil
	})
}
