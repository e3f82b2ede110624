// Package protocol lets the computer play under a tournament's manager, on a reader and a writer:
// Gomocup's protocol for gomoku, and CodinGame's for Ultimate.
package protocol

import (
	"bufio"
	"bytes"
	"io"
	"math/rand/v2"
	"strconv"
	"strings"
	"time"

	"tictacssh/engine/bot"
	"tictacssh/engine/bot/search"
)

// Options are how the computer plays.
type Options struct {
	Think time.Duration // for each move, unless the manager sets a time
	Nodes int           // for each move, or 0 for any number
	Seed  uint64
	// Now reads the clock that Think is measured on, from any start.
	Now func() time.Duration
}

// WallClock returns a Now for the time that passes.
func WallClock() func() time.Duration {
	start := time.Now()
	return func() time.Duration { return time.Since(start) }
}

// thinker is what a session keeps from move to move.
type thinker struct {
	Options
	table  search.Table
	random *rand.Rand
}

func newThinker(o Options) *thinker {
	return &thinker{Options: o, table: search.NewTable(bot.TableBytes), random: search.Seeded(o.Seed)}
}

// means are for a search that starts now, and leaves a little of its budget for the answer to arrive.
func (t *thinker) means(budget time.Duration) search.Means {
	start, share := t.Now(), max(1, budget-min(budget/50, 30*time.Millisecond))
	clock := func() float64 { return float64(t.Now()-start) / float64(share) }
	return search.Means{Clock: clock, Nodes: t.Nodes, Table: t.table, Random: t.random, Contempt: bot.Contempt}
}

// lines reads lines that end in CR, LF or both, trims them, and passes over empty ones.
type lines struct{ scanner *bufio.Scanner }

func newLines(in io.Reader) lines {
	scanner := bufio.NewScanner(in)
	scanner.Split(func(data []byte, atEnd bool) (int, []byte, error) {
		if end := bytes.IndexAny(data, "\r\n"); end >= 0 {
			return end + 1, data[:end], nil
		}
		return bufio.ScanLines(data, atEnd)
	})
	return lines{scanner}
}

func (l lines) next() (string, bool) {
	for l.scanner.Scan() {
		if text := strings.TrimSpace(l.scanner.Text()); text != "" {
			return text, true
		}
	}
	return "", false
}

// numbers reads exactly so many whole numbers, with commas or spaces between them.
func numbers(text string, count int) ([]int, bool) {
	var values []int
	for field := range strings.FieldsSeq(strings.ReplaceAll(text, ",", " ")) {
		value, err := strconv.ParseInt(field, 10, 32)
		if err != nil {
			return nil, false
		}
		values = append(values, int(value))
	}
	return values, len(values) == count
}
