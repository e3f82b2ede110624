package protocol

import (
	"math/rand/v2"
	"os"
	"time"
)

// Command is the command line of `tictacssh engine`.
type Command struct {
	Game          string        `arg:"" enum:"gomoku,ultimate" help:"gomoku speaks Gomocup's protocol, and ultimate CodinGame's."`
	Think         time.Duration `default:"100ms" placeholder:"TIME" help:"Time for a move, unless the manager sets it (${default})."`
	Nodes         uint32        `placeholder:"N" help:"Search at most this many positions a move."`
	Seed          *uint64       `placeholder:"N" help:"Decides among moves that seem equal. By default, a random one."`
	ProcessorTime bool          `help:"Count only the time spent on a processor, for matches on a busy machine."`
}

// Run plays on standard input and output.
func (c *Command) Run() error {
	o := Options{Think: c.Think, Nodes: int(c.Nodes), Seed: rand.Uint64(), Now: WallClock()}
	if c.Seed != nil {
		o.Seed = *c.Seed
	}
	if c.ProcessorTime {
		o.Now = ProcessorTime
	}
	if c.Game == "ultimate" {
		return CodinGame(os.Stdin, os.Stdout, o)
	}
	return Gomocup(os.Stdin, os.Stdout, o)
}
