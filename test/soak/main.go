// Command soak holds a tictacssh of its own to 512 MB, and plays honest games on it beside an arena, analysis and
// badly behaved clients, all on loopback. It prints its figures, and fails if one misses its bound. It needs Linux.
package main

import (
	"errors"
	"fmt"
	"os"
	"syscall"
	"time"

	"github.com/alecthomas/kong"

	"tictacssh/test/load"
	"tictacssh/test/rig"
)

type soak struct {
	Duration time.Duration `default:"10m" help:"How long the measured round lasts."`
	WarmUp   time.Duration `default:"20s" help:"How long the same load runs first, to size the server's tables and pools."`
	Games    int           `default:"500" help:"Honest games, each with a move a second."`
	Bots     int           `default:"200" help:"Programs in an arena, which move at once."`
	Analysts int           `default:"20" help:"Programs that ask for one analysis after another."`
	Binary   string        `type:"existingfile" help:"A tictacssh that is built already."`
	NoCgroup bool          `help:"Do not try to make a cgroup."`

	server load.Server
	rounds int
}

// tournamentKept is a little more than the server keeps a finished tournament in memory.
const tournamentKept = 65 * time.Second

func main() {
	load.SteadyDriver()
	command := kong.Parse(&soak{}, kong.Name("soak"))
	command.FatalIfErrorf(command.Run())
}

func (s *soak) Validate() error {
	if s.Games < 1 || s.Bots < 2 || s.Analysts < 1 || min(s.Duration, s.WarmUp) < time.Second {
		return errors.New("it takes at least one game, two bots, one analyst, and a second for each round")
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
	s.server.Process, err = rig.Launch(limit.command(s.Binary, "serve", "--listen", "127.0.0.1:0", "--web", "127.0.0.1:0", "--metrics", "127.0.0.1:0", "--data", dir))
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
	time.Sleep(tournamentKept)
	if found.before, err = s.restingState(); err != nil {
		return err
	}
	if found.round, err = s.round(s.Duration); err != nil {
		return err
	}
	time.Sleep(tournamentKept)
	if found.after, err = s.restingState(); err != nil {
		return err
	}
	found.peak, err = s.server.Memory(load.PeakResident)
	return err
}
