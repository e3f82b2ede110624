package puzzle

import "tictacssh/engine"

// board is a game as the prover plays it. The attacker is the side that was to move when it was set up.
type board interface {
	play(engine.Move)
	undo()
	// key tells positions apart.
	key() uint64
	// result reports whether the game is over, and if so whether the attacker won.
	result() (over, won bool)
	// fewest returns a number of moves that the attacker cannot win in less than, whoever is to move.
	fewest() int
	// attacks appends the attacker's moves, likeliest first. Given that there is no quicker win,
	// it leaves out none that wins in n.
	attacks(moves []engine.Move, n int) []engine.Move
	// defences appends the defender's moves, likeliest first. It leaves out none that holds out longer than all of those.
	defences(moves []engine.Move) []engine.Move
}

func newBoard(p engine.Position) board {
	if ultimate, ok := p.(*engine.UltimatePosition); ok {
		return newUltimate(ultimate)
	}
	if p.Variant().Game == engine.Gomoku {
		return newGomoku(p)
	}
	return newRules(p)
}

// prover decides whether the attacker can force a win within some of their own moves. It estimates
// nothing, and shares no board or search with the computer.
type prover struct {
	board
	effort int // positions left to visit. Below 0, its answers mean nothing
	known  map[uint64]bounds
	moves  []engine.Move // a stack of the lists being tried
}

// bounds is what is known of a position with the attacker to move.
type bounds struct {
	tooFew  int8 // there is no win in so many moves
	suffice bool // there is one in a move more
}

func newProver(b board, effort int) *prover {
	return &prover{board: b, effort: effort, known: map[uint64]bounds{}}
}

// quickest returns the moves of the quickest win for the attacker, who is to move in a game
// that is not over, or 0 if there is none within most.
func (p *prover) quickest(most int) int {
	fewest := p.fewest()
	if fewest > most {
		return 0
	}
	key := p.key()
	known := p.known[key]
	known.tooFew = max(known.tooFew, int8(fewest-1))
	for !known.suffice && int(known.tooFew) < most {
		if known.suffice = p.attack(int(known.tooFew) + 1); !known.suffice {
			known.tooFew++
		}
	}
	p.known[key] = known
	if int(known.tooFew) >= most {
		return 0
	}
	return int(known.tooFew) + 1
}

// attack reports whether some move wins in n.
func (p *prover) attack(n int) (wins bool) {
	base := len(p.moves)
	p.moves = p.attacks(p.moves, n)
	for i := base; i < len(p.moves) && !wins && p.effort >= 0; i++ {
		p.effort--
		p.play(p.moves[i])
		wins = !p.holds(n - 1)
		p.undo()
	}
	p.moves = p.moves[:base]
	return wins
}

// holds reports whether the defender, who is to move, can keep the attacker from winning in n more moves.
func (p *prover) holds(n int) (holds bool) {
	if over, won := p.result(); over {
		return !won
	}
	if p.fewest() > n {
		return true
	}
	base := len(p.moves)
	p.moves = p.defences(p.moves)
	for i := base; i < len(p.moves) && !holds; i++ {
		holds = p.holdsBy(p.moves[i], n)
	}
	p.moves = p.moves[:base]
	return holds
}

// holdsBy is holds for one reply.
func (p *prover) holdsBy(reply engine.Move, n int) bool {
	p.effort--
	p.play(reply)
	defer p.undo()
	if over, won := p.result(); over {
		return !won
	}
	return p.quickest(n) == 0
}

// mix spreads a number over 64 bits, as SplitMix64 does.
func mix(x uint64) uint64 {
	x += 0x9e3779b97f4a7c15
	x = (x ^ x>>30) * 0xbf58476d1ce4e5b9
	x = (x ^ x>>27) * 0x94d049bb133111eb
	return x ^ x>>31
}

// likeliest is how many moves are worth putting in order. One of them nearly always settles the question.
const likeliest = 6

// byScore brings the moves with the highest scores to the front.
func byScore(moves []engine.Move, scores *[256]int16) {
	for i := range min(len(moves)-1, likeliest) {
		best, top := i, scores[uint8(moves[i])]
		for j := i + 1; j < len(moves); j++ {
			if score := scores[uint8(moves[j])]; score > top {
				best, top = j, score
			}
		}
		moves[i], moves[best] = moves[best], moves[i]
	}
}
