package rating

import "math"

const (
	scale     = 173.7178 // rating points in one unit of Glicko-2's own scale
	tolerance = 1e-6     // of the search for a volatility
)

// result is a score against one opponent.
type result struct {
	opponent Rating
	score    float64
}

// after returns the rating after one period with at least one result. Greek names are Glickman's.
func (r Rating) after(tau float64, results ...result) Rating {
	var information, surprise float64
	for _, game := range results {
		weight := 1 / math.Sqrt(1+3*square(game.opponent.Deviation/scale/math.Pi))
		expected := 1 / (1 + math.Exp(-weight*(r.Value-game.opponent.Value)/scale))
		information += square(weight) * expected * (1 - expected)
		surprise += weight * (game.score - expected)
	}
	phi := r.Deviation / scale
	sigma := volatility(r.Volatility, tau, square(phi)+1/information, surprise/information)
	phi = 1 / math.Sqrt(1/(square(phi)+square(sigma))+information)
	return Rating{Value: r.Value + scale*square(phi)*surprise, Deviation: scale * phi, Volatility: sigma}
}

// volatility finds the new sigma, given the improvement delta that the results
// suggest and its variance. It is a search for the root of f by the Illinois method.
func volatility(sigma, tau, variance, delta float64) float64 {
	start := math.Log(square(sigma))
	f := func(x float64) float64 {
		spread := variance + math.Exp(x)
		return math.Exp(x)*(square(delta)-spread)/(2*square(spread)) - (x-start)/square(tau)
	}
	a, b := start, start-tau // with tau below 2, f is positive one step down
	if square(delta) > variance {
		b = math.Log(square(delta) - variance)
	}
	fa, fb := f(a), f(b)
	for math.Abs(b-a) > tolerance {
		c := a + (a-b)*fa/(fb-fa)
		fc := f(c)
		if fc*fb <= 0 {
			a, fa = b, fb
		} else {
			fa /= 2
		}
		b, fb = c, fc
	}
	return math.Exp(a / 2)
}

func square(x float64) float64 { return x * x }
