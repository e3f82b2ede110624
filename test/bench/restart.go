package main

import (
	"errors"
	"fmt"
	"os"
	"sync/atomic"
	"syscall"
	"time"

	"tictacssh/engine"
	"tictacssh/test/load"
	"tictacssh/test/rig"
)

func (b *bench) restart() error {
	return errors.Join(b.restartWith(b.count(500)), b.restartWith(b.count(5000)))
}

// restartWith stops a server in the middle of its games, a third in each interface, and brings every player back at once.
func (b *bench) restartWith(count int) error {
	data, err := os.MkdirTemp(b.dir, "restart")
	if err != nil {
		return err
	}
	games, live := load.NewGames(0, count, classic, "", load.Interfaces...), fmt.Sprintf(", %d live games", count)
	moveInEach := func() error { return load.Each(count, func(i int) error { return games[i].Move() }) }
	err = b.serve(ours, setup{data: data}, func(s server) error {
		return s.host(games, func(load.Games) error {
			if err := errors.Join(moveInEach(), moveInEach()); err != nil {
				return err
			}
			start := time.Now()
			err := s.Stop(syscall.SIGTERM)
			b.record("stopping"+live, "", load.Samples{time.Since(start)}, cost{})
			return err
		})
	})
	if err != nil {
		return err
	}
	start := time.Now()
	return b.serve(ours, setup{data: data}, func(s server) error {
		b.record("starting"+live, "", load.Samples{time.Since(start)}, cost{})
		defer games.Close()
		var times load.Samples
		var retries atomic.Int64
		spent, err := s.cost(nil, func() (err error) {
			times, err = load.Pace{Rounds: 1}.Sample(2*count, func(i, _ int) (time.Duration, error) {
				start := time.Now()
				seen, err := games[i/2].Reconnect(s.Address, engine.Side(i%2))
				if err != nil && time.Since(start) >= rig.Patience { // a person would wait longer in such a rush
					retries.Add(1)
					seen, err = games[i/2].Reconnect(s.Address, engine.Side(i%2))
				}
				return seen.At.Sub(start), err
			})
			return err
		})
		if err != nil {
			return err
		}
		spent.bytes, _ = games.Players().Received()
		b.record(fmt.Sprintf("reconnecting all at once%s (%d timed out and tried again)", live, retries.Load()), "a third in each", times, spent)
		return moveInEach() // every game goes on
	})
}
