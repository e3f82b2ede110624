package solved

import (
	"math/rand/v2"
	"slices"
	"testing"

	"tictacssh/engine"
	"tictacssh/engine/bot/search"
)

func random() *rand.Rand { return rand.New(rand.NewPCG(1, 2)) }

func replay(t *testing.T, game engine.Game, moves ...engine.Move) engine.Position {
	t.Helper()
	p, err := game.Variant().Replay(moves)
	if err != nil {
		t.Fatal(err)
	}
	return p
}

func TestPositionCounts(t *testing.T) {
	for game, want := range map[engine.Game]int{engine.Classic: 5478, engine.Misere: 5478, engine.Vanish: 73450} {
		if got := len(graphs[game]().values); got != want {
			t.Errorf("%s has %d positions, want %d", game, got, want)
		}
	}
}

func TestValueOfEveryOpening(t *testing.T) {
	const draw, first, second = engine.Tie, engine.FirstWins, engine.SecondWins
	for game, results := range map[engine.Game][9]engine.Status{
		engine.Classic: {draw, draw, draw, draw, draw, draw, draw, draw, draw},
		engine.Misere:  {second, second, second, second, draw, second, second, second, second},
		engine.Vanish:  {draw, first, draw, first, draw, first, draw, first, draw},
	} {
		for opening, want := range results {
			if got := Best(replay(t, game, engine.Move(opening)), random()).Expect; got != want {
				t.Errorf("%s after %d: %d, want %d", game, opening, got, want)
			}
		}
	}
	if got := graphs[engine.Vanish]().values[0].plies(); got != 13 {
		t.Errorf("vanish is won by move %d, want 13", got)
	}
}

// worst plays every move that Best might choose against every reply, and returns the worst result and the
// longest game. Lines that meet are followed once. Unless circles is set, so are those that meet at different moves.
func worst(start engine.Position, side engine.Side, circles bool) (merit, plies int) {
	merit = 1
	seen := [2]map[uint32]bool{{}, {}}
	for layer := []engine.Position{start}; ; plies++ {
		var following []engine.Position
		for _, p := range layer {
			moves := p.Legal()
			if p.Outcome().Over() {
				merit = min(merit, search.Merit(p.Outcome().Status, side))
			} else if p.Turn() == side {
				moves, _ = graphs[p.Variant().Game]().best(p)
			}
			for _, move := range moves {
				if next := search.After(p, move); !seen[next.Turn()][key(next)] {
					seen[next.Turn()][key(next)], following = true, append(following, next)
				}
			}
		}
		if layer = following; layer == nil {
			return merit, plies
		}
		if circles {
			seen = [2]map[uint32]bool{{}, {}}
		}
	}
}

func TestNeverWorseThanTheValueAgainstEveryLine(t *testing.T) {
	for _, game := range []engine.Game{engine.Classic, engine.Misere} {
		for _, side := range []engine.Side{engine.First, engine.Second} {
			if merit, _ := worst(replay(t, game), side, true); merit != 0 {
				t.Errorf("%s as side %d: worst result %d, want a draw", game, side, merit)
			}
		}
	}
	if merit, plies := worst(replay(t, engine.Vanish), engine.First, true); merit != 1 || plies != 13 {
		t.Errorf("vanish as first: worst result %d in %d moves, want a win in 13", merit, plies)
	}
	// A draw in vanish is play that goes round for ever, so it is enough that no line reaches a loss.
	for _, opening := range []engine.Move{0, 2, 4, 6, 8} {
		if merit, _ := worst(replay(t, engine.Vanish, opening), engine.Second, false); merit < 0 {
			t.Errorf("vanish as second can lose after %d", opening)
		}
	}
}

func TestPrefersTheOpeningWithMostLosingReplies(t *testing.T) {
	if moves, _ := graphs[engine.Classic]().best(replay(t, engine.Classic)); !slices.Equal(moves, []engine.Move{0, 2, 6, 8}) {
		t.Errorf("openings %v, want the corners, to which seven of eight replies lose", moves)
	}
}

// minimax knows nothing but the rules. It sees only results within some plies.
func minimax(p engine.Position, plies int) value {
	if p.Outcome().Over() || plies == 0 {
		return ending(p)
	}
	best := -won
	for _, move := range p.Legal() {
		best = max(best, minimax(search.After(p, move), plies-1).earlier())
	}
	return best
}

// Games in which the players dawdle reach both of the draws that depend on history.
func TestVanishValuesHeedRepetitionAndTheMoveLimit(t *testing.T) {
	const horizon = 6
	g, r := graphs[engine.Vanish](), random()
	var byRepetition, byLimit int
	for game := 0; byRepetition < 20 || byLimit < 5; game++ {
		if game == 2000 {
			t.Fatalf("history mattered only %d times by repetition and %d by the limit", byRepetition, byLimit)
		}
		for p := replay(t, engine.Vanish); !p.Outcome().Over(); p = dawdle(p, r) {
			got, played := g.exact(p), p.(*engine.VanishPosition).Played()
			if got == g.values[g.node(p)] && r.IntN(50) > 0 {
				continue
			}
			if got != g.values[g.node(p)] && played > engine.VanishMoveLimit-horizon {
				byLimit++
			} else if got != g.values[g.node(p)] && g.values[g.node(p)].plies() <= horizon {
				byRepetition++
			}
			if got.plies() > horizon {
				got = 0
			}
			if want := minimax(p, horizon); got != want {
				t.Fatalf("game %d, move %d: value %d, want %d", game, played, got, want)
			}
		}
	}
}

// dawdle avoids ending the game. It mostly takes the first move that will do, and so goes round in circles.
func dawdle(p engine.Position, r *rand.Rand) (next engine.Position) {
	moves := p.Legal()
	if r.IntN(8) == 0 {
		search.Shuffle(moves, r)
	}
	for _, move := range moves {
		if next = search.After(p, move); !next.Outcome().Over() {
			break
		}
	}
	return next
}
