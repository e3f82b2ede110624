package bot

import (
	"context"
	"errors"
	"slices"
	"testing"
	"testing/synctest"
	"time"

	"tictacssh/engine"
	"tictacssh/engine/bot/line"
	"tictacssh/engine/bot/search"
)

func analyse(t *testing.T, p engine.Position) []Line {
	t.Helper()
	lines, err := NewPool(2).Analyse(t.Context(), p, nil)
	if err != nil {
		t.Fatal(err)
	}
	for i, line := range lines {
		end := p
		for _, move := range line.Moves {
			end = search.After(end, move)
		}
		if i > 0 && line.Chances > lines[i-1].Chances || line.Won() && line.Moves[0] != engine.Swap && end.Outcome().Status != p.Turn().Win() {
			t.Errorf("line %d of %+v", i, lines)
		}
	}
	return lines
}

// minimax returns 1, 0 or -1 for the side to move.
func minimax(p engine.Position) int {
	best := -1
	if p.Outcome().Over() {
		return search.Merit(p.Outcome().Status, p.Turn())
	}
	for _, move := range p.Legal() {
		best = max(best, -minimax(search.After(p, move)))
	}
	return best
}

func TestAnalysisGivesEverySquareOfASolvedGame(t *testing.T) {
	for seed := range uint64(60) {
		v := []engine.Game{engine.Classic, engine.Misere}[seed%2].Variant()
		p, _ := v.Replay(search.RandomMoves(v.Start(), 2+int(seed%7), search.Seeded(seed)))
		lines := analyse(t, p)
		if len(lines) != len(p.Legal()) {
			t.Fatalf("%d lines for %d moves", len(lines), len(p.Legal()))
		}
		for _, line := range lines {
			if want := float64(1-minimax(search.After(p, line.Moves[0]))) / 2; !line.Proved || line.Chances != want {
				t.Errorf("seed %d: %+v, want %v", seed, line, want)
			}
		}
	}
	for _, line := range analyse(t, engine.Vanish.Variant().Start()) {
		if edge := line.Moves[0]%2 == 1; !line.Proved || line.Won() != edge || line.Lost() {
			t.Errorf("vanish: %+v", line)
		}
	}
}

func TestAnalysisPutsProofsFirst(t *testing.T) {
	v := engine.Gomoku.Variant()
	if lines := analyse(t, after(t, v, "h8 a1 i8 a3 j8 a5 k8 g8")); len(lines) != 3 || !lines[0].Won() || !slices.Equal(lines[0].Moves, cells(t, v, "l8")) {
		t.Errorf("a win in one: %+v", lines)
	}
	if lines := analyse(t, after(t, v, "h8 g8 i8 g7 j8 g6 k8")); lines[0].Moves[0] != cells(t, v, "l8")[0] || lines[0].Lost() || !lines[1].Lost() {
		t.Errorf("an only move: %+v", lines)
	}
	for _, game := range []engine.Game{engine.Ultimate, engine.Swap2} {
		if lines := analyse(t, game.Variant().Start()); len(lines) != 3 || lines[0].Proved {
			t.Errorf("%s: %+v", game, lines)
		}
	}
}

func TestProofsAgreeWithTheRules(t *testing.T) {
	proofs := 0
	for seed := range uint64(300) {
		v := []engine.Variant{custom(4, 3, 3), custom(4, 4, 3), custom(4, 4, 4)}[seed%3]
		p, _ := v.Replay(search.RandomMoves(v.Start(), v.Squares()-7, search.Seeded(seed)))
		if p.Outcome().Over() {
			continue
		}
		if verdict := line.Prove(p, search.Means{Nodes: 10_000, Table: search.NewTable(1 << 16), Random: search.Seeded(0)}); verdict.Proved {
			if proofs++; search.Merit(verdict.Expect, p.Turn()) != minimax(p) {
				t.Errorf("seed %d: %+v", seed, verdict)
			}
		}
	}
	if proofs < 50 {
		t.Errorf("only %d proofs", proofs)
	}
}

func TestAStudyGivesWayToGamesAndNeverHoldsOneUp(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		pool := NewPool(2)
		s := pool.newStudy(t.Context(), nil)
		defer s.close()
		s.proceed(engine.Gomoku.Variant())
		rested := func() time.Duration {
			time.Sleep(2 * stint)
			start := time.Now()
			s.pace()
			return time.Since(start)
		}
		alone, core := rested(), pool.acquire(t.Context(), newTurn(time.Second))
		if beside := rested(); core == nil || alone != 0 || beside != giveWay {
			t.Errorf("core %v; a rest of %v alone, and of %v beside a game", core, alone, beside)
		}
	})
}

func TestAnAllowanceCanEndAStudy(t *testing.T) {
	spent := errors.New("spent")
	if _, err := NewPool(1).Analyse(t.Context(), engine.Gomoku.Variant().Start(), func(context.Context) (func(), error) { return nil, spent }); !errors.Is(err, spent) {
		t.Error(err)
	}
}

func TestEachAllowedTurnEndsBeforeTheNextIsAskedFor(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	var calls []string
	s := NewPool(2).newStudy(ctx, func(context.Context) (func(), error) {
		calls = append(calls, "allowed")
		return func() { calls = append(calls, "over") }, nil
	})
	s.proceed(engine.Gomoku.Variant())
	s.spent = turnNodes
	s.proceed(engine.Gomoku.Variant())
	cancel()
	s.proceed(engine.Gomoku.Variant())
	s.close()
	if !slices.Equal(calls, []string{"allowed", "over", "allowed", "over"}) {
		t.Error(calls)
	}
}
