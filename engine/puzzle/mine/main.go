// Command mine finds the puzzles of one game in the computer's games against itself, proves them,
// and writes the file that engine/puzzle embeds. The seed decides everything, given the same computer.
package main

import (
	"context"
	"flag"
	"fmt"
	"log"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"time"

	"tictacssh/engine"
	"tictacssh/engine/bot"
	"tictacssh/engine/puzzle"
)

// plan says what to look for in a game, and how.
type plan struct {
	wanted   [puzzle.Longest + 1]int // by length
	games    int                     // to play at most
	opening  int                     // random moves, at most
	levels   []int                   // of the players, each picked at random
	glance   int                     // the effort of a first look at each position, from a game's end backwards
	patience int                     // how many positions may be too hard for that, before the rest of the game is left
}

var plans = map[engine.Game]plan{
	engine.Classic:  {[...]int{0, 20, 60, 60, 0, 0, 0, 0, 0}, 1000, 5, []int{1, 2}, 5000, 9},
	engine.Misere:   {[...]int{0, 20, 60, 60, 20, 0, 0, 0, 0}, 1000, 5, []int{1, 2}, 5000, 9},
	engine.Vanish:   {[...]int{0, 0, 80, 80, 80, 80, 80, 80, 80}, 1500, 8, []int{1, 2}, 30_000, 2},
	engine.Ultimate: {[...]int{0, 0, 170, 190, 190, 180, 150, 120, 100}, 6000, 8, []int{1, 2, 3}, 25_000, 2},
	engine.Gomoku:   {[...]int{0, 0, 180, 260, 260, 200, 130, 80, 50}, 16_000, 6, []int{1, 2, 2, 3}, 1500, 20},
}

// rare is the length from which wins are too few to be choosy.
const rare = 7

func main() {
	name := flag.String("game", "", "the game to mine")
	seed := flag.Uint64("seed", 1, "decides the games that are played")
	games := flag.Int("games", 0, "how many to play at most, if not the usual number")
	folder := flag.String("out", "engine/puzzle/data", "where to write GAME.bin")
	flag.Parse()
	game := engine.Game(*name)
	plan, known := plans[game]
	if !known {
		log.Fatalf("-game must be one of %v", puzzle.Games())
	}
	if *games > 0 {
		plan.games = *games
	}
	if err := os.WriteFile(filepath.Join(*folder, *name+".bin"), plan.mine(game, *seed), 0o644); err != nil {
		log.Fatal(err)
	}
}

// mine returns the contents of a game's file. No game gives more than one puzzle, so none is the end of another.
func (p plan) mine(game engine.Game, seed uint64) (file []byte) {
	pool, seen, missing := bot.NewPool(1), map[puzzle.ID]bool{}, p.wanted
	for played := 1; played <= p.games && slices.Max(missing[:]) > 0; played++ {
		moves, positions := p.selfPlay(pool, game, rand.New(rand.NewPCG(seed, uint64(played))))
		for _, at := range p.candidates(positions, missing) {
			id := puzzle.Identify(positions[at])
			if seen[id] {
				continue
			}
			seen[id] = true
			if z, proved := puzzle.Prove(game, moves[:at]); proved && missing[z.WinIn] > 0 {
				file = z.Append(file)
				missing[z.WinIn]--
				break
			}
		}
		if played%100 == 0 {
			log.Printf("%d games, %d bytes, still missing %v", played, len(file), missing[1:])
		}
	}
	fmt.Printf("%s: %d bytes, missing %v\n", game, len(file), missing[1:])
	return file
}

// candidates returns the places in a game that seem to have a win of a length that is missing, longest first.
func (p plan) candidates(positions []engine.Position, missing [puzzle.Longest + 1]int) (places []int) {
	lengths := map[int]int{}
	for at, hard := len(positions)-1, 0; at >= 0 && hard < p.patience; at-- {
		if n, finished := puzzle.Guess(positions[at], p.glance); !finished {
			hard++
		} else if missing[n] > 0 && (n >= rare || !puzzle.Obvious(positions[at])) {
			places, lengths[at] = append(places, at), n
		}
	}
	slices.SortStableFunc(places, func(a, b int) int { return lengths[b] - lengths[a] })
	return places
}

// selfPlay returns the moves of a game, and the position before each.
func (p plan) selfPlay(pool *bot.Pool, game engine.Game, random *rand.Rand) (moves []engine.Move, positions []engine.Position) {
	level := func() bot.Level { return bot.Levels()[p.levels[random.IntN(len(p.levels))]-1] }
	levels, opening := [2]bot.Level{level(), level()}, 1+random.IntN(p.opening)
	for position := game.Variant().Start(); !position.Outcome().Over(); {
		var move engine.Move
		if len(moves) < opening {
			move = anyMove(position, random)
		} else {
			request := bot.Request{Position: position, Level: levels[position.Turn()], Seed: random.Uint64(), Budget: time.Hour}
			move = must(pool.Choose(context.Background(), request))
		}
		moves, positions, position = append(moves, move), append(positions, position), must(position.Play(move))
	}
	return moves, positions
}

// anyMove returns a random move. In gomoku it is near the centre, so that the marks have to do with each other.
func anyMove(p engine.Position, random *rand.Rand) engine.Move {
	v := p.Variant()
	moves := slices.DeleteFunc(p.Legal(), func(m engine.Move) bool {
		column, row := v.Place(m)
		return v.Game == engine.Gomoku && (min(column, row) < 4 || max(column, row) > 10)
	})
	return moves[random.IntN(len(moves))]
}

func must[T any](value T, err error) T {
	if err != nil {
		log.Fatal(err)
	}
	return value
}
