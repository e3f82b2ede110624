package tui

import (
	"testing"

	"tictacssh/engine"
	"tictacssh/lobby"
)

func TestLoserRetriesTheMistakeOnTheirOwnSide(t *testing.T) {
	inLobby(t, func(t *testing.T, l *lobby.Lobby) {
		tic, tac := pair(t, l, ticTac, game(engine.Classic))
		alternate(tic, tac, "b2 b1 a1 c3 a3 c1 a2")
		tac.keys("v")
		tac.lacks("play on") // which a finished board refuses
		tac.keys("r")
		tac.shows("Go to a marked move first")
		tac.keys("←")
		tac.shows("b play on")
		tac.keys("v")
		tac.shows("2. b1: blunder", "r retry")
		tac.keys("r")
		if view := tac.seat(); !view.Solo || !view.YourTurn() || view.Self().Mark != "O" || len(view.Moves) != 1 {
			t.Errorf("not O's move after b2:\n%s", tac.text())
		}
	})
}
