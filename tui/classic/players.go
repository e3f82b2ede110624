package classic

import "tictacssh/engine"

type player struct{ name, mark string }

// players is indexed by engine.Side.
type players [2]player

// marks returns what stands on each square, in reading order.
func (p players) marks(position engine.Position) []string {
	marks := make([]string, position.Variant().Squares())
	for square := range marks {
		if side, marked := position.At(engine.Move(square)).Owner(); marked {
			marks[square] = p[side].mark
		}
	}
	return marks
}

// winner returns nil for a tie.
func (p players) winner(position engine.Position) *player {
	if side, won := position.Outcome().Status.Winner(); won {
		return &p[side]
	}
	return nil
}
