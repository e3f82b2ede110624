package puzzle

import (
	"cmp"
	_ "embed"
	"math/rand/v2"
	"slices"
	"sync"
	"time"

	"tictacssh/engine"
)

// The files that the command in the folder mine writes. They are read in place, one puzzle at a time.
var (
	//go:embed data/classic.bin
	classicFile string
	//go:embed data/misere.bin
	misereFile string
	//go:embed data/vanish.bin
	vanishFile string
	//go:embed data/ultimate.bin
	ultimateFile string
	//go:embed data/gomoku.bin
	gomokuFile string

	files = map[engine.Game]string{
		engine.Classic: classicFile, engine.Misere: misereFile, engine.Vanish: vanishFile, engine.Ultimate: ultimateFile, engine.Gomoku: gomokuFile,
	}
)

// Games returns the games that have puzzles. IDs depend on the order.
func Games() []engine.Game {
	return []engine.Game{engine.Classic, engine.Misere, engine.Vanish, engine.Ultimate, engine.Gomoku}
}

// listed is a puzzle that has not been read beyond its entry.
type listed struct {
	Entry
	game   engine.Game
	record reader
}

func (l listed) read() Puzzle { return l.record.puzzle(l.game) }

// list returns every puzzle in order of ID, which mixes the games.
var list = sync.OnceValue(func() (all []listed) {
	for game, file := range files {
		for rest := reader(file); rest != ""; {
			record := rest.record()
			all = append(all, listed{new(record).entry(), game, record})
		}
	}
	slices.SortFunc(all, func(a, b listed) int { return cmp.Compare(a.ID, b.ID) })
	return all
})

// spread is how far chance can take a choice from the nearest rating.
const spread = 100

// Near returns a puzzle of about some rating that is not among the sorted IDs, of any game if that is "".
// It reports false if none is left.
func Near(rating int, game engine.Game, except []ID) (Puzzle, bool) {
	var best listed
	least := 0
	for _, l := range list() {
		if _, found := slices.BinarySearch(except, l.ID); found || game != "" && l.game != game {
			continue
		}
		if distance := max(l.Rating-rating, rating-l.Rating, spread) + rand.IntN(spread); best.record == "" || distance < least {
			best, least = l, distance
		}
	}
	if best.record == "" {
		return Puzzle{}, false
	}
	return best.read(), true
}

// Day counts the days since 1970, each from midnight UTC. It is stored.
type Day int

// DayOf returns the day of a moment.
func DayOf(t time.Time) Day { return Day(t.Unix() / (24 * 60 * 60)) }

var firstDay = DayOf(time.Date(2027, time.January, 1, 0, 0, 0, 0, time.UTC))

// Number returns what people call the day's puzzle.
func (d Day) Number() int { return int(d-firstDay) + 1 }

// dailies are neither over at a glance nor out of most people's reach.
var dailies = sync.OnceValue(func() []listed {
	return slices.DeleteFunc(slices.Clone(list()), func(l listed) bool {
		return l.WinIn < 3 || l.WinIn > 5 || l.game == engine.Classic || l.game == engine.Misere
	})
})

// Puzzle returns the daily puzzle, which depends on nothing but the day and the embedded files.
func (d Day) Puzzle() Puzzle { return dailies()[uint(d)%uint(len(dailies()))].read() }
