package engine

import (
	"fmt"
	"slices"
	"testing"

	"pgregory.net/rapid"
)

func TestVanishKeepsTheNewestMarks(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		r := randomGame(t, Vanish.Variant())
		var marks [2][]Move
		for i, move := range r.moves {
			marks[i%2] = append(marks[i%2], move)
			p, cells := r.positions[i+1].(*VanishPosition), make([]Cell, 9)
			for _, side := range []Side{First, Second} {
				kept := marks[side][max(0, len(marks[side])-3):]
				fading, fades := p.Fading(side)
				if !slices.Equal(p.Marks(side), kept) || fades != (len(kept) == 3) || fades && fading != kept[0] {
					t.Fatalf("side %d has %v, fading %d, %t; want %v", side, p.Marks(side), fading, fades, kept)
				}
				for _, mark := range kept {
					cells[mark] = side.Cell()
				}
			}
			if !slices.Equal(snap(p).cells, cells) || p.Played() != i+1 {
				t.Fatalf("board %v after %d moves, want %v after %d", snap(p).cells, p.Played(), cells, i+1)
			}
		}
	})
}

func TestVanishFadingMark(t *testing.T) {
	p := play(t, Vanish.Variant().Start(), "a1 a2 b1 b2 c3 a3")
	if _, err := p.Play(0); CodeOf(err) != Occupied {
		t.Errorf("playing on the fading mark: %v", err)
	}
	p = play(t, p, "c1") // would join a1 and b1, but a1 goes first
	checkOutcome(t, p, Ongoing, "", "")
	checkOutcome(t, play(t, p, "a1 c2"), FirstWins, LineMade, "c1 c2 c3")
}

func TestVanishRepetition(t *testing.T) {
	// A lap of eight squares on which neither side ever holds a line.
	const lap = "a1 b1 c1 a2 c2 a3 b3 c3 "
	// The board first holds six marks at move 6, and holds them again at 14 and 22.
	p := play(t, Vanish.Variant().Start(), lap+lap+"a1 b1 c1 a2 c2")
	checkOutcome(t, p, Ongoing, "", "")
	checkOutcome(t, play(t, p, "a3"), Tie, Repetition, "")
}

// On a lap of seven squares the sides swap marks each time round, and a swapped board is another position.
func TestVanishRepetitionNeedsTheSameTurn(t *testing.T) {
	const lap = "a1 c2 b1 b3 a2 a3 c1 "
	p := play(t, Vanish.Variant().Start(), lap+lap+lap+lap+"a1 c2 b1 b3 a2")
	checkOutcome(t, p, Ongoing, "", "")
	checkOutcome(t, play(t, p, "a3"), Tie, Repetition, "")
}

// The engine must draw exactly when a count kept here, of marks with their ages and the turn, reaches three.
func TestVanishDrawsAtTheThirdOccurrence(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		p, seen := Vanish.Variant().Start().(*VanishPosition), map[string]int{}
		for !p.Outcome().Over() {
			// Passing up wins makes games long enough to repeat.
			quiet := slices.DeleteFunc(p.Legal(), func(m Move) bool { return mustPlay(t, p, m).Outcome().Reason == LineMade })
			p = mustPlay(t, p, rapid.SampledFrom(quiet).Draw(t, "move")).(*VanishPosition)
			key := fmt.Sprint(p.Marks(First), p.Marks(Second), p.Turn())
			seen[key]++
			if (p.Outcome().Reason == Repetition) != (seen[key] == 3) {
				t.Fatalf("occurrence %d of %s gives %+v", seen[key], key, p.Outcome())
			}
		}
	})
}

// longGame searches for a game that ends on move 200 for the given reason.
func longGame(t *testing.T, p *VanishPosition, reason Reason) *VanishPosition {
	if p.Played() == 200 && p.Outcome().Reason == reason {
		return p
	}
	if p.Played() == 200 && !p.Outcome().Over() || p.Played() < 200 && p.Outcome().Reason == MoveLimit {
		t.Fatalf("move %d gives %+v", p.Played(), p.Outcome())
	}
	for _, move := range p.Legal() {
		if end := longGame(t, mustPlay(t, p, move).(*VanishPosition), reason); end != nil {
			return end
		}
	}
	return nil
}

func TestVanishMoveLimit(t *testing.T) {
	for reason, want := range map[Reason]Status{MoveLimit: Tie, LineMade: SecondWins} {
		end := longGame(t, Vanish.Variant().Start().(*VanishPosition), reason)
		if end == nil || end.Outcome().Status != want {
			t.Errorf("ending by %s on move 200: got %+v, want status %d", reason, end, want)
		}
	}
}
