package main

import (
	"errors"
	"fmt"
	"time"

	"tictacssh/test/load"
)

func (b *bench) computer() error {
	return b.besideSearches("hard computer games", "the computer's answer", (*load.Programs).Challenge)
}

func (b *bench) analysis() error {
	return b.besideSearches("people analysing", "an analysis", (*load.Programs).Analyse)
}

// besideSearches holds the server to one core, and times people's moves without and then beside 200 clients who keep the computer busy.
func (b *bench) besideSearches(crowd, answer string, start func(p *load.Programs, address string, count int) error) error {
	oneCore := setup{wrapper: []string{"env", "GOMAXPROCS=1", "taskset", "--cpu-list", "0"}}
	return b.serve(ours, oneCore, func(s server) error {
		return s.host(load.NewGames(0, b.count(99), classic, "", load.Interfaces...), func(games load.Games) error {
			if _, _, err := s.play(games, b.pace(time.Second, 3)); err != nil {
				return err
			}
			b.recordMoves("a move on one core", games)

			count := b.count(200)
			var programs load.Programs
			err := start(&programs, s.Address, count)
			var spent cost
			if err == nil {
				_, spent, err = s.play(games, b.pace(time.Second, 10))
			}
			if err = errors.Join(err, programs.Stop()); err != nil {
				return err
			}
			beside := fmt.Sprintf(" on one core, %d %s", count, crowd)
			b.recordMoves("a move"+beside, games)
			b.record(answer+beside, load.JSON.Name, programs.Waits, cost{})
			b.say("    the server used %.0f%% of its core", spent.percentOfCore())
			return nil
		})
	})
}
