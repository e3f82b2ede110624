package engine

import (
	"fmt"
	"slices"
)

// entry is all that the rest of the program needs to know of a game. A new game is one more entry.
type entry struct {
	game       Game
	preset     bool
	side, line int
	start      func(Variant) Position
	title      string
	summary    string
	rules      []string
}

var catalogue = []entry{
	{
		game: Classic, preset: true, side: 3, line: 3, start: lineWins.start,
		title: "Classic", summary: "three in a row wins",
		rules: []string{
			"Take turns to mark an empty square.",
			"Three in a row wins: across, down or diagonally.",
			"A full board with no line is a draw.",
		},
	},
	{
		game: Misere, preset: true, side: 3, line: 3, start: lineLoses.start,
		title: "Misere", summary: "three in a row loses",
		rules: []string{
			"Take turns to mark an empty square.",
			"Whoever makes three in a row loses.",
			"A full board with no line is a draw.",
		},
	},
	{
		game: Vanish, preset: true, side: 3, line: 3, start: startVanish,
		title: "Vanish", summary: "only your last three marks stay",
		rules: []string{
			"Three in a row wins, but you have only three marks.",
			"When you play a fourth, your oldest goes. It is shown fading, and cannot be part of the new line.",
			"The same position three times, or 200 moves, is a draw.",
		},
	},
	{
		game: Ultimate, preset: true, side: 9, line: 3, start: startUltimate,
		title: "Ultimate", summary: "nine boards in one",
		rules: []string{
			"Three in a row wins a small board. Three won boards in a row win the game.",
			"The square that you play picks the board where your opponent must answer.",
			"A won or full board is closed. Whoever is sent to one may play on any open board.",
			"With every board closed and no line, it is a draw.",
		},
	},
	{
		game: Gomoku, preset: true, side: 15, line: 5, start: lineWins.start,
		title: "Gomoku", summary: "five in a row on 15x15",
		rules: []string{
			"Take turns to mark an empty square.",
			"Five or more in a row wins: across, down or diagonally.",
			"Three in a row with both ends open must be blocked at once.",
		},
	},
	{
		game: Swap2, preset: true, side: 15, line: 5, start: startSwap2,
		title: "Swap2", summary: "gomoku with a fair opening",
		rules: []string{
			"Exactly five in a row wins. Six or more does nothing.",
			"The opener places three stones. The other player then takes either colour, or adds two stones and lets the opener choose.",
			"Stones alternate in colour throughout, whoever places them.",
		},
	},
	{
		game: Custom, side: 4, line: 4, start: lineWins.start,
		summary: "your own size and line, unrated",
		rules: []string{
			"Take turns to mark an empty square.",
			"A line of the agreed length or longer wins: across, down or diagonally.",
			"A full board with no line is a draw.",
		},
	},
	{game: FillUp, side: 3, line: 3, start: lineIgnored.start},
}

func (g Game) entry() *entry {
	return &catalogue[slices.IndexFunc(catalogue, func(e entry) bool { return e.game == g })]
}

// Presets returns the games that players choose by name, in menu order.
func Presets() []Game {
	var games []Game
	for _, e := range catalogue {
		if e.preset {
			games = append(games, e.game)
		}
	}
	return games
}

// Preset reports whether the game is one of Presets.
func (g Game) Preset() bool { return g.entry().preset }

// Summary describes the game in a few words.
func (g Game) Summary() string { return g.entry().summary }

// Rules teaches the game in a few sentences. Callers must not change the slice.
func (g Game) Rules() []string { return g.entry().rules }

// Title returns the name that players see.
func (v Variant) Title() string {
	if v.Game == Custom {
		return fmt.Sprintf("%dx%d, %d in a row", v.Width, v.Height, v.Line)
	}
	return v.Game.entry().title
}
