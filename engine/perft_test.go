package engine

import (
	"slices"
	"testing"
)

var ultimatePerft = []int{81, 720, 6_336, 55_080, 473_256, 4_020_960, 33_782_544, 281_067_408}

// perft adds the number of move sequences of length i+1 to counts[i].
func perft(t *testing.T, p Position, counts []int) {
	legal := p.Legal()
	counts[0] += len(legal)
	if len(counts) == 1 {
		return
	}
	for _, move := range legal {
		next, err := p.Play(move)
		if err != nil {
			t.Fatal(err)
		}
		perft(t, next, counts[1:])
	}
}

func checkPerft(t *testing.T, game Game, want []int) {
	got := make([]int, len(want))
	perft(t, game.Variant().Start(), got)
	if !slices.Equal(got, want) {
		t.Errorf("perft = %v, want %v", got, want)
	}
}

func TestPerft(t *testing.T) {
	t.Parallel()
	for game, want := range map[Game][]int{
		Classic:  {9, 72, 504, 3_024, 15_120, 54_720, 148_176, 200_448, 127_872},
		Vanish:   {9, 72, 504, 3_024, 15_120, 54_720, 148_176, 396_576, 1_059_984, 2_830_752},
		Ultimate: ultimatePerft[:6], // the first depth at which closing a won board matters
	} {
		t.Run(string(game), func(t *testing.T) {
			t.Parallel()
			checkPerft(t, game, want)
		})
	}
}

// tally counts the games that go on from a position, by result.
type tally [Ongoing]int

// census returns the tally of a 3x3 position, and records that of every position below it.
func census(t *testing.T, p Position, seen map[[9]Cell]tally, unfinished *int) tally {
	key := [9]Cell(snap(p).cells)
	games, known := seen[key]
	if known {
		return games
	}
	if p.Outcome().Over() {
		games[p.Outcome().Status]++
	} else {
		*unfinished++
	}
	for _, move := range p.Legal() {
		for status, count := range census(t, mustPlay(t, p, move), seen, unfinished) {
			games[status] += count
		}
	}
	seen[key] = games
	return games
}

func TestEveryGameOnThreeByThree(t *testing.T) {
	for game, want := range map[Game]struct {
		games                 tally
		positions, unfinished int
	}{
		Classic: {tally{FirstWins: 131_184, SecondWins: 77_904, Tie: 46_080}, 5_478, 4_520},
		Misere:  {tally{FirstWins: 77_904, SecondWins: 131_184, Tie: 46_080}, 5_478, 4_520},
		// 9! games; every way to place the marks of 0 to 9 moves, of which C(9,4) = 126 fill the board.
		FillUp: {tally{Tie: 362_880}, 6_046, 6_046 - 126},
	} {
		seen, unfinished := map[[9]Cell]tally{}, 0
		games := census(t, game.Variant().Start(), seen, &unfinished)
		if games != want.games || len(seen) != want.positions || unfinished != want.unfinished {
			t.Errorf("%s: games %v, %d positions, %d unfinished; want %+v", game, games, len(seen), unfinished, want)
		}
	}
}

// Breadth first, each position is reached by a shortest game, which no draw cuts off.
func TestVanishPositions(t *testing.T) {
	t.Parallel()
	type marks [2][VanishMarks]Move // the mover's and the other's, counted from 1 to leave 0 for none
	seen := map[marks]bool{{}: true}
	for queue := []Position{Vanish.Variant().Start()}; len(queue) > 0; queue = queue[1:] {
		for _, move := range queue[0].Legal() {
			next := mustPlay(t, queue[0], move).(*VanishPosition)
			var key marks
			for i, side := range []Side{next.Turn(), next.Turn().Other()} {
				for age, mark := range next.Marks(side) {
					key[i][age] = mark + 1
				}
			}
			if !seen[key] {
				seen[key], queue = true, append(queue, next)
			}
		}
	}
	if len(seen) != 73_450 {
		t.Errorf("%d positions, want 73,450", len(seen))
	}
}
