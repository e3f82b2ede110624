// Command soak holds a tictacssh of its own to 512 MB, and plays honest games on it beside badly behaved clients, all on loopback.
// It prints its figures, and fails if one misses its bound. It needs Linux.
package main

import (
	"errors"
	"fmt"
	"os"
	"syscall"
	"time"

	"github.com/alecthomas/kong"

	"tictacssh/engine"
	"tictacssh/test/load"
	"tictacssh/test/rig"
)

type soak struct {
	Duration time.Duration `default:"10m" help:"How long the measured round lasts."`
	WarmUp   time.Duration `default:"20s" help:"How long the same load runs first, to size the server's tables and pools."`
	Games    int           `default:"500" help:"Honest games, each with a move a second."`
	Binary   string        `type:"existingfile" help:"A tictacssh that is built already."`
	NoCgroup bool          `help:"Do not try to make a cgroup."`

	server load.Server
	rounds int
}

func main() {
	load.SteadyDriver()
	command := kong.Parse(&soak{}, kong.Name("soak"))
	command.FatalIfErrorf(command.Run())
}

func (s *soak) Validate() error {
	if s.Games < 1 || min(s.Duration, s.WarmUp) < time.Second {
		return errors.New("it takes at least one game, and a second for each round")
	}
	return nil
}

func say(format string, args ...any) { fmt.Fprintf(os.Stderr, format+"\n", args...) }

func (s *soak) Run() (err error) {
	dir, err := os.MkdirTemp("", "tictacssh-soak")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	if s.Binary == "" {
		if s.Binary, err = rig.Build("tictacssh", dir); err != nil {
			return err
		}
	}
	limit := confine(!s.NoCgroup)
	defer func() { err = errors.Join(err, limit.release()) }()
	s.server.Process, err = rig.Launch(limit.command(s.Binary, "serve", "--listen", "127.0.0.1:0", "--metrics", "127.0.0.1:0", "--data", dir))
	if err != nil {
		return err
	}
	defer func() {
		err = errors.Join(err, s.server.Stop(syscall.SIGTERM))
		say("The server's log:\n%s", s.server.Log())
	}()
	found := findings{limit: limit.String()}
	if err := s.measure(&found); err != nil {
		return err
	}
	found.log = s.server.Log()
	return found.report(os.Stdout)
}

func (s *soak) measure(found *findings) (err error) {
	if found.cold, err = s.restingState(); err != nil {
		return err
	}
	if found.warmUp, err = s.round(s.WarmUp); err != nil {
		return err
	}
	if found.before, err = s.restingState(); err != nil {
		return err
	}
	if found.round, err = s.round(s.Duration); err != nil {
		return err
	}
	if found.after, err = s.restingState(); err != nil {
		return err
	}
	found.peak, err = s.server.Memory(load.PeakResident)
	return err
}

// round is what happened in one stretch of load.
type round struct {
	load.Tally
	lost      int
	fault     error // the first that an honest game met
	nuisances []*nuisance
}

// round seats the honest players, a third in each interface, and lets the nuisances loose while they play.
func (s *soak) round(length time.Duration) (r round, err error) {
	games := load.NewGames(s.rounds*s.Games, s.Games, engine.Classic.Variant(), "--public", load.Interfaces...)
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
	say("%d games for %v", s.Games, length)
	r.nuisances = nuisances()
	stop := unleash(r.nuisances, target{s.server.Address, room})
	stopProgress := s.showProgress(before)
	r.fault = games.Play(load.Pace{Every: time.Second, Rounds: int(length.Seconds())})
	stopProgress()
	stop()
	r.Tally = games.Total()
	if r.lost, err = s.server.Lost(r.Tally, before); err != nil || r.fault != nil {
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
