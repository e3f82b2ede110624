package engine

import (
	"slices"
	"testing"

	"pgregory.net/rapid"
)

// variants returns every game of the catalogue, and custom boards at the corners of their range.
func variants() []Variant {
	all := []Variant{
		{Custom, 3, 3, 3}, {Custom, 4, 3, 4}, {Custom, 5, 4, 3},
		{Custom, MinSide, MaxSide, 5}, {Custom, MaxSide, MinSide, MaxSide}, {Custom, MaxSide, MaxSide, 3},
	}
	for _, e := range catalogue {
		all = append(all, e.game.Variant())
	}
	return all
}

// snapshot is a deep copy of all that a Position shows.
type snapshot struct {
	cells       []Cell
	legal, line []Move
	turn        Side
	status      Status
	reason      Reason
}

func snap(p Position) snapshot {
	o := p.Outcome()
	s := snapshot{legal: slices.Clone(p.Legal()), line: slices.Clone(o.Line), turn: p.Turn(), status: o.Status, reason: o.Reason}
	s.cells = make([]Cell, p.Variant().Squares())
	for square := range s.cells {
		s.cells[square] = p.At(Move(square))
	}
	return s
}

func (s snapshot) equal(o snapshot) bool {
	return slices.Equal(s.cells, o.cells) && slices.Equal(s.legal, o.legal) && slices.Equal(s.line, o.line) &&
		s.turn == o.turn && s.status == o.status && s.reason == o.reason
}

// record is a whole game: one more position than moves, each with a snapshot taken when it was new.
type record struct {
	moves     []Move
	positions []Position
	snapshots []snapshot
}

// randomGame plays to the end, and fails if the game sticks or outlasts every limit.
func randomGame(t *rapid.T, v Variant) record {
	var r record
	for p := v.Start(); ; {
		r.positions, r.snapshots = append(r.positions, p), append(r.snapshots, snap(p))
		if p.Outcome().Over() {
			return r
		}
		legal := r.snapshots[len(r.moves)].legal
		if len(legal) == 0 || len(r.moves) >= max(v.Squares()+len(choiceNames), VanishMoveLimit) {
			t.Fatalf("not over after %v, with %d legal moves", v.CellNames(r.moves), len(legal))
		}
		move := rapid.SampledFrom(legal).Draw(t, "move")
		r.moves, p = append(r.moves, move), mustPlay(t, p, move)
	}
}

func mustPlay(t rapid.TB, p Position, m Move) Position {
	t.Helper()
	next, err := p.Play(m)
	if err != nil {
		t.Fatalf("playing %s: %v", p.Variant().CellName(m), err)
	}
	return next
}

// TestConformance holds what is true of every game. A new entry in the catalogue joins it unasked.
func TestConformance(t *testing.T) {
	for _, v := range variants() {
		t.Run(v.String(), func(t *testing.T) {
			t.Parallel()
			rapid.Check(t, func(t *rapid.T) {
				r := randomGame(t, v)
				at := rapid.IntRange(0, len(r.moves)).Draw(t, "position")
				checkTurns(t, v, r)
				checkEnding(t, r.positions[len(r.moves)])
				checkLegalAgreesWithPlay(t, r.positions[at])
				checkReplay(t, v, r, at)
				// Last, so that it sees what the branches and refusals above did.
				checkUnchanged(t, r)
			})
		})
	}
}

func checkTurns(t *rapid.T, v Variant, r record) {
	if slices.ContainsFunc(r.snapshots[0].cells, func(c Cell) bool { return c != Empty }) {
		t.Fatal("the board does not start empty")
	}
	marks := 0
	for i, move := range r.moves {
		before, after := r.snapshots[i], r.snapshots[i+1]
		if before.turn != Side(marks%2) || before.reason != "" || before.line != nil || r.positions[i+1].Variant() != v {
			t.Fatalf("before move %d: %+v", i+1, before)
		}
		if move.IsChoice() {
			if !slices.Equal(before.cells, after.cells) {
				t.Fatalf("the choice at move %d changed the board", i+1)
			}
			continue
		}
		if marks++; before.cells[move] != Empty || after.cells[move] != before.turn.Cell() {
			t.Fatalf("move %d took its square from %d to %d", i+1, before.cells[move], after.cells[move])
		}
		for square, cell := range after.cells {
			if Move(square) != move && cell != Empty && cell != before.cells[square] {
				t.Fatalf("move %d also marked square %d", i+1, square)
			}
		}
	}
}

func checkEnding(t *rapid.T, p Position) {
	o := p.Outcome()
	_, won := o.Status.Winner()
	if o.Reason == "" || won != (o.Reason == LineMade) || won != (len(o.Line) >= p.Variant().Line) || !slices.IsSorted(o.Line) {
		t.Fatalf("outcome %+v", o)
	}
	if _, err := p.Play(0); CodeOf(err) != GameOver || len(p.Legal()) != 0 {
		t.Fatalf("after the end, Play gives %v and Legal gives %v", err, p.Legal())
	}
}

func checkLegalAgreesWithPlay(t *rapid.T, p Position) {
	var accepted []Move
	squares := Move(p.Variant().Squares())
	for m := Move(-1); m <= squares; m++ {
		next, err := p.Play(m)
		if err == nil {
			accepted = append(accepted, m)
			continue
		}
		want := WrongBoard
		switch {
		case p.Outcome().Over():
			want = GameOver
		case m < 0 || m == squares:
			want = OffBoard
		case p.At(m) != Empty:
			want = Occupied
		}
		if next != nil || CodeOf(err) != want {
			t.Fatalf("Play(%d) = %v, %q (%v); want a refusal with %q", m, next, CodeOf(err), err, want)
		}
	}
	for _, choice := range []Move{Swap, Add} {
		if _, err := p.Play(choice); err == nil {
			accepted = append(accepted, choice)
		}
	}
	legal := p.Legal()
	if !slices.Equal(accepted, legal) {
		t.Fatalf("Play accepts %v, Legal lists %v", accepted, legal)
	}
	clear(legal) // the slice is the caller's, which checkUnchanged confirms
}

func checkReplay(t *rapid.T, v Variant, r record, at int) {
	if p, err := v.Replay(r.moves[:at]); err != nil || !snap(p).equal(r.snapshots[at]) {
		t.Fatalf("replaying %d moves gives another position, error %v", at, err)
	}
	if _, err := v.Replay([]Move{r.moves[0], r.moves[0]}); CodeOf(err) != Occupied {
		t.Fatalf("replaying one move twice: %v", err)
	}
}

func checkUnchanged(t *rapid.T, r record) {
	for i, p := range r.positions {
		if !snap(p).equal(r.snapshots[i]) {
			t.Fatalf("the position after %d moves changed from %+v to %+v", i, r.snapshots[i], snap(p))
		}
	}
}
