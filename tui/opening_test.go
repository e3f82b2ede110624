package tui

import (
	"testing"

	"tictacssh/engine"
	"tictacssh/lobby"
	"tictacssh/lobby/room"
)

func TestSwap2GuidesEachStep(t *testing.T) {
	for _, size := range [][2]int{{40, 12}, {120, 40}} {
		inLobby(t, func(t *testing.T, l *lobby.Lobby) {
			tic, tac := pair(t, l, ticTac, game(engine.Swap2))
			tic.resize(size[0], size[1])
			tac.resize(size[0], size[1])
			for _, step := range []struct {
				actor             *client
				told, other, keys string
			}{
				{tic, "Place stone 1 of 3: X.", "Tic places stone 1 of 3.", ":h8\r"},
				{tic, "Place stone 2 of 3: O.", "Tic places stone 2 of 3.", "x:h9\r"},
				{tic, "Place stone 3 of 3: X.", "Tic places stone 3 of 3.", ":i9\r"},
				{tac, "play as O, swap, or add two", "Tac chooses a side.", "a"},
				{tac, "Place stone 4 of 5: O.", "Tac places stone 4 of 5.", "a:g7\r"},
				{tac, "Place stone 5 of 5: X.", "Tac places stone 5 of 5.", ":g8\r"},
				{tic, "play as O, or swap to X", "Tic chooses a side.", "x"},
				{tac, "Tic swaps, and plays X.", "Tic swaps, and plays X.", ":j10\r"},
			} {
				step.actor.shows("Your turn", step.told)
				map[*client]*client{tic: tac, tac: tic}[step.actor].shows(step.other)
				step.actor.keys(step.keys)
			}
			tic.hasPlayed("h8 h9 i9 add g7 g8 swap j10")
			tic.lacks("swaps")
		})
	}
}

func TestSwap2ReplayStepsThroughChoices(t *testing.T) {
	inLobby(t, func(t *testing.T, l *lobby.Lobby) {
		tic, tac := pair(t, l, ticTac, game(engine.Swap2))
		alternate(tic, tic, "h8 h9 i9")
		tac.keys("x")
		alternate(tic, tac, "a1 b2")
		tic.keys("qr")
		game, err := tic.Visitor.Replay(t.Context(), tic.room.view.GameID)
		must(t, err)
		tic.step(jobDone{&replayScreen{game: game, step: 4, stop: func() {}}})
		tic.shows("Move 4 of 6: swap", "(X)", "3 X i9", "4 swap", "5 O a1", "6 X b2")
		tic.keys("←")
		tic.shows("(X)", " O  Tic")
	})
}

func TestHintMayBeAChoice(t *testing.T) {
	inLobby(t, func(t *testing.T, l *lobby.Lobby) {
		tic, tac := pair(t, l, ticTac, game(engine.Swap2))
		alternate(tic, tic, "h8 h9 i9")
		tac.step(jobDone{room.Advice{Stamp: tac.room.view.Stamp, Move: engine.Add}})
		tac.shows("Hint: add two. Press a.", "[")
	})
}
