package main

import (
	"context"
	"fmt"
	"math/rand/v2"
	"syscall"
	"time"

	"tictacssh/engine"
	"tictacssh/engine/bot"
	"tictacssh/engine/bot/search"
)

// contestant chooses a move.
type contestant func(p engine.Position, seed uint64) engine.Move

func computer(pool *bot.Pool, level bot.Level, budget time.Duration) contestant {
	return func(p engine.Position, seed uint64) engine.Move {
		return must(pool.Choose(context.Background(), bot.Request{Position: p, Level: level, Seed: seed, Budget: budget}))
	}
}

// tally counts games for the first-named contestant.
type tally struct{ won, drawn, lost int }

func (t *tally) add(merit int) { *[]*int{&t.lost, &t.drawn, &t.won}[merit+1]++ }

// share returns the percentage of the points.
func (t tally) share() float64 {
	return 100 * (float64(t.won) + float64(t.drawn)/2) / float64(t.won+t.drawn+t.lost)
}

func (t tally) String() string {
	return fmt.Sprintf("%.1f%% (%d won, %d drawn, %d lost)", t.share(), t.won, t.drawn, t.lost)
}

func match(v engine.Variant, games int, ours, theirs contestant) (t tally) {
	for number := range games {
		t.add(play(v, number, ours, theirs))
	}
	return t
}

// play returns the merit of one game for ours. Games 2n and 2n+1 share an opening, with sides swapped.
func play(v engine.Variant, number int, ours, theirs contestant) int {
	side, random := engine.Side(number%2), rand.New(rand.NewPCG(uint64(number/2), 0))
	p := opening(v, random)
	for !p.Outcome().Over() {
		mover := theirs
		if p.Turn() == side {
			mover = ours
		}
		p = search.After(p, mover(p, random.Uint64()))
	}
	return search.Merit(p.Outcome().Status, side)
}

// opening plays a few random moves: two in Ultimate, and none on 3x3, where they would decide the game.
// Gomoku gets one of its 26 standard openings near the centre: a mark, a reply next to it, and
// a third within two squares. A reply from afar would be as good as a pass, and lose by force.
func opening(v engine.Variant, random *rand.Rand) engine.Position {
	p := v.Start()
	switch v.Game {
	case engine.Ultimate:
		for range 2 {
			p = search.After(p, p.Legal()[random.IntN(len(p.Legal()))])
		}
	case engine.Gomoku:
		first := near(p, v.Centre(), 2, random)
		p = search.After(p, first)
		p = search.After(p, near(p, first, 1, random))
		p = search.After(p, near(p, first, 2, random))
	}
	return p
}

// near returns a random empty square within some steps of another.
func near(p engine.Position, square engine.Move, steps int, random *rand.Rand) engine.Move {
	column, row := p.Variant().Place(square)
	for {
		move := p.Variant().Square(column-steps+random.IntN(2*steps+1), row-steps+random.IntN(2*steps+1))
		if p.At(move) == engine.Empty {
			return move
		}
	}
}

// cpuTime returns the processor time that this process has used, which other programs do not stretch.
func cpuTime() time.Duration {
	var usage syscall.Rusage
	check(syscall.Getrusage(syscall.RUSAGE_SELF, &usage))
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
}

func must[T any](value T, err error) T {
	check(err)
	return value
}

func check(err error) {
	if err != nil {
		panic(err)
	}
}

// stopwatch adds up the processor time of a contestant's moves.
type stopwatch struct {
	total time.Duration
	moves int
}

func (s *stopwatch) timing(c contestant) contestant {
	return func(p engine.Position, seed uint64) engine.Move {
		start := cpuTime()
		move := c(p, seed)
		s.total, s.moves = s.total+cpuTime()-start, s.moves+1
		return move
	}
}

func (s *stopwatch) String() string {
	return (s.total / time.Duration(s.moves)).Round(100 * time.Microsecond).String()
}
