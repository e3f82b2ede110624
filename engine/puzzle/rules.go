package puzzle

import "tictacssh/engine"

// rules is a board that knows only engine.Position, and so leaves out no move. It is quick enough for the 3x3 games.
type rules struct {
	attacker engine.Side
	path     []engine.Position
	keys     []uint64 // of the moves in their order, since in vanish the past can draw a game
}

func newRules(p engine.Position) *rules {
	return &rules{attacker: p.Turn(), path: []engine.Position{p}, keys: []uint64{0}}
}

func (r *rules) position() engine.Position { return r.path[len(r.path)-1] }
func (r *rules) key() uint64               { return r.keys[len(r.keys)-1] }
func (r *rules) undo()                     { r.path, r.keys = r.path[:len(r.path)-1], r.keys[:len(r.keys)-1] }

func (r *rules) play(m engine.Move) {
	r.path, r.keys = append(r.path, after(r.position(), m)), append(r.keys, mix(r.key()+uint64(m)))
}

func (r *rules) result() (over, won bool) {
	outcome := r.position().Outcome()
	return outcome.Over(), outcome.Status == r.attacker.Win()
}

// In misere it is the defender's move that wins the game for the attacker.
func (r *rules) fewest() int { return 0 }

func (r *rules) attacks(moves []engine.Move, _ int) []engine.Move { return r.defences(moves) }

func (r *rules) defences(moves []engine.Move) []engine.Move {
	return append(moves, r.position().Legal()...)
}

// after returns the position after a move that is known to be legal.
func after(p engine.Position, m engine.Move) engine.Position {
	next, err := p.Play(m)
	if err != nil {
		panic(err)
	}
	return next
}
