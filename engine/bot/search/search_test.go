package search

import "testing"

// deepened searches three moves at depth 1, where they rank in order, and then at depth 2, where they have the
// given scores. It must stop after so many searches at that depth.
func deepened(scores [3]int, searches int) *Root {
	meter := NewMeter(Means{}, 1)
	root := NewRoot(&meter, Means{}, []int{0, 1, 2}, func(move, _, depth, _, _ int) int {
		if depth == 1 {
			return -move
		}
		if searches--; searches < 0 {
			meter.Spent = 1
			return Win // a search that was stopped may return anything
		}
		return scores[move]
	})
	root.Deepen(1)
	root.Deepen(2)
	return root
}

func TestRootUsesAnUnfinishedDepth(t *testing.T) {
	const lost = 9 - Win
	for name, c := range map[string]struct {
		scores         [3]int
		searches, want int
	}{
		"finished":                       {[3]int{0, 50, 90}, 5, 2},
		"nothing learned":                {[3]int{0, 50, 90}, 0, 0},
		"the second is not yet compared": {[3]int{0, 50, 90}, 1, 0},
		"the second is better, by some":  {[3]int{0, 50, 90}, 2, 1},
		"the first is lost":              {[3]int{lost, 50, 90}, 1, 1},
		"the first two are lost":         {[3]int{lost, lost, 90}, 2, 2},
	} {
		if root := deepened(c.scores, c.searches); root.Moves[0] != c.want || root.Decided() {
			t.Errorf("%s: moves %v with a score of %d, want %d first", name, root.Moves, root.Score, c.want)
		}
	}
}

func TestWhimVariesTheMoveButNeverCostsAWin(t *testing.T) {
	chosen := func(scores ...int) map[int]bool {
		moves := map[int]bool{}
		for seed := range uint64(50) {
			means := Means{Whim: Logit, Random: Seeded(seed)}
			meter := NewMeter(means, 1)
			root := NewRoot(&meter, means, []int{0, 1, 2}, func(move, _, _, _, _ int) int { return scores[move] })
			root.Deepen(1)
			moves[root.Moves[0]] = true
		}
		return moves
	}
	if moves := chosen(10, 0, 4-Win); !moves[0] || !moves[1] || moves[2] {
		t.Errorf("chose %v of two near equals and a loss", moves)
	}
	if moves := chosen(Win-7, Win-5, 500); len(moves) != 1 || !moves[1] {
		t.Errorf("chose %v, want the quickest win", moves)
	}
}

func TestMeterStopsNearItsLimitOfPositions(t *testing.T) {
	for _, nodes := range []int{1, 30, 100_000} {
		meter := NewMeter(Means{Nodes: nodes}, 1000)
		for !meter.Stopped() {
			meter.Count()
		}
		if meter.Nodes < nodes || meter.Nodes > nodes+nodes/16+1 {
			t.Errorf("stopped after %d of %d", meter.Nodes, nodes)
		}
	}
}

func TestTableKeepsTheDeeperEntryAndTheNewest(t *testing.T) {
	table := NewTable(0)
	for key, depth := range []int{1, 9, 2, 3} {
		table.Store(uint64(key+1), 0, 0, -1, 1, depth, 0)
	}
	for key, want := range []bool{false, true, false, true} {
		if _, found := table.Find(uint64(key + 1)); found != want {
			t.Errorf("entry %d found: %t", key, found)
		}
	}
}
