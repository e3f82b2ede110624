package main

import (
	"math"
	"math/rand/v2"

	"tictacssh/engine"
	"tictacssh/engine/bot/network"
	"tictacssh/engine/bot/search"
	"tictacssh/engine/bot/ultimate"
)

var ultimateCourse = course{
	variant: engine.Ultimate.Variant(),
	layout:  ultimate.Layout,
	rounds: []round{
		{games: 2000, nodes: 200, memory: 1, epochs: 10, rate: 0.03},
		{games: 3000, nodes: 500, memory: 1, epochs: 10, rate: 0.03},
		{games: 10000, nodes: 2000, memory: 1, epochs: 10, rate: 0.02},
	},
	searcher: func(w *network.Weights) searcher { return ultimate.NewNetwork(w).Search },
	opening: func(random *rand.Rand) []engine.Move {
		return search.RandomMoves(engine.Ultimate.Variant().Start(), 2+random.IntN(7), random)
	},
	stray:   search.AnyMove,
	lessons: ultimateLessons,
}

type ultimateLesson struct {
	board ultimate.Board
	want  target
}

func ultimateLessons(g game) (lessons []lesson) {
	board := ultimate.NewBoard(engine.Ultimate.Variant().Start())
	for _, move := range g.Opening {
		board.Play(ultimate.MoveOf(move))
	}
	for i, want := range g.targets() {
		if _, wins := board.WinningMove(); !wins { // the search never asks about such a position
			lessons = append(lessons, &ultimateLesson{board, want})
		}
		board.Play(ultimate.MoveOf(g.Plies[i].Played))
	}
	return lessons
}

func (l *ultimateLesson) teach(p *pupil) {
	s := l.board.Sample()
	var weighed [engine.Boards][2]float32
	var boards [engine.Boards]*[2]float32
	for board := range boards {
		for whose, traits := range s.Boards[board] {
			weighed[board][whose] = traits.Weigh(p.weights.Rows[ultimate.Row(whose, board == s.Forced)])
		}
		boards[board] = &weighed[board]
	}
	for i, count := range s.Counts {
		p.inputs[i] = float32(count) / network.One
	}
	lines := [2]float32{ultimate.Lines(&boards, 0), ultimate.Lines(&boards, 1)}
	p.inputs[0], p.inputs[1] = ultimate.Prospects(lines[0]), ultimate.Prospects(lines[1])
	p.judge(l.want)
	for whose, total := range lines {
		blame := p.blame[whose] / (2 * math.Ln2 * (ultimate.Faint + total))
		for board, weights := range boards {
			// The total is linear in each board's weight, so what it loses without the board is slope times weight.
			weight := weights[whose]
			weights[whose] = 0
			share := total - ultimate.Lines(&boards, whose)
			weights[whose] = weight
			network.AddScaled(p.gradient.Rows[ultimate.Row(whose, board == s.Forced)], s.Boards[board][whose][:], blame*share*(1-weight))
		}
	}
}
