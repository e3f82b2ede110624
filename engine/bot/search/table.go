package search

import (
	"math/bits"
	"unsafe"
)

// Entry is what a search learned of one position.
type Entry struct {
	key          uint64
	lower, upper int16
	Move         int16
	Depth        int16
}

// Table is a transposition table. A key has two places, and a new entry takes that of the shallower one.
// Keys must tell games apart, since a table serves one search after another without being cleared.
type Table [][2]Entry

// NewTable returns a table of at most the given size, or else of the least.
func NewTable(bytes int) Table { return make(Table, max(1, bytes/int(unsafe.Sizeof([2]Entry{})))) }

// slot returns the entry of a key, or the one that it should replace.
func (t Table) slot(key uint64) *Entry {
	index, _ := bits.Mul64(key, uint64(len(t)))
	pair := &t[index]
	if pair[0].key == key || pair[1].key != key && pair[0].Depth <= pair[1].Depth {
		return &pair[0]
	}
	return &pair[1]
}

// Find returns the entry of a position, if there is one.
func (t Table) Find(key uint64) (Entry, bool) {
	entry := *t.slot(key)
	return entry, entry.key == key
}

// Store records the best move and its score from a search between alpha and beta, ply moves from the root.
func (t Table) Store(key uint64, move, score, alpha, beta, depth, ply int) {
	entry := Entry{key: key, lower: -Win, upper: Win, Move: int16(move), Depth: int16(depth)}
	if score > alpha {
		entry.lower = int16(shift(score, ply))
	}
	if score < beta {
		entry.upper = int16(shift(score, ply))
	}
	*t.slot(key) = entry
}

// Settles returns a score that makes a new search needless, if the entry holds one.
func (e Entry) Settles(alpha, beta, depth, ply int) (int, bool) {
	lower, upper, deep := shift(int(e.lower), -ply), shift(int(e.upper), -ply), int(e.Depth) >= depth
	if lower >= beta && (deep || lower > Decided) && e.lower > -Win {
		return lower, true
	}
	if upper <= alpha && (deep || upper < -Decided) && e.upper < Win {
		return upper, true
	}
	return lower, deep && lower == upper
}

// Refine returns the nearest score to an estimate that the entry allows, unless that is a win or a loss.
func (e Entry) Refine(estimate int) int {
	if refined := max(int(e.lower), min(int(e.upper), estimate)); !IsDecided(refined) {
		return refined
	}
	return estimate
}

// shift brings a win or a loss nearer, because the table counts plies from the position and a search from its root.
func shift(score, plies int) int {
	switch {
	case score > Decided:
		return score + plies
	case score < -Decided:
		return score - plies
	}
	return score
}

// Mix scatters a number over 64 bits, for keys. It is the SplitMix64 generator's output function.
func Mix(n uint64) uint64 {
	n += 0x9e3779b97f4a7c15
	n = (n ^ n>>30) * 0xbf58476d1ce4e5b9
	n = (n ^ n>>27) * 0x94d049bb133111eb
	return n ^ n>>31
}
