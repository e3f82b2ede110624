package main

import (
	"errors"
	"slices"
	"time"

	"tictacssh/engine"
	"tictacssh/test/load"
)

// round is what happened in one stretch of load.
type round struct {
	load.Tally
	lost                 int
	arenaMoves, analyses int
	fault                error // what honest games and programs met
	nuisances            []*nuisance
}

// round seats the honest players, a quarter in each interface and in browsers, and lets the others loose while they play.
func (s *soak) round(length time.Duration) (r round, err error) {
	modes := append(slices.Clone(load.Interfaces), s.server.Socket())
	games := load.NewGames(s.rounds*s.Games, s.Games, engine.Classic.Variant(), "--public", modes...)
	defer games.Close()
	s.rounds++
	if err := games.Connect(s.server.Address); err != nil {
		return r, err
	}
	room, err := s.server.PublicRoom()
	if err != nil {
		return r, err
	}
	before, err := s.server.Moves()
	if err != nil {
		return r, err
	}
	var (
		arena    load.Arena
		analysts load.Programs
	)
	if err := errors.Join(arena.Start(s.server.Address, s.Bots), analysts.Analyse(s.server.Address, s.Analysts)); err != nil {
		return r, errors.Join(err, arena.Stop(), analysts.Stop())
	}
	say("%d games for %v", s.Games, length)
	r.nuisances = nuisances()
	stop := unleash(r.nuisances, target{s.server.Address, room})
	stopProgress := s.showProgress(before)
	r.fault = games.Play(load.Pace{Every: time.Second, Rounds: int(length.Seconds())})
	stopProgress()
	stop()
	r.fault = errors.Join(r.fault, arena.Stop(), analysts.Stop())
	r.Tally, r.arenaMoves, r.analyses = games.Total(), int(arena.Moves.Load()), len(analysts.Waits)
	if r.lost, err = s.server.Lost(r.Tally, before+r.arenaMoves); err != nil || r.fault != nil {
		return r, err
	}
	return r, load.Each(len(games), func(i int) error { return games[i].Finish() })
}

func (s *soak) showProgress(before int) (stop func()) {
	stopping, stopped := make(chan struct{}), make(chan struct{})
	go func() {
		defer close(stopped)
		for start, ticks := time.Now(), time.Tick(15*time.Second); ; {
			select {
			case <-stopping:
				return
			case <-ticks:
			}
			m, _ := s.server.Metrics() // a failure shows as zeros here, and as an error after the round
			say("  %4.0f s: %.0f moves, %.0f connections, %.0f goroutines, %.0f MB resident, %.1f s of CPU so far", time.Since(start).Seconds(),
				m["tictacssh_moves_total"]-float64(before), m["tictacssh_connections"], m["go_goroutines"], m["process_resident_memory_bytes"]/megabyte,
				m["process_cpu_seconds_total"])
		}
	}()
	return func() { close(stopping); <-stopped }
}
