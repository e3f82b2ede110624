package bot

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"tictacssh/engine"
	"tictacssh/engine/bot/generic"
	"tictacssh/engine/bot/search"
)

func custom(width, height, line int) engine.Variant {
	return engine.Variant{Game: engine.Custom, Width: width, Height: height, Line: line}
}

func cells(t *testing.T, v engine.Variant, names string) (moves []engine.Move) {
	t.Helper()
	for name := range strings.FieldsSeq(names) {
		move, err := engine.Standard.Parse(v, name)
		if err != nil {
			t.Fatal(err)
		}
		moves = append(moves, move)
	}
	return moves
}

func after(t *testing.T, v engine.Variant, names string) engine.Position {
	t.Helper()
	p, err := v.Replay(cells(t, v, names))
	if err != nil {
		t.Fatal(err)
	}
	return p
}

func choose(t *testing.T, pool *Pool, r Request) engine.Move {
	t.Helper()
	move, err := pool.Choose(t.Context(), r)
	if err != nil || !slices.Contains(r.Position.Legal(), move) {
		t.Fatalf("%s at %v chose %d (%v), which is not legal", r.Level, r.Position.Variant(), move, err)
	}
	return move
}

// selfPlay returns the moves and the result of a game between two levels.
func selfPlay(t *testing.T, pool *Pool, p engine.Position, levels [2]Level, seed uint64, budget time.Duration) (moves []engine.Move, result engine.Status) {
	t.Helper()
	for !p.Outcome().Over() {
		move := choose(t, pool, Request{p, levels[p.Turn()], seed<<16 + uint64(len(moves)), budget})
		p, moves = search.After(p, move), append(moves, move)
	}
	return moves, p.Outcome().Status
}

func TestEveryLevelFinishesEveryGame(t *testing.T) {
	variants := []engine.Variant{engine.FillUp.Variant(), custom(3, 3, 3), custom(19, 3, 19), custom(3, 19, 4), custom(19, 19, 3), custom(8, 7, 6)}
	for _, game := range engine.Presets() {
		variants = append(variants, game.Variant())
	}
	pool := NewPool(1)
	for _, v := range variants {
		for _, level := range Levels() {
			selfPlay(t, pool, v.Start(), [2]Level{Hard, level}, 1, time.Millisecond)
		}
		selfPlay(t, pool, v.Start(), [2]Level{Hard, Hard}, 1, 0)
	}
}

func TestTakesWinsAndBlocksThreats(t *testing.T) {
	pool := NewPool(2)
	for _, c := range []struct {
		v           engine.Variant
		moves, want string
		levels      []Level
	}{
		{engine.Classic.Variant(), "a1 a2 b1 b2", "c1", Levels()},
		{engine.Classic.Variant(), "a1 b2 b1", "c1", []Level{Medium, Hard}},
		{engine.Misere.Variant(), "a1 a2 b1 b2 a3 c3", "c2 b3", []Level{Medium, Hard}},
		{engine.Vanish.Variant(), "c3 a2 a1 b2 b1 b3", "c1", Levels()},
		{engine.Gomoku.Variant(), "a1 h8 a2 i8 a3 j8 a4 k8", "a5", Levels()},
		{engine.Gomoku.Variant(), "a1 h8 a2 i8 a3 j8 a4", "a5", []Level{Medium, Hard}},
		{engine.Gomoku.Variant(), "h8 a1 i8 o1 j8", "g8 k8 f8 l8", []Level{Medium, Hard}},
	} {
		for _, level := range c.levels {
			for seed := range uint64(5) {
				got := choose(t, pool, Request{after(t, c.v, c.moves), level, seed, 5 * time.Millisecond})
				if !slices.Contains(cells(t, c.v, c.want), got) {
					t.Errorf("%s at %v after %s played %s, want %s", level, c.v, c.moves, c.v.CellName(got), c.want)
				}
			}
		}
	}
}

func TestRefusesAFinishedGame(t *testing.T) {
	won := after(t, engine.Classic.Variant(), "a1 a2 b1 b2 c1")
	if _, err := NewPool(1).Choose(t.Context(), Request{Position: won, Level: Hard}); engine.CodeOf(err) != engine.GameOver {
		t.Errorf("error %v, want the game to be over", err)
	}
}

// Medium and Hard must not hand over the game while some move avoids that, even with no time to think.
func TestAvoidsLosingAtOnceInUltimate(t *testing.T) {
	pool, dangers := NewPool(1), 0
	for seed := uint64(0); dangers < 30; seed++ {
		p := engine.Ultimate.Variant().Start()
		moves, _ := selfPlay(t, pool, p, [2]Level{Easy, Easy}, seed, 0)
		for _, move := range moves {
			hunches := generic.Glance(p, nil)
			losing := slices.DeleteFunc(slices.Clone(hunches), func(h search.Hunch) bool { return !h.Loses })
			if len(losing) > 0 && len(losing) < len(hunches) {
				dangers++
				for _, level := range []Level{Medium, Hard} {
					got := choose(t, pool, Request{p, level, seed, 0})
					if slices.ContainsFunc(losing, func(h search.Hunch) bool { return h.Move == got }) {
						t.Errorf("%s lost at once in game %d", level, seed)
					}
				}
			}
			p = search.After(p, move)
		}
	}
}

func TestMediumBeatsEasyAndPlayVaries(t *testing.T) {
	const games = 20
	for _, game := range engine.Presets() {
		lead, distinct := 0, map[string]bool{}
		for seed := range uint64(games) {
			side, levels := engine.Side(seed%2), [2]Level{Easy, Easy}
			levels[side] = Medium
			moves, result := selfPlay(t, NewPool(1), game.Variant().Start(), levels, seed, 0)
			lead, distinct[fmt.Sprint(moves)] = lead+search.Merit(result, side), true
		}
		if lead <= 0 || len(distinct) < games*3/4 {
			t.Errorf("%s: medium leads by %d, in %d different games", game, lead, len(distinct))
		}
	}
}

// renamed is a game that this package has never heard of.
type renamed struct{ engine.Position }

func (r renamed) Variant() engine.Variant {
	v := r.Position.Variant()
	v.Game = "new"
	return v
}

func (r renamed) Play(m engine.Move) (engine.Position, error) {
	next, err := r.Position.Play(m)
	return renamed{next}, err
}

// The clock stands still here, so the generic search plays all of its random games.
func TestAnUnknownGameGetsAnOpponent(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		v := engine.Classic.Variant()
		if got := choose(t, NewPool(1), Request{renamed{after(t, v, "a1")}, Hard, 1, time.Second}); got != v.Centre() {
			t.Errorf("answered a corner with %s, want the centre", v.CellName(got))
		}
		selfPlay(t, NewPool(1), renamed{v.Start()}, [2]Level{Easy, Medium}, 1, time.Second)
	})
}

func TestSolvedGamesNeedNeitherTimeNorACore(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		pool, start := NewPool(1), time.Now()
		pool.acquire(t.Context(), newTurn(time.Second))
		for game, want := range map[engine.Game]engine.Status{engine.Classic: engine.Tie, engine.Misere: engine.Tie, engine.Vanish: engine.FirstWins} {
			if _, got := selfPlay(t, pool, game.Variant().Start(), [2]Level{Hard, Hard}, 1, time.Second); got != want {
				t.Errorf("%s ended %d, want %d", game, got, want)
			}
		}
		if waited := time.Since(start); waited != 0 {
			t.Errorf("waited %v", waited)
		}
	})
}
