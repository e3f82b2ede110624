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

// skill is how a level plays.
type skill struct {
	level                  Level
	careless               float64 // how often it plays a plausible move without a look at the opponent's threats
	small, ultimate, lines effort
}

// effort is how a level thinks in one kind of game.
type effort struct {
	thinks float64 // how often it searches. Otherwise it only makes sure not to lose at once
	nodes  int     // how many positions it then looks at, or 0 for as many as there is time for
	whim   int     // by how much it misjudges moves, as a score
}

var skills = [...]skill{
	{Easy, 0.7, effort{}, effort{}, effort{}},
	{"2", 0.3, effort{}, effort{1, 10, 150}, effort{}},
	{Medium, 0, effort{0.2, 30, 0}, effort{1, 30, 100}, effort{1, 30, 100}},
	{"4", 0, effort{0.4, 100, 0}, effort{1, 150, 60}, effort{1, 200, 60}},
	{"5", 0, effort{0.6, 300, 0}, effort{1, 1000, 30}, effort{1, 1500, 30}},
	{"6", 0, effort{0.75, 1000, 0}, effort{1, 8000, 15}, effort{1, 10_000, 15}},
	{"7", 0, effort{0.9, 3000, 0}, effort{1, 100_000, 0}, effort{1, 100_000, 0}},
	{Hard, 0, effort{thinks: 1}, effort{thinks: 1}, effort{thinks: 1}},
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
