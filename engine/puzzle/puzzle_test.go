package puzzle

import (
	"math"
	"slices"
	"testing"
	"time"

	"tictacssh/engine"
)

// check proves all that a step claims: which moves win in n, that none is quicker,
// that each refutation holds, and that each defence lasts as long as any can.
func check(t *testing.T, p *prover, position engine.Position, s *step, n int) {
	t.Helper()
	if got := p.quickest(n); got != n {
		t.Fatalf("the quickest win takes %d, not %d", got, n)
	}
	for _, move := range position.Legal() {
		b, right := s.answer(move)
		next, name := after(position, move), position.Variant().CellName(move)
		if next.Outcome().Over() != (b.reply == noMove) {
			t.Fatalf("%s has the reply %d", name, b.reply)
		}
		p.play(move)
		if right && p.holds(n-1) {
			t.Fatalf("%s does not win in %d", name, n)
		}
		if b.reply != noMove {
			if next = after(next, b.reply); !right && !p.holdsBy(b.reply, n-1) {
				t.Fatalf("%s is not refuted", name)
			}
		}
		switch won := next.Outcome().Status == position.Turn().Win(); {
		case won != (right && n == 1) || won == (b.next != nil) && right:
			t.Fatalf("after %s with %d to go, won is %t", name, n, won)
		case b.next != nil:
			p.play(b.reply)
			check(t, p, next, b.next, n-1)
			p.undo()
		}
		p.undo()
	}
}

// everyDefence is gomoku in which the defender tries every empty square unless there is a four,
// as does an attacker who is early in a search for a win in 3.
type everyDefence struct{ *gomoku }

// The likely ones go first only to save time.
func (e everyDefence) defences(moves []engine.Move) []engine.Move {
	base, rest := len(moves), e.empty
	if moves = e.gomoku.defences(moves); e.has(engine.First, 4) || e.has(engine.Second, 4) {
		return moves
	}
	for _, move := range moves[base:] {
		rest.flip(move)
	}
	return rest.appendTo(moves)
}

func (e everyDefence) attacks(moves []engine.Move, n int) []engine.Move {
	if n == 3 && len(e.path) < 4 {
		return e.defences(moves)
	}
	return e.gomoku.attacks(moves, n)
}

func TestEmbeddedPuzzlesAreProved(t *testing.T) {
	t.Parallel()
	for i := 0; i < len(list()); i += sampleEvery {
		z := list()[i].read()
		t.Run(string(z.Game)+"-"+z.ID.String(), func(t *testing.T) {
			start := z.Start()
			b := newBoard(start)
			if g, ok := b.(*gomoku); ok {
				b = everyDefence{g}
			}
			check(t, newProver(b, math.MaxInt), start, z.first, z.WinIn)
			if len(z.first.right) != 1 || len(start.Legal()) < 2 {
				t.Errorf("%d of %d first moves are right", len(z.first.right), len(start.Legal()))
			}
			if z.Game != engine.Gomoku && z.WinIn <= 3 && quickestByDefinition(start, z.WinIn) != z.WinIn {
				t.Error("the rules disagree")
			}
		})
	}
}

func TestTheCollectionIsLargeVariedAndSmall(t *testing.T) {
	t.Parallel()
	counts, seen, size := map[engine.Game]*[Longest + 1]int{}, map[ID]bool{}, 0
	for _, game := range Games() {
		counts[game], size = new([Longest + 1]int), size+len(files[game])
	}
	for _, l := range list() {
		z := l.read()
		if id := Identify(z.Start()); id != z.ID || seen[id] {
			t.Errorf("%s is misnamed, or like another", z.ID)
		}
		if record := z.Append(nil); string(record[2:]) != string(l.record) {
			t.Errorf("%s is written otherwise than it was read", z.ID)
		}
		seen[z.ID] = true
		counts[z.Game][0]++
		counts[z.Game][z.WinIn]++
	}
	for _, game := range Games() {
		c := counts[game]
		t.Logf("%s: %d in %d bytes, by length %v", game, c[0], len(files[game]), c[1:])
		if large := game == engine.Ultimate || game == engine.Gomoku; c[2] == 0 || large && (c[0] < 1000 || slices.Contains(c[2:], 0)) {
			t.Errorf("%s has too few", game)
		}
	}
	if size >= 500_000 || counts[engine.Classic][1] == 0 || counts[engine.Misere][1] == 0 {
		t.Errorf("%d bytes, or no one-movers", size)
	}
}

func TestPositionsThatAreAlikeShareAnID(t *testing.T) {
	t.Parallel()
	for i := 0; i < len(list()); i += 20 {
		z := list()[i].read()
		v, moves := z.Game.Variant(), slices.Clone(z.Moves)
		for turn := range 8 {
			for j, move := range moves {
				if column, row := v.Place(move); turn%2 == 0 {
					moves[j] = v.Square(row, column)
				} else {
					moves[j] = v.Square(v.Width-1-column, row)
				}
			}
			if got := Identify(replay(z.Game, moves)); got != z.ID {
				t.Fatalf("%s, turned, is %s", z.ID, got)
			}
		}
	}
	id := func(game engine.Game, cells ...string) ID { return Identify(replay(game, parse(t, game, cells...))) }
	if id(engine.Gomoku, "h8", "i9") != id(engine.Gomoku, "c3", "d4") {
		t.Error("a shift makes a new position of gomoku")
	}
	if id(engine.Vanish, "a1", "c3", "b1") == id(engine.Vanish, "b1", "c3", "a1") {
		t.Error("the ages of marks do not count")
	}
}

func TestAnAttemptIsRefutedRetriedAndSolved(t *testing.T) {
	t.Parallel()
	for i := 0; i < len(list()); i += 50 {
		a := list()[i].read().Begin()
		for a.Result == "" {
			s := a.stepAt(a.Line)
			legal := a.Position.Legal()
			if at := slices.IndexFunc(legal, func(m engine.Move) bool { _, right := s.answer(m); return !right }); at >= 0 {
				failed, err := a.Play(legal[at])
				if _, again := failed.Play(s.right[0].move); err != nil || failed.Result != Failed || again == nil {
					t.Fatalf("%s: a wrong move gave %q, %v, and then %v", a.ID, failed.Result, err, again)
				}
				if shown := failed.GiveUp(); shown.Position.Outcome().Status != a.Solver().Win() || shown.Result != Failed {
					t.Fatalf("%s: the solution does not win", a.ID)
				}
				a = failed.Retry()
			}
			var err error
			if a, err = a.Play(s.right[len(s.right)-1].move); err != nil {
				t.Fatal(err)
			}
		}
		if a.Result != Solved || a.Left() != 0 || a.Position.Outcome().Status != a.Solver().Win() {
			t.Errorf("%s: %q with %d left", a.ID, a.Result, a.Left())
		}
	}
}

func TestNearKeepsToTheRatingAndRunsOut(t *testing.T) {
	t.Parallel()
	for rating := 800; rating <= 2200; rating += 100 {
		if z, _ := Near(rating, "", nil); max(z.Rating-rating, rating-z.Rating) > 2*spread {
			t.Errorf("%d for %d", z.Rating, rating)
		}
	}
	var seen []ID
	for z, found := Near(1000, engine.Misere, nil); found; z, found = Near(1000, engine.Misere, seen) {
		if z.Game != engine.Misere || slices.Contains(seen, z.ID) {
			t.Fatalf("%s of %s, after %v", z.ID, z.Game, seen)
		}
		seen = append(seen, z.ID)
		slices.Sort(seen)
	}
	if slices.ContainsFunc(list(), func(l listed) bool { return l.game == engine.Misere && !slices.Contains(seen, l.ID) }) {
		t.Error("some were never served")
	}
}

func TestTheDailyPuzzleChangesAtMidnightUTC(t *testing.T) {
	t.Parallel()
	midnight := time.Date(2027, time.January, 2, 0, 0, 0, 0, time.UTC).In(time.FixedZone("", -5*60*60))
	if before, day := DayOf(midnight.Add(-time.Nanosecond)), DayOf(midnight); before.Number() != 1 || day.Number() != 2 || DayOf(midnight.Add(24*time.Hour-1)) != day {
		t.Errorf("numbers %d and %d", before.Number(), day.Number())
	}
	seen := map[ID]bool{}
	for day := range Day(1000) {
		seen[(firstDay + day).Puzzle().ID] = true
	}
	if len(seen) != 1000 {
		t.Errorf("%d puzzles in 1000 days", len(seen))
	}
}

func TestLessonsAskForWhatTheySay(t *testing.T) {
	t.Parallel()
	for _, game := range LessonGames() {
		for i, row := range lessons[game] {
			z, _ := LessonStep(game, i+1)
			start, wrong := z.Begin(), 0
			canWin := winsWithin(start.Position, 1)
			for _, move := range start.Position.Legal() {
				a, err := start.Play(move)
				if err != nil {
					wrong++
				}
				if canWin && (err == nil) != after(start.Position, move).Outcome().Over() || (err == nil) != (a.Result == Solved) {
					t.Errorf("%s %d: %s gave %q, %v", game, i+1, game.Variant().CellName(move), a.Result, err)
				}
			}
			if wrong == len(start.Position.Legal()) || (wrong == 0) != (row.hint == "") {
				t.Errorf("%s %d: %d moves are wrong", game, i+1, wrong)
			}
		}
	}
}
