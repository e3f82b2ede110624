package main

import (
	"errors"
	"fmt"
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

			var bots load.Arena
			count := b.count(1000)
			if err := bots.Start(s.Address, count); err != nil {
				return errors.Join(err, bots.Stop())
			}
			beside, spent, err := s.play(games, pace)
			if err = errors.Join(err, bots.Stop()); err != nil {
				return err
			}
			b.recordMoves(fmt.Sprintf("a move, beside an arena of %d bots", count), games)
			b.record("a bot's wait for its next arena game", load.JSON.Name, bots.Waits, cost{})
			b.say("    the bots made %d moves, and the server used %.0f%% of a core", bots.Moves.Load(), spent.percentOfCore())
			b.note(s, figure{beforeArenaP99: ms(alone.Latency.Percentile(99)), besideArenaP99: ms(beside.Latency.Percentile(99))})
			return nil
		})
	})
}
