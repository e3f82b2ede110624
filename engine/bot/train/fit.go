package main

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"

	"tictacssh/engine/bot/network"
	"tictacssh/engine/bot/search"
)

const (
	batchSize  = 512
	drawWeight = 0.3  // of the error in the chance of a draw, against that in the lead
	moveWeight = 0.15 // and of that in the choice of move
	headRate   = 0.2  // against that of the rows. At the full rate many hidden units stop firing for good
	decay      = 0.02 // of every weight, times the rate, at each step
)

// lesson is a position to learn from.
type lesson interface {
	// teach adds to the pupil's gradient and errors.
	teach(*pupil)
}

// pupil is a network in training.
type pupil struct {
	weights, gradient *network.Weights
	random            *rand.Rand
	mistakes
	// Room for one lesson's work.
	inputs, blame  []float32 // the head's inputs, and the gradient at them
	hidden         []float32
	logits, layers []float32
	smalls         []small
	passes         []ultimatePass
}

// mistakes sums up how wrong a pupil was.
type mistakes struct{ lessons, lead, choices, moves float64 }

func (e mistakes) String() string {
	return fmt.Sprintf("root mean square error of the chances %.4f, cross-entropy of the moves %.4f", math.Sqrt(e.lead/e.lessons), e.moves/e.choices)
}

func (c course) untrained(random *rand.Rand) *network.Weights {
	w := c.layout.New()
	for i := range w.All {
		w.All[i] = float32(random.NormFloat64() * 0.1)
	}
	c.limit(w)
	return w
}

func (c course) limit(w *network.Weights) {
	if c.constrain != nil {
		c.constrain(w)
	}
}

func (c course) newPupil(weights *network.Weights, random *rand.Rand) *pupil {
	return &pupil{
		weights: weights, gradient: c.layout.New(), random: random,
		inputs: make([]float32, c.layout.Inputs), blame: make([]float32, c.layout.Inputs), hidden: make([]float32, c.layout.Hidden),
	}
}

// fit trains weights by AdamW, at a rate that falls to nothing. It returns the errors of the last epoch.
func (c course) fit(weights *network.Weights, lessons []lesson, r round, random *rand.Rand) mistakes {
	p, split := c.newPupil(weights, random), c.layout.Rows*c.layout.Width
	rows, rest := newAdam(split), newAdam(len(weights.All)-split)
	steps := r.epochs * (len(lessons) / batchSize)
	for range r.epochs {
		search.Shuffle(lessons, random)
		p.mistakes = mistakes{}
		for i, l := range lessons {
			if l.teach(p); (i+1)%batchSize == 0 {
				rate := r.rate * (1 - float64(rows.steps)/float64(steps))
				rows.step(weights.All[:split], p.gradient.All[:split], rate)
				rest.step(weights.All[split:], p.gradient.All[split:], rate*headRate)
				c.limit(weights)
			}
		}
	}
	return p.mistakes
}

// forward runs the head on p.inputs, which are not negative.
func (p *pupil) forward() (outputs target) {
	w := p.weights
	for unit, weights := range w.Hidden {
		p.hidden[unit] = max(0, w.HiddenBias[unit]+network.Dot(weights, p.inputs))
	}
	for output := range outputs {
		outputs[output] = w.OutputBias[output] + network.Dot(w.Output[output], p.hidden)
	}
	return outputs
}

// backward carries the gradient at the last outputs back through the head, to p.blame.
func (p *pupil) backward(off target) {
	w, g := p.weights, p.gradient
	for output, by := range off {
		g.OutputBias[output] += by
		network.AddScaled(g.Output[output], p.hidden, by)
	}
	clear(p.blame)
	for unit, value := range p.hidden {
		if value > 0 {
			by := off[network.Lead]*w.Output[network.Lead][unit] + off[network.Draw]*w.Output[network.Draw][unit]
			g.HiddenBias[unit] += by
			network.AddScaled(g.Hidden[unit], p.inputs, by)
			network.AddScaled(p.blame, w.Hidden[unit], by)
		}
	}
}

// judgement returns the gradient at some outputs, for a target.
func (p *pupil) judgement(outputs, want target) target {
	off := float32(1/(1+math.Exp(-float64(outputs[network.Lead])))) - want[network.Lead]
	p.lessons++
	p.lead += float64(off * off)
	return target{network.Lead: off, network.Draw: drawWeight * (outputs[network.Draw] - want[network.Draw])}
}

// choice turns the logits of some moves into the gradient at them, for one being the best.
func (p *pupil) choice(logits []float32, best int) {
	highest, total := slices.Max(logits), float32(0)
	for i, logit := range logits {
		logits[i] = float32(math.Exp(float64(max(-30, logit-highest))))
		total += logits[i]
	}
	p.choices++
	p.moves -= math.Log(float64(logits[best] / total))
	logits[best] -= total
	for i := range logits {
		logits[i] *= moveWeight / total
	}
}

// adam keeps the running means of each weight's gradient and of its square.
type adam struct {
	mean, square []float32
	steps        int
}

func newAdam(size int) *adam {
	return &adam{mean: make([]float32, size), square: make([]float32, size)}
}

// step moves the weights against a gradient, and clears it.
func (a *adam) step(weights, gradient []float32, rate float64) {
	const (
		meanPace, squarePace = 0.1, 0.002
		warmUp               = 100   // steps, while the means are still poor
		tiny                 = 1e-12 // keeps the means of unused weights from becoming subnormal, which is slow
	)
	a.steps++
	rate *= min(1, float64(a.steps)/warmUp)
	pace, keep := float32(rate*math.Sqrt(1-math.Pow(1-squarePace, float64(a.steps)))), float32(1-rate*decay)
	for i, g := range gradient {
		a.mean[i] += meanPace * (g + tiny - a.mean[i])
		a.square[i] += squarePace * (g*g + tiny - a.square[i])
		weights[i] = keep*weights[i] - pace*a.mean[i]/(float32(math.Sqrt(float64(a.square[i])))+1e-3)
	}
	clear(gradient)
}
