package tui

import (
	"tictacssh/engine"
	"tictacssh/tui/board"
)

// aim takes the keys that choose a move on a board, and hands that move to play. It reports false for any other key.
func aim(b *board.Board, position engine.Position, k keyPress, play func(engine.Move) action) (action, bool) {
	switch _, opening := position.(engine.Opening); {
	case k.is(keyAim):
		b.Step(k.step(keyAcross), k.step(keyUpDown))
	case k.is(keyChoose):
		return play(b.Cursor), true
	case k.is(keySwap) && opening:
		return play(engine.Swap), true
	case k.is(keyAdd) && opening:
		return play(engine.Add), true
	case k.is(keyDigit) && !b.TakesDigits():
		return say("On this board, aim with the arrows, or press " + keyCell.name() + " and type a cell."), true
	case k.is(keyDigit):
		if square, chosen := b.Digit(int(k[0] - '0')); chosen {
			return play(square), true
		}
	case k.is(keyCell):
		return newPrompt("Cell:", "play", "", func(text string) action {
			move, err := engine.Standard.Parse(position.Variant(), text)
			if err != nil {
				return err
			}
			return play(move)
		}), true
	default:
		return nil, false
	}
	return nil, true
}
