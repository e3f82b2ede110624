// Train makes the weights of the computer's networks, from nothing but its own play.
//
//	go run ./engine/bot/train [-seed N] [-rounds N] gomoku|ultimate DIR
//
// Each round plays games with the latest weights, and then fits them to the latest games. DIR keeps the
// games and the weights of every round, so a run goes on where the last one stopped. It uses one core.
package main

import (
	"encoding/gob"
	"errors"
	"flag"
	"fmt"
	"io/fs"
	"log"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"

	"tictacssh/engine"
	"tictacssh/engine/bot/network"
	"tictacssh/engine/bot/search"
)

// course is how one game's network is trained.
type course struct {
	variant engine.Variant
	layout  network.Layout
	rounds  []round
	// searcher returns the game's search with some weights.
	searcher func(*network.Weights) searcher
	// opening returns the random moves that start a game, and stray a move that is played in place of the best.
	opening func(*rand.Rand) []engine.Move
	stray   func(engine.Position, *rand.Rand) engine.Move
	// lessons returns what a game teaches.
	lessons func(game) []lesson
	// constrain, if it is set, brings weights back within what the search relies on.
	constrain func(*network.Weights)
}

type searcher func(engine.Position, search.Means) search.Verdict

// round is one turn of playing and fitting.
type round struct {
	games, nodes int     // nodes for each move
	memory       int     // how many rounds' games are fitted, this one's included
	epochs       int     // passes over them
	rate         float64 // of learning, at the start
}

var courses = map[string]course{"gomoku": gomokuCourse, "ultimate": ultimateCourse}

func main() {
	seed := flag.Uint64("seed", 1, "decides every random choice")
	rounds := flag.Int("rounds", math.MaxInt, "the most rounds to run now")
	flag.Parse()
	c, known := courses[flag.Arg(0)]
	if !known || flag.NArg() != 2 {
		log.Fatal("usage: train [-seed N] [-rounds N] gomoku|ultimate DIR")
	}
	if err := c.run(folder(flag.Arg(1)), *seed, *rounds); err != nil {
		log.Fatal(err)
	}
}

// run does at most so many of the rounds that a folder does not hold yet.
func (c course) run(dir folder, seed uint64, most int) error {
	if err := os.MkdirAll(string(dir), 0o755); err != nil {
		return err
	}
	weights := c.untrained(rand.New(rand.NewPCG(seed, 0)))
	for number := 1; number <= len(c.rounds) && most > 0; number++ {
		stored, err := os.ReadFile(dir.weights(number))
		if errors.Is(err, fs.ErrNotExist) {
			err = c.runRound(dir, number, weights, rand.New(rand.NewPCG(seed, uint64(number))))
			most--
		} else if err == nil {
			weights, err = c.layout.Decode(stored)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (c course) runRound(dir folder, number int, weights *network.Weights, random *rand.Rand) error {
	r := c.rounds[number-1]
	if err := dir.save(number, c.selfPlay(weights, r, random)); err != nil {
		return err
	}
	var lessons []lesson
	for earlier := max(1, number+1-r.memory); earlier <= number; earlier++ {
		games, err := dir.load(earlier)
		if err != nil {
			return err
		}
		for _, g := range games {
			lessons = append(lessons, c.lessons(g)...)
		}
	}
	log.Printf("round %d: fitting %d positions", number, len(lessons))
	log.Printf("round %d: %v", number, c.fit(weights, lessons, r, random))
	return os.WriteFile(dir.weights(number), weights.Encode(), 0o644)
}

// folder keeps the games and the weights of each round.
type folder string

func (f folder) weights(round int) string { return f.path("weights", round) }

func (f folder) path(kind string, round int) string {
	return filepath.Join(string(f), fmt.Sprintf("%s-%02d.bin", kind, round))
}

func (f folder) save(round int, games []game) error {
	file, err := os.Create(f.path("games", round))
	if err != nil {
		return err
	}
	return errors.Join(gob.NewEncoder(file).Encode(games), file.Close())
}

func (f folder) load(round int) (games []game, err error) {
	file, err := os.Open(f.path("games", round))
	if err != nil {
		return nil, err
	}
	defer file.Close()
	err = gob.NewDecoder(file).Decode(&games)
	return games, err
}
