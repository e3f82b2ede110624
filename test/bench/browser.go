package main

import (
	"errors"
	"time"

	"tictacssh/test/load"
)

// browser sets sockets beside SSH. The two kinds of game alternate on one server, so that they share any noise.
// Memory is compared with JSON over SSH, which is the lightest of its interfaces.
func (b *bench) browser() error {
	withPage := setup{flags: []string{"--web", "127.0.0.1:0"}}
	weigh := func(s server, mode load.Mode, as measure) error {
		each, _, _, err := b.weigh(s, mode)
		if err == nil {
			b.note(s, figure{as: each})
		}
		return err
	}
	return errors.Join(
		b.serve(ours, withPage, b.moveWithASocket),
		b.serve(ours, withPage, func(s server) error { return weigh(s, s.Socket(), socketMemory) }),
		b.serve(ours, withPage, func(s server) error { return weigh(s, load.JSON, sshMemory) }),
	)
}

func (b *bench) moveWithASocket(s server) error {
	games := load.NewGames(0, b.count(100), classic, "", s.mode, s.Socket())
	mixed := games.In(s.Socket())
	for _, game := range mixed {
		game.Against(s.mode)
	}
	return s.host(games, func(games load.Games) error {
		if err := games.Play(b.pace(time.Second, 2)); err != nil { // to warm up
			return err
		}
		_, _, err := s.play(games, b.pace(time.Second, 20))
		if err == nil {
			b.note(s, figure{mixedP50: ms(mixed.Total().Latency.Percentile(50)), terminalsP50: ms(games.In(s.mode).Total().Latency.Percentile(50))})
		}
		return err
	})
}
