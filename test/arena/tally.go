package main

import (
	"fmt"
	"math"
)

// tally counts games for the first-named contestant.
type tally struct {
	games [3]int // lost, drawn and won
	pairs [5]int // by the half points from an opening's two games, which are not independent
}

func (t *tally) add(merit int) { t.games[merit+1]++ }

func (t *tally) addPair(first, second int) {
	t.add(first)
	t.add(second)
	t.pairs[first+second+2]++
}

// share returns the percentage of the points.
func (t tally) share() float64 {
	return 100 * (float64(t.games[2]) + float64(t.games[1])/2) / float64(t.games[0]+t.games[1]+t.games[2])
}

// spread returns the number of pairs, and the mean and the variance of their shares of the points.
// A little of every outcome is counted in, so that a few pairs that are all alike prove nothing.
func (t tally) spread() (count, mean, variance float64) {
	const prior = 0.25
	var squares float64
	for halves, pairs := range t.pairs {
		weight, share := float64(pairs)+prior, float64(halves)/4
		count, mean, squares = count+weight, mean+weight*share, squares+weight*share*share
	}
	mean /= count
	return count, mean, squares/count - mean*mean
}

// verdict is a sequential probability ratio test, with a risk of 5% each way. It returns 1 if the
// contestant is some Elo stronger, -1 if it is no stronger, and 0 if that takes more games to tell.
func (t tally) verdict(gain float64) int {
	const risk = 0.05
	count, mean, variance := t.spread()
	hoped := 1 / (1 + math.Pow(10, -gain/400))
	logRatio := count * (hoped - 0.5) * (2*mean - hoped - 0.5) / (2 * variance)
	return int(max(-1, min(1, logRatio/math.Log((1-risk)/risk))))
}

func (t tally) String() string {
	text := fmt.Sprintf("%.1f%%", t.share())
	if t.pairs != [5]int{} {
		count, _, variance := t.spread()
		text += fmt.Sprintf(" ± %.1f", 100*math.Sqrt(variance/count))
	}
	return fmt.Sprintf("%s (%d won, %d drawn, %d lost)", text, t.games[2], t.games[1], t.games[0])
}
