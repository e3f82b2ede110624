package bot

import (
	"context"
	"errors"
	"math/rand/v2"
	"reflect"
	"slices"
	"sync"
	"testing"
	"time"

	"tictacssh/engine"
	"tictacssh/engine/bot/search"
)

func review(t *testing.T, pool *Pool, v engine.Variant, moves []engine.Move) Review {
	t.Helper()
	got, err := pool.Review(t.Context(), ReviewRequest{Variant: v, Moves: moves})
	if err != nil || len(got.Chances) != len(moves)+1 {
		t.Fatalf("%d chances for %d moves (%v)", len(got.Chances), len(moves), err)
	}
	for _, mark := range got.Marks {
		first := map[bool]engine.Move{true: mark.Better, false: moves[mark.Index]}[mark.Kind == MissedWin]
		_, badLine := v.Replay(slices.Concat(moves[:mark.Index], mark.Line))
		_, badMove := v.Replay(append(slices.Clip(moves[:mark.Index]), mark.Better))
		if badLine != nil || badMove != nil || mark.Line[0] != first || mark.Better == moves[mark.Index] {
			t.Errorf("%v %v: %+v (%v, %v)", v, v.CellNames(moves), mark, badLine, badMove)
		}
	}
	return got
}

func TestReviewFindsTheMoveThatDecided(t *testing.T) {
	classic := engine.Classic.Variant()
	for name, c := range map[string]struct {
		v                    engine.Variant
		moves, better        string
		index, before, after int
	}{
		"lost":           {classic, "a1 b1 b2 c3 a3 a2 c1", "b2", 1, 0, -1},
		"resigned":       {classic, "a1 b1", "b2", 1, 0, -1},
		"win missed":     {classic, "a1 b1 c1 b2 b3 a2 c2 c3 a3", "b2 a2 a3", 2, 1, 0},
		"flawless":       {v: classic, moves: "b2 a1 c1 a3 a2 c2 b1 b3 c3"},
		"never begun":    {v: classic},
		"misere opening": {engine.Misere.Variant(), "a1", "b2", 0, 0, -1},
		"vanish opening": {engine.Vanish.Variant(), "b2", "b1 a2 c2 b3", 0, 1, 0},
		"estimate":       {custom(3, 3, 3), "a1 b1 b2 c3 a3 a2 c1", "b2", 1, 0, -1},
	} {
		got := review(t, NewPool(2), c.v, cells(t, c.v, c.moves))
		mark, found := got.Decisive()
		if before, after := mark.Results(); got.Exact != (c.v.Game != engine.Custom) || found != (c.better != "") ||
			found && (mark.Index != c.index || before != c.before || after != c.after || !slices.Contains(cells(t, c.v, c.better), mark.Better)) {
			t.Errorf("%s: %+v", name, got)
		}
	}
}

func TestReviewSeesTheWinInOneThatWasThrownAway(t *testing.T) {
	v := engine.Gomoku.Variant()
	got := review(t, NewPool(2), v, cells(t, v, "h8 a1 i8 a3 j8 a5 k8 g8 o15 l8"))
	if mark, _ := got.Decisive(); mark.Index != 8 || mark.Kind != MissedWin || mark.Feat != Finish || !slices.Equal(mark.Line, cells(t, v, "l8")) {
		t.Errorf("decided by %+v", mark)
	}
	for _, sound := range []int{6, 7, 9} {
		if mark, marked := got.MarkOf(sound); marked {
			t.Errorf("a sound move is marked: %+v", mark)
		}
	}
	if !slices.Equal(got.Chances[6:9], []float64{1, 1, 1}) {
		t.Errorf("chances %v", got.Chances)
	}
}

func TestAWinInOneIsMissedEvenIfAnotherFollows(t *testing.T) {
	v := engine.Gomoku.Variant()
	got := review(t, NewPool(2), v, cells(t, v, "h8 a1 i8 a3 j8 a5 k8 a7 o15 l8 g8"))
	mark, _ := got.MarkOf(8)
	if decisive, _ := got.Decisive(); mark.Kind != MissedWin || !mark.After.Won() || decisive.Index == 8 {
		t.Errorf("%+v", got)
	}
}

func TestReviewNamesTheOpenFourThatAMoveAllowed(t *testing.T) {
	v := engine.Gomoku.Variant()
	got := review(t, NewPool(2), v, cells(t, v, "h8 h9 a1 i9 g7 j9 o15"))
	if mark, _ := got.MarkOf(6); mark.Kind != Blunder || mark.Feat != OpenFour || !mark.After.Lost() || len(mark.Line) != 4 {
		t.Errorf("%+v", got)
	}
}

func TestReviewJudgesSwap2sChoicesForThePlayerWhoMadeThem(t *testing.T) {
	v := engine.Swap2.Variant()
	// The first colour has three in a row in the open, and the second two stones in corners.
	const lopsided = "h8 a1 i8 add a15 j8"
	kept := review(t, NewPool(2), v, cells(t, v, lopsided+" o1"))
	if mark, _ := kept.MarkOf(6); mark.Better != engine.Swap || kept.Chances[6] < 0.6 || kept.Chances[7] != 0 {
		t.Errorf("the opener kept the lost colour: %+v", kept)
	}
	swapped := review(t, NewPool(2), v, cells(t, v, lopsided+" swap"))
	if _, marked := swapped.MarkOf(6); marked || swapped.Chances[7] < 0.6 {
		t.Errorf("the opener swapped: %+v", swapped)
	}
}

func TestGivenMovesGetNoMark(t *testing.T) {
	v := engine.Classic.Variant()
	got, err := NewPool(2).Review(t.Context(), ReviewRequest{Variant: v, Moves: cells(t, v, "a1 b1 c1"), Given: 2})
	if err != nil || len(got.Marks) != 1 || got.Marks[0].Index != 2 || !slices.Equal(got.Chances, []float64{0.5, 0.5, 1, 0.5}) {
		t.Errorf("%+v (%v)", got, err)
	}
}

func TestReviewIsTheSameUnderLoad(t *testing.T) {
	for _, game := range []engine.Game{engine.Gomoku, engine.Ultimate} {
		v, pool := game.Variant(), NewPool(1)
		moves, _ := selfPlay(t, pool, v.Start(), [2]Level{Easy, Easy}, 3, time.Hour)
		moves = moves[:4]
		alone := review(t, pool, v, moves)
		var others sync.WaitGroup
		others.Go(func() { _, _ = pool.Choose(t.Context(), Request{v.Start(), Hard, 1, 300 * time.Millisecond}) })
		others.Go(func() { _, _ = pool.Analyse(t.Context(), search.After(v.Start(), 0), nil) })
		if busy := review(t, pool, v, moves); !reflect.DeepEqual(alone, busy) {
			t.Errorf("%s alone: %+v\nbusy: %+v", game, alone, busy)
		}
		others.Wait()
	}
}

func TestReviewRefusesBadMovesAndHeedsCancellation(t *testing.T) {
	v, pool := engine.Gomoku.Variant(), NewPool(1)
	if _, err := pool.Review(t.Context(), ReviewRequest{Variant: v, Moves: []engine.Move{0, 0}}); engine.CodeOf(err) != engine.Occupied {
		t.Errorf("error %v, want an occupied square", err)
	}
	ctx, cancel := context.WithCancel(t.Context())
	_, err := pool.Review(ctx, ReviewRequest{Variant: v, Moves: cells(t, v, "h8 a1 a15 o1 o15 c3 m3 c13"), Progress: func(int, int) { cancel() }})
	if !errors.Is(err, context.Canceled) || pool.Searches() != 0 || len(pool.desks) != 1 {
		t.Errorf("error %v, with %d searches and %d free desks", err, pool.Searches(), len(pool.desks))
	}
}

// winsWithin reports whether the side to move can force a win in so many moves of its own. It knows only the rules.
func winsWithin(p engine.Position, moves int) bool {
	return moves > 0 && slices.ContainsFunc(p.Legal(), func(move engine.Move) bool {
		next := search.After(p, move)
		if next.Outcome().Over() || moves == 1 {
			return next.Outcome().Status == p.Turn().Win()
		}
		return !slices.ContainsFunc(next.Legal(), func(reply engine.Move) bool { return !winsWithin(search.After(next, reply), moves-1) })
	})
}

// plant returns a game of the computer against itself in which one move was replaced by a bad one, and that move's index.
// The rules alone tell that it is bad. A missed win passes over a win in one or two for a move after which
// the player loses the rest of the game. A blunder allows a win in one or two, in a game that the player went on to win.
func plant(t *testing.T, pool *Pool, v engine.Variant, kind Kind, random *rand.Rand) (moves []engine.Move, index int) {
	for {
		moves, result := selfPlay(t, pool, v.Start(), [2]Level{"4", "4"}, random.Uint64()>>16, time.Hour)
		winner, won := result.Winner()
		depth := 1 + random.IntN(2)
		for _, index := range random.Perm(len(moves)) {
			p, _ := v.Replay(moves[:index])
			if !won || p.Turn() != winner || stageOf(p) != playing || kind == MissedWin && (index < len(moves)-2*depth || !winsWithin(p, depth)) {
				continue
			}
			bad := search.AnyMove(p, random)
			next := search.After(p, bad)
			if next.Outcome().Over() || kind == Blunder && (!winsWithin(next, depth) || !holds(t, pool, p, moves[index], winner)) {
				continue
			}
			rest, result := selfPlay(t, pool, next, [2]Level{"6", "6"}, 1, time.Hour)
			if kind == Blunder || result == winner.Other().Win() {
				return slices.Concat(moves[:index], []engine.Move{bad}, rest), index
			}
		}
	}
}

// holds reports whether a side still wins after a move when both play well, which shows that the game was not lost anyway.
func holds(t *testing.T, pool *Pool, p engine.Position, move engine.Move, side engine.Side) bool {
	_, result := selfPlay(t, pool, search.After(p, move), [2]Level{"6", "6"}, 1, time.Hour)
	return result == side.Win()
}

func checkPlanted(t *testing.T, games int) {
	pool := NewPool(2)
	variants := []engine.Variant{engine.Gomoku.Variant(), engine.Ultimate.Variant(), engine.Swap2.Variant(), custom(9, 9, 5), custom(7, 6, 4)}
	for seed := range games {
		v, kind := variants[seed/2%len(variants)], []Kind{MissedWin, Blunder}[seed%2]
		moves, index := plant(t, pool, v, kind, search.Seeded(uint64(seed)))
		// A blunder in a won position is a missed win too.
		if mark, _ := review(t, pool, v, moves).MarkOf(index); mark.Kind != kind && mark.Kind != MissedWin {
			t.Errorf("seed %d, %v: move %d of %v is a %s, but has %+v", seed, v, index+1, v.CellNames(moves), kind, mark)
		}
	}
}

func TestReviewMarksPlantedMoves(t *testing.T) { checkPlanted(t, 4) }
