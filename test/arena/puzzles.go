package main

import (
	"math"
	"math/rand/v2"

	"tictacssh/engine"
	"tictacssh/engine/bot"
	"tictacssh/engine/bot/line"
	"tictacssh/engine/bot/search"
)

// puzzleEffort is how many positions the prover may visit before a candidate is dropped.
const puzzleEffort = 300000

// puzzle is a gomoku position whose side to move wins by fours and threes in so many plies, and no fewer.
type puzzle struct {
	position engine.Position
	plies    int
}

// makePuzzles finds some puzzles of each odd length from 3 to longest, in games of Easy against itself.
// They are the same on every run, and no game gives two of one length.
func makePuzzles(each, longest int) (puzzles []puzzle) {
	v := engine.Gomoku.Variant()
	easy, found := computer(bot.NewPool(1), bot.Easy, 0), map[int]int{}
	for game := uint64(0); len(puzzles) < each*(longest/2); game++ {
		random, given := rand.New(rand.NewPCG(game, 2)), map[int]bool{}
		history := []engine.Position{must(v.Replay(line.Scatter(v, 3, random)))}
		for p := history[0]; !p.Outcome().Over(); history = append(history, p) {
			p = search.After(p, easy(p, random.Uint64()))
		}
		// Going back through the winner's turns, wins get longer until there is none.
		for i := len(history) - 4; i >= 0; i -= 2 {
			prover := newProver(history[i], history[i].Turn(), puzzleEffort)
			plies := prover.shortest(longest)
			if plies == 0 || prover.effort < 0 {
				break
			}
			if plies >= 3 && found[plies] < each && !given[plies] {
				puzzles, given[plies] = append(puzzles, puzzle{history[i], plies}), true
				found[plies]++
			}
		}
	}
	return puzzles
}

// solvedBy reports whether a contestant wins in time against the longest defence,
// with the prover confirming that each of its moves wins against every other defence too.
func (z puzzle) solvedBy(solver contestant) bool {
	p, attacker := z.position, z.position.Turn()
	for plies := z.plies; ; plies -= 2 {
		move, prover := solver(p, 0), newProver(p, attacker, math.MaxInt)
		if p = search.After(p, move); p.Outcome().Over() {
			return p.Outcome().Status == attacker.Win()
		}
		if plies < 3 || !prover.winsBy(move, plies) {
			return false
		}
		var toughest engine.Move
		longest := 0
		prover.put(move, attacker)
		for _, reply := range p.Legal() {
			prover.put(reply, attacker.Other())
			if length := prover.shortest(plies - 2); length > longest {
				toughest, longest = reply, length
			}
			prover.take(reply, attacker.Other())
		}
		p = search.After(p, toughest)
	}
}
