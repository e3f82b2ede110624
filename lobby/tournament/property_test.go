package tournament

import (
	"fmt"
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"
	"time"

	"tictacssh/engine"
	"tictacssh/lobby/match"
)

func TestRandomTournaments(t *testing.T) {
	for name, s := range map[string]Settings{
		"league":           {Format: League},
		"league in days":   {Format: League, Clock: match.Clock{Days: 3}},
		"knockout":         {Format: Knockout},
		"knockout in days": {Format: Knockout, Clock: match.Clock{Days: 3}},
		"arena":            {Format: Arena},
	} {
		sizes := []int{2, 3, 4, 5, 6, 7, 8, 9, 12, 17, 33, 64}
		if s.Format == Knockout {
			sizes = append(sizes, 129, 256)
		}
		for _, n := range sizes {
			for seed := range 2 + 60/n {
				t.Run(fmt.Sprintf("%s/%d/%d", name, n, seed), func(t *testing.T) {
					simulate(t, s, n, seed%2 == 1, rand.New(rand.NewPCG(uint64(n), uint64(seed))))
				})
			}
		}
	}
}

// simulate plays a tournament to its end. With trouble, people leave and fail to show, rooms are short and the server dies.
func simulate(t *testing.T, s Settings, n int, trouble bool, r *rand.Rand) {
	o := started(t, s, n)
	if trouble {
		o.rooms = 1 + r.IntN(n*n)
	}
	for turn := 0; o.Header().Status == Running; turn++ {
		if turn > 100*n {
			t.Fatal("it does not end")
		}
		for i := 0; trouble && i <= n/16; i++ {
			o.disturb(ID(1+r.IntN(n+1)), r)
		}
		step := o.wait(time.Duration(r.IntN(30)) * time.Second)
		o.checkInProgress()
		if o.Header().Status == Running && len(o.playing) == 0 && step.Wake.IsZero() {
			t.Fatal("it waits for nothing")
		}
		for _, stop := range step.Stop {
			o.do(o.result(stop.Pairing, stop.Seat.Other().Win(), match.Resigned), nil)
		}
		games := o.InProgress()
		r.Shuffle(len(games), func(i, j int) { games[i], games[j] = games[j], games[i] })
		for _, p := range games[:r.IntN(len(games)+1)] {
			rows := o.randomResult(p, trouble, r)
			if o.store(rows); trouble && r.IntN(10*n) == 0 {
				o.Tournament = New(o.stored, o.now)
			}
			o.Apply(rows) // after a restart, for the second time
		}
		if r.IntN(1+n/8) == 0 {
			o.checkRebuild()
		}
	}
	o.checkRebuild()
	o.checkEnd(n, trouble)
}

func (o *owner) disturb(id ID, r *rand.Rand) {
	var rows Rows // empty if refused
	switch dice := r.IntN(100); {
	case dice < 2:
		rows, _ = o.Withdraw(id)
	case dice < 3:
		rows, _ = o.Remove(id)
	case dice < 15:
		o.present[id] = false
	default:
		rows, _ = o.Enter(id, r.IntN(3000))
		o.present[id] = true
	}
	o.do(rows, nil)
}

func (o *owner) randomResult(p Pairing, trouble bool, r *rand.Rand) Rows {
	winner := match.Seat(r.IntN(2))
	switch dice := r.IntN(20); {
	case trouble && dice == 0:
		return o.result(p, match.Undecided, match.Interrupted)
	case trouble && dice == 1:
		return o.result(p, winner.Win(), match.NoFirstMove)
	case dice < 4:
		return o.result(p, match.Drawn, match.Agreed)
	case dice < 12:
		return o.result(p, match.Drawn, engine.BoardFull)
	}
	return o.result(p, winner.Win(), engine.LineMade)
}

func (o *owner) checkInProgress() {
	seen := map[ID]bool{}
	for _, p := range o.InProgress() {
		for _, id := range p.Players {
			if seen[id] && (o.Header().Format != League || !o.Header().InDays()) {
				o.tb.Fatalf("%d is in two games", id)
			}
			seen[id] = true
		}
	}
}

func (o *owner) checkRebuild() {
	rebuilt := New(o.stored, o.now)
	if rebuilt.waits = o.waits; !reflect.DeepEqual(rebuilt, o.Tournament) {
		o.tb.Fatalf("rebuilt as\n%+v\nfrom\n%+v", rebuilt.Standings(), o.Standings())
	}
}

func (o *owner) checkEnd(n int, trouble bool) {
	format := o.Header().Format
	games, balance, met, last := map[ID]int{}, map[ID]int{}, map[[2]ID]int{}, map[ID]ID{}
	points := 0.0
	for _, p := range o.stored.Pairings {
		a, b := p.Players[0], p.Players[1]
		if format == Arena && n > 2 && !trouble && (last[a] == b || last[b] == a) {
			o.tb.Fatalf("%d and %d met twice running", a, b)
		}
		if last[a], last[b] = b, a; p.Outcome == BySeed {
			continue
		}
		if p.Outcome != Void || format == Arena {
			balance[a]++
			balance[b]--
		}
		if p.Outcome != Void && p.Outcome != Playing {
			games[a]++
			games[b]++
			met[p.Players]++
			if p.Result != match.Undecided {
				points++
			}
		}
	}
	for _, s := range o.Standings() {
		equal(o.tb, s.Wins+s.Draws+s.Losses, games[s.ID])
		least, most := float64(s.Wins)+float64(s.Draws)/2, float64(s.Wins)+float64(s.Draws)/2
		if format == Arena {
			least, most = float64(2*s.Wins), 4*most
		}
		if points -= s.Points; s.Points < least || s.Points > most {
			o.tb.Fatalf("the points of %+v do not add up", s)
		}
		// A forfeit can cut a knockout's tie short after one game.
		uneven := map[Format]int{Arena: 4}[format]
		if max(balance[s.ID], -balance[s.ID]) > uneven && (format != Knockout || !trouble) {
			o.tb.Fatalf("%d started %+d games more than they answered", s.ID, balance[s.ID])
		}
	}
	if format != Arena {
		equal(o.tb, points, 0)
		equal(o.tb, len(o.InProgress()), 0)
	}
	if format == League {
		equal(o.tb, len(met), n*(n-1))
		equal(o.tb, games[1], 2*(n-1))
		for _, times := range met {
			equal(o.tb, times, 1)
		}
	}
	if format == Knockout {
		ties := slices.DeleteFunc(slices.Concat(o.Bracket()...), func(tie Tie) bool { return tie.Bye || tie.Winner == 0 })
		equal(o.tb, len(ties), n-1)
	}
}

func BenchmarkArenaOf1000(b *testing.B) {
	for _, games := range []int{0, 100_000} {
		o, r := open(b, Settings{Format: Arena}, 1000), rand.New(rand.NewPCG(1, 1))
		o.do(o.Start(o.now))
		for o.pairings < games {
			o.wait(WaveEvery)
			for _, p := range o.InProgress() {
				o.do(o.randomResult(p, false, r), nil)
			}
		}
		b.Run(fmt.Sprintf("pair after %d games", games), func(b *testing.B) {
			for b.Loop() {
				o.waits.wave = o.now
				equal(b, len(o.Due(o.now, o.present, o.rooms).Pairings), 500)
			}
		})
		b.Run(fmt.Sprintf("standings after %d games", games), func(b *testing.B) {
			for b.Loop() {
				o.Standings()
			}
		})
		b.Run(fmt.Sprintf("rebuild after %d games", games), func(b *testing.B) {
			for b.Loop() {
				New(o.stored, o.now)
			}
		})
	}
}

// BenchmarkLeagueOf64 is a league at its slowest, with nearly all of its games to come.
func BenchmarkLeagueOf64(b *testing.B) {
	o := started(b, Settings{Format: League}, 64)
	for b.Loop() {
		o.Due(o.now, o.present, o.rooms)
	}
}
