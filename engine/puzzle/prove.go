package puzzle

import (
	"maps"
	"math"
	"slices"

	"tictacssh/engine"
)

// Effort is how many positions the proof of one puzzle may visit.
const Effort = 400_000

// longestQuiet is the longest win in gomoku whose proof stays within Effort if the defender threatens nothing.
const longestQuiet = 5

// Guess returns the likely length of the quickest win for the side to move, or 0 if it has
// none that is likely to be proved. It reports false if it ran out of effort.
func Guess(p engine.Position, effort int) (int, bool) {
	b, most := newBoard(p), Longest
	if g, ok := b.(*gomoku); ok {
		if _, threatened := g.urgent(); !threatened {
			most = longestQuiet
		}
		b = threats{g}
	}
	prover := newProver(b, effort)
	if n := prover.quickest(most); prover.effort >= 0 {
		return n, true
	}
	return 0, false
}

// Obvious reports whether the side to move can only block a four, which is a dull way to begin.
func Obvious(p engine.Position) bool {
	g, ok := newBoard(p).(*gomoku)
	return ok && g.has(g.turn.Other(), 4)
}

// Prove makes a puzzle of the position after some moves, with an answer to every move that the solver can make.
// It reports false unless one move alone wins soonest, another does not, and the proof is within Effort.
func Prove(game engine.Game, moves []engine.Move) (Puzzle, bool) {
	start, err := game.Variant().Replay(moves)
	if err != nil || start.Outcome().Over() || len(start.Legal()) < 2 {
		return Puzzle{}, false
	}
	prover := newProver(newBoard(start), Effort)
	n := prover.quickest(Longest)
	if n == 0 || prover.effort < 0 {
		return Puzzle{}, false
	}
	first := prover.step(start, n, 1)
	if first == nil {
		return Puzzle{}, false
	}
	z := Puzzle{Game: game, Moves: moves, first: first, Entry: Entry{ID: Identify(start), WinIn: n}}
	z.Rating = z.estimate(Effort - prover.effort)
	return z, true
}

// mostRight is how many moves may be right after the first.
const mostRight = 4

// step judges every legal move of a position whose quickest win takes n. It returns nil
// if the effort runs out, or if more moves are right than most.
func (p *prover) step(position engine.Position, n, most int) *step {
	s, refutations := &step{}, map[engine.Move]engine.Move{}
	usual := noMove
	for _, move := range position.Legal() {
		p.play(move)
		if over, won := p.result(); over && won {
			s.right = append(s.right, branch{move: move, reply: noMove})
		} else if over {
			refutations[move] = noMove
		} else if reply, holds := p.reply(after(position, move), n-1, usual); !holds {
			s.right = append(s.right, branch{move: move})
		} else if refutations[move] = reply; usual == noMove || usual != move && len(refutations) < 3 {
			usual = reply
		}
		p.undo()
		if p.effort < 0 || len(s.right) > most {
			return nil
		}
	}
	s.compress(refutations)
	for i := range s.right {
		if b := &s.right[i]; b.reply != noMove && !p.follow(b, after(position, b.move), n-1) {
			return nil
		}
	}
	return s
}

// follow finds the longest defence to a right move, after which the win takes n more, and what follows it.
func (p *prover) follow(b *branch, position engine.Position, n int) bool {
	p.play(b.move)
	defer p.undo()
	b.reply, _ = p.reply(position, n-1, noMove)
	if position = after(position, b.reply); position.Outcome().Over() {
		return true
	}
	p.play(b.reply)
	defer p.undo()
	b.next = p.step(position, n, mostRight)
	return b.next != nil
}

// reply returns a reply that keeps the attacker from winning in n, or else any. It prefers one
// that wins the game, and then the usual one, which takes no room to store.
func (p *prover) reply(position engine.Position, n int, usual engine.Move) (engine.Move, bool) {
	replies := p.defences(nil)
	for _, reply := range replies[:min(len(replies), engine.Boards)] {
		if after(position, reply).Outcome().Status == position.Turn().Win() {
			return reply, true
		}
	}
	if position.Variant().Game == engine.Gomoku && slices.Contains(replies, usual) && p.holdsBy(usual, n) {
		return usual, true
	}
	for _, reply := range replies {
		if p.holdsBy(reply, n) {
			return reply, true
		}
	}
	return replies[0], false
}

// compress keeps the commonest refutation once, and the others beside their moves.
func (s *step) compress(refutations map[engine.Move]engine.Move) {
	wrong, counts := slices.Sorted(maps.Keys(refutations)), map[engine.Move]int{}
	for _, move := range wrong {
		reply := refutations[move]
		if counts[reply]++; counts[reply] > counts[s.usual] {
			s.usual = reply
		}
	}
	for _, move := range wrong {
		if reply := refutations[move]; reply != s.usual {
			s.unusual = append(s.unusual, branch{move: move, reply: reply})
		}
	}
}

// estimate rates a puzzle by how many of its moves take thought, and by the size of its proof.
func (z Puzzle) estimate(effort int) int {
	choices, position, line := 0, z.Start(), z.Solution()
	for i, move := range line {
		if i%2 == 0 && len(newBoard(position).defences(nil)) > len(z.stepAt(line[:i]).right) {
			choices++
		}
		position = after(position, move)
	}
	return 10 * int(25+17*float64(choices)+5*math.Log2(float64(effort)))
}
