package bot

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"

	"tictacssh/engine"
	"tictacssh/engine/bot/search"
)

// Level is how well the computer plays. The values are stored and appear in commands:
// a level's name if it has one, and otherwise its number.
type Level string

// The levels that have names.
const (
	Easy   Level = "easy"
	Medium Level = "medium"
	Hard   Level = "hard"
)

// skill is how a level plays the 3x3 games, Ultimate, and gomoku and its like.
type skill struct {
	level                  Level
	small, ultimate, lines effort
}

// effort is how a level plays one kind of game. On a move that is neither careless nor
// hasty it searches, which in the 3x3 games means that it plays perfectly.
type effort struct {
	careless float64 // how often it plays a plausible move without a look at the opponent's threats
	hasty    float64 // how often it only makes sure not to lose at once
	nodes    int     // how many positions it searches, or 0 for as many as there is time for
	whim     int     // by how much it then misjudges moves, as a score
}

var skills = [...]skill{
	{Easy, effort{careless: 0.7, hasty: 0.3}, effort{careless: 0.15, nodes: 80, whim: 80}, effort{careless: 0.1, nodes: 50, whim: 110}},
	{"2", effort{careless: 0.3, hasty: 0.7}, effort{careless: 0.04, nodes: 150, whim: 62}, effort{careless: 0.02, nodes: 90, whim: 85}},
	{Medium, effort{hasty: 0.8, nodes: 30}, effort{nodes: 450, whim: 42}, effort{nodes: 250, whim: 58}},
	{"4", effort{hasty: 0.6, nodes: 100}, effort{careless: 0.015, nodes: 1900, whim: 22}, effort{careless: 0.025, nodes: 2000, whim: 18}},
	{"5", effort{hasty: 0.4, nodes: 300}, effort{careless: 0.012, nodes: 4500, whim: 14}, effort{careless: 0.015, nodes: 17_000, whim: 5}},
	{"6", effort{hasty: 0.25, nodes: 1000}, effort{careless: 0.008, nodes: 18_000, whim: 5}, effort{careless: 0.007, nodes: 90_000}},
	{"7", effort{hasty: 0.12, nodes: 3000}, effort{careless: 0.004, nodes: 120_000}, effort{nodes: 300_000}},
	{level: Hard},
}

// Levels returns the levels, weakest first.
func Levels() (levels []Level) {
	for _, s := range skills {
		levels = append(levels, s.level)
	}
	return levels
}

// ParseLevel reads a level's name or number.
func ParseLevel(text string) (Level, error) {
	typed := strings.ToLower(strings.TrimSpace(text))
	for i, s := range skills {
		if typed == string(s.level) || typed == strconv.Itoa(i+1) {
			return s.level, nil
		}
	}
	return "", engine.BadOption.Refuse("There is no level %.20q. Choose %s, %s, %s or a number from 1 to %d.", text, Easy, Medium, Hard, len(skills))
}

// Number returns the level's place from 1 to 8, or 0 if it is no level.
func (l Level) Number() int {
	return 1 + slices.IndexFunc(skills[:], func(s skill) bool { return s.level == l })
}

// skill takes what is no level for Medium.
func (l Level) skill() skill { return skills[cmp.Or(l.Number(), Medium.Number())-1] }

func (e effort) means(random *rand.Rand) search.Means {
	return search.Means{Nodes: e.nodes, Whim: e.whim, Contempt: Contempt, Random: random}
}

const (
	plausible = 6   // how many of the best-looking moves a careless player picks from
	fancy     = 0.5 // how far chance sways appeal
)

// impulse picks a move without a search. It always takes a win. Otherwise it plays
// the best-looking move that does not lose at once or, if careless, just a plausible one.
func impulse(hunches []search.Hunch, careless bool, random *rand.Rand) engine.Move {
	for i, hunch := range hunches {
		if hunch.Wins {
			return hunch.Move
		}
		hunches[i].Appeal -= fancy * math.Log(random.ExpFloat64())
	}
	slices.SortStableFunc(hunches, func(a, b search.Hunch) int { return cmp.Compare(b.Appeal, a.Appeal) })
	if careless {
		return hunches[random.IntN(min(plausible, len(hunches)))].Move
	}
	return hunches[max(0, slices.IndexFunc(hunches, func(h search.Hunch) bool { return !h.Loses }))].Move
}
