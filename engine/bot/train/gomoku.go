package main

import (
	"math"
	"math/rand/v2"
	"slices"

	"tictacssh/engine"
	"tictacssh/engine/bot/line"
	"tictacssh/engine/bot/network"
	"tictacssh/engine/bot/search"
)

const forgetting = 0.15 // the share of lessons taught without the recent moves, which the root of a search never has

var gomokuCourse = course{
	variant: engine.Gomoku.Variant(),
	layout:  line.Layout,
	rounds: []round{
		{games: 2000, nodes: 300, memory: 1, epochs: 4, rate: 0.01},
		{games: 3000, nodes: 500, memory: 1, epochs: 4, rate: 0.01},
		{games: 4000, nodes: 1000, memory: 1, epochs: 4, rate: 0.006},
		{games: 6000, nodes: 1500, memory: 2, epochs: 3, rate: 0.006},
		{games: 8000, nodes: 2000, memory: 2, epochs: 3, rate: 0.01},
	},
	searcher: func(w *network.Weights) searcher {
		net := line.NewNetwork(w)
		return func(p engine.Position, means search.Means) search.Verdict { return net.Search(p, means) }
	},
	opening: func(random *rand.Rand) []engine.Move {
		return line.Scatter(engine.Gomoku.Variant(), 2+random.IntN(7), random)
	},
	stray:   func(p engine.Position, random *rand.Rand) engine.Move { return line.Stray(p, random) },
	lessons: gomokuLessons,
	constrain: func(w *network.Weights) {
		for _, row := range w.Rows[:line.Blank.Row(0)] {
			for i := range row {
				row[i] = min(0, row[i])
			}
		}
		clear(w.Rows[line.Blank.Row(0)])
		clear(w.Rows[line.Blank.Row(1)])
	},
}

type gomokuLesson struct {
	line.Sample
	best engine.Move
	want target
}

func gomokuLessons(g game) (lessons []lesson) {
	p := engine.Gomoku.Variant().Start()
	var recent [line.Recent]engine.Move
	play := func(move engine.Move) { p, recent = search.After(p, move), [...]engine.Move{move, recent[0]} }
	for _, move := range g.Opening {
		play(move)
	}
	for i, want := range g.targets(0.8) {
		if sample, asked := line.NewSample(p, recent); asked {
			lessons = append(lessons, &gomokuLesson{sample, g.Plies[i].Best, want})
		}
		play(g.Plies[i].Played)
	}
	return lessons
}

const (
	channels = network.Channels
	views    = 2 * channels // a square's layer as the mover sees it, and then as the other does
)

// eachRow visits the rows of a square's kinds, each with the half of its layer that it is part of.
func eachRow(s *line.Square, layer []float32, visit func(row int, half []float32)) {
	for _, kinds := range s.Kinds {
		for side, kind := range kinds {
			if kind != line.Blank {
				visit(kind.Row(side), layer[:channels])
				visit(kind.Row(1-side), layer[channels:])
			}
		}
	}
}

var thresholds = slices.Repeat([]float32{line.Threshold}, views)

func (l *gomokuLesson) teach(p *pupil) {
	p.layers = slices.Grow(p.layers[:0], views*len(l.Squares))
	clear(p.inputs)
	for i := range l.Squares {
		p.layers = append(p.layers, thresholds...)
		layer := p.layers[views*i:]
		eachRow(&l.Squares[i], layer, func(row int, half []float32) { network.AddScaled(half, p.weights.Rows[row], 1) })
		network.Gate(layer, layer)
		network.AddScaled(p.inputs, layer, line.PoolScale)
	}
	p.backward(p.judgement(p.forward(), l.want))
	weights, _ := line.Appeal(p.weights, l.Mood)
	for i, off := range l.choose(p) {
		var blame [views]float32
		network.AddScaled(blame[:], p.blame, line.PoolScale)
		network.AddScaled(blame[:channels], weights, off)
		network.Gate(blame[:], p.layers[views*i:])
		eachRow(&l.Squares[i], blame[:], func(row int, half []float32) { network.AddScaled(p.gradient.Rows[row], half, 1) })
	}
}

// choose trains the weights of appeal on p.layers, and returns the gradient at each square's appeal.
func (l *gomokuLesson) choose(p *pupil) []float32 {
	offs := make([]float32, len(l.Squares))
	best := slices.IndexFunc(l.Squares, func(s line.Square) bool { return s.Move == l.best && s.Candidate })
	if best < 0 || l.want[network.Lead] < 0.01 { // in a lost position one move is as good as another
		return offs
	}
	weights, near := line.Appeal(p.weights, l.Mood)
	weightsOff, nearOff := line.Appeal(p.gradient, l.Mood)
	recent := line.Recent
	if p.random.Float64() < forgetting {
		recent = 0
	}
	for i, s := range l.Squares {
		if offs[i] = -math.MaxFloat32; s.Candidate {
			offs[i] = network.Dot(weights, p.layers[views*i:])
			for earlier, nearness := range s.Nearness[:recent] {
				offs[i] += near[earlier*line.Nearnesses+int(nearness)]
			}
		}
	}
	p.choice(offs, best)
	for i, s := range l.Squares {
		network.AddScaled(weightsOff, p.layers[views*i:], offs[i])
		for earlier, nearness := range s.Nearness[:recent] {
			nearOff[earlier*line.Nearnesses+int(nearness)] += offs[i]
		}
	}
	return offs
}
