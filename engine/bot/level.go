package bot

import (
	"cmp"
	"math/rand/v2"
	"slices"

	"tictacssh/engine"
	"tictacssh/engine/bot/search"
)

// Level is how well the computer plays. The values are stored and appear in commands.
type Level string

// The levels.
const (
	Easy   Level = "easy"
	Medium Level = "medium"
	Hard   Level = "hard"
)

// Levels returns the levels, weakest first.
func Levels() []Level { return []Level{Easy, Medium, Hard} }

const (
	easyAttention = 0.3 // how often Easy looks at what the opponent is doing
	easyChoices   = 8   // how many of the best-looking moves it picks from otherwise
	whim          = 0.3 // the share by which chance may raise a move's appeal
)

// casual picks a move without a search. It always takes a win. Medium then plays
// the best-looking move that does not lose at once, and Easy mostly just a plausible one.
func casual(level Level, hunches []search.Hunch, random *rand.Rand) engine.Move {
	search.Shuffle(hunches, random)
	for i, hunch := range hunches {
		if hunch.Wins {
			return hunch.Move
		}
		hunches[i].Appeal *= 1 + whim*random.Float64()
	}
	slices.SortStableFunc(hunches, func(a, b search.Hunch) int { return cmp.Compare(b.Appeal, a.Appeal) })
	if level == Easy && random.Float64() > easyAttention {
		return hunches[random.IntN(min(easyChoices, len(hunches)))].Move
	}
	return hunches[max(0, slices.IndexFunc(hunches, func(h search.Hunch) bool { return !h.Loses }))].Move
}
