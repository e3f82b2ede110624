// Package rating is the arithmetic of Glicko-2, applied after every game.
//
// Ratings are values and nothing here reads a clock: before a game, the caller
// passes each rating through Idle with the time since that player's last one.
package rating

import (
	"math"
	"time"
)

const (
	initialValue         = 1500
	initialVolatility    = 0.06
	minDeviation         = 45 // keeps a regular player's rating able to move
	maxDeviation         = 350
	maxVolatility        = 0.1 // unbounded, arranged upsets feed it until one game moves a rating by thousands
	provisionalDeviation = 110
	periodsPerDay        = 0.214 // a year away takes a deviation of 60 to about 110
	volatilityTau        = 0.75  // how fast volatility may change
)

// Rating is an estimate of a player's strength.
type Rating struct {
	Value      float64
	Deviation  float64 // how uncertain Value is
	Volatility float64 // how erratic the player's results are
}

// Initial returns the rating of a player with no games.
func Initial() Rating {
	return Rating{Value: initialValue, Deviation: maxDeviation, Volatility: initialVolatility}
}

// Idle returns the rating after d without a game. A negative d, from a clock set back, counts as none.
func (r Rating) Idle(d time.Duration) Rating {
	periods := max(d, 0).Hours() / 24 * periodsPerDay
	r.Deviation = math.Hypot(r.Deviation, scale*r.Volatility*math.Sqrt(periods))
	return r.bounded()
}

// Settled reports whether the rating is certain enough not to be called provisional.
func (r Rating) Settled() bool { return r.Deviation < provisionalDeviation }

// SettledFor returns how long the rating stays settled without a game, which is at most a year.
func (r Rating) SettledFor() time.Duration {
	days := (square(provisionalDeviation) - square(r.Deviation)) / square(scale*r.Volatility) / periodsPerDay
	return time.Duration(min(max(days, 0), 365) * 24 * float64(time.Hour))
}

// Play returns both ratings after a game in which a scored 1 for a win, 0.5 for a draw or 0 for a loss.
func Play(a, b Rating, scoreOfA float64) (Rating, Rating) {
	return a.after(volatilityTau, result{b, scoreOfA}).bounded(),
		b.after(volatilityTau, result{a, 1 - scoreOfA}).bounded()
}

func (r Rating) bounded() Rating {
	r.Deviation = min(max(r.Deviation, minDeviation), maxDeviation)
	r.Volatility = min(r.Volatility, maxVolatility)
	return r
}
