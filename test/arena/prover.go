package main

import (
	"slices"

	"tictacssh/engine"
)

// prover finds wins by fours and threes the slow and sure way: it knows no patterns,
// and tries every empty square for the defender.
type prover struct {
	*windows
	attacker engine.Side
	effort   int            // positions left, after which it finds nothing more
	failed   map[uint64]int // by position, the most plies that were too few
}

func newProver(p engine.Position, attacker engine.Side, effort int) *prover {
	return &prover{windows: newWindows(p), attacker: attacker, effort: effort, failed: map[uint64]int{}}
}

// shortest returns the plies of the quickest win for the attacker, who is to move, or 0 if there is none within most.
func (p *prover) shortest(most int) int {
	for plies := 1; plies <= most; plies += 2 {
		if p.wins(plies) {
			return plies
		}
	}
	return 0
}

// wins reports whether the attacker, who is to move, completes a line within some plies.
func (p *prover) wins(plies int) bool {
	if p.live[p.attacker][1] > 0 {
		return true
	}
	// Three plies are enough only with two windows that one mark turns into fours.
	if p.effort--; plies < 3 || plies == 3 && p.live[p.attacker][2] < 2 || p.effort < 0 || p.failed[p.key] >= plies {
		return false
	}
	moves := p.gaps(p.attacker.Other(), 1)
	if moves == nil {
		moves = p.gaps(p.attacker, min(3, (plies+1)/2))
	}
	if slices.ContainsFunc(moves, func(m engine.Move) bool { return p.winsBy(m, plies) }) {
		return true
	}
	p.failed[p.key] = plies
	return false
}

// winsBy reports whether a move threatens to win within three plies, and wins in time against every reply.
func (p *prover) winsBy(move engine.Move, plies int) bool {
	p.put(move, p.attacker)
	defer p.take(move, p.attacker)
	defender, quick := p.attacker.Other(), min(3, plies-2)
	if p.live[defender][1] > 0 || !p.wins(quick) {
		return false
	}
	saves := func(reply engine.Move) bool {
		p.put(reply, defender)
		defer p.take(reply, defender)
		return !p.wins(quick) && !p.wins(plies-2)
	}
	// The likeliest defences go first only to save time.
	likely := p.gaps(p.attacker, 1)
	if likely == nil {
		likely = p.gaps(p.attacker, 2)
	}
	if slices.ContainsFunc(likely, saves) {
		return false
	}
	for square, cell := range p.cells {
		if reply := engine.Move(square); cell == engine.Empty && !slices.Contains(likely, reply) && saves(reply) {
			return false
		}
	}
	return true
}
