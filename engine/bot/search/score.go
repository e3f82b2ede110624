package search

import "math"

// Scores are for the side to move. A win in n plies scores Win-n, and a loss n-Win.
const (
	Win     = 30000
	Decided = Win - 1000 // every estimate lies between -Decided and Decided
	Logit   = 200        // the estimate at which a side expects e times the other's share of the point
)

// IsDecided reports whether a score is a forced win or loss.
func IsDecided(score int) bool { return max(score, -score) > Decided }

// Estimate turns the logit of a side's expected share of the point into a score.
func Estimate(logit float32) int { return max(-Decided/2, min(Decided/2, int(logit*Logit))) }

// Chances turns a score into the expected share of the point.
func Chances(score int) float64 { return 1 / (1 + math.Exp(-float64(score)/Logit)) }

var logs = func() (table [256]uint8) {
	for n := range table {
		table[n] = uint8(16 * math.Log1p(float64(n)))
	}
	return table
}()

// Log returns 16 times the natural logarithm of one more than a count, for working out reductions.
func Log(count int) int { return int(logs[min(uint(count), 255)]) }
