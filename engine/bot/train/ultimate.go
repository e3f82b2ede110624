package main

import (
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
		{games: 2000, nodes: 200, memory: 1, epochs: 5, rate: 0.03},
		{games: 4000, nodes: 400, memory: 1, epochs: 5, rate: 0.03},
		{games: 8000, nodes: 800, memory: 1, epochs: 5, rate: 0.02},
		{games: 16000, nodes: 1200, memory: 1, epochs: 5, rate: 0.02},
		{games: 16000, nodes: 1500, memory: 2, epochs: 4, rate: 0.02},
		{games: 16000, nodes: 1500, memory: 3, epochs: 8, rate: 0.015},
	},
	searcher: func(w *network.Weights) searcher { return ultimate.NewNetwork(w).Search },
	opening: func(random *rand.Rand) []engine.Move {
		return search.RandomMoves(engine.Ultimate.Variant().Start(), 2+random.IntN(7), random)
	},
	stray:   search.AnyMove,
	lessons: ultimateLessons,
}

const (
	comparing = 0.35 // the share of lessons that compare the moves too, which takes several times as long
	sharpness = 6    // by which the leads after the moves are multiplied, to make the logits of their choice
)

type ultimateLesson struct {
	board ultimate.Board
	best  ultimate.Move
	want  target
}

func ultimateLessons(g game) (lessons []lesson) {
	board := ultimate.NewBoard(engine.Ultimate.Variant().Start())
	for _, move := range g.Opening {
		board.Play(ultimate.MoveOf(move))
	}
	for i, want := range g.targets(0.85) {
		if judged(board) {
			lessons = append(lessons, &ultimateLesson{board, ultimate.MoveOf(g.Plies[i].Best), want})
		}
		board.Play(ultimate.MoveOf(g.Plies[i].Played))
	}
	return lessons
}

// judged reports whether a search would ask the network about a position.
func judged(b ultimate.Board) bool {
	_, wins := b.WinningMove()
	return !wins && b.Status() == engine.Ongoing
}

func (l *ultimateLesson) teach(p *pupil) {
	p.smalls, p.passes = p.smalls[:0], p.passes[:0]
	own := p.pass(l.board)
	own.backward(p, p.judgement(p.forward(), l.want))
	if l.want.open() && p.random.Float64() < comparing {
		l.compare(p)
	}
	for i := range p.smalls {
		s := &p.smalls[i]
		s.EachRow(func(row int, times float32) { network.AddScaled(p.gradient.Rows[row], s.blame[:], times) })
	}
}

// compare teaches that the best move leaves the opponent worse off than the others do.
// A search turns on such small differences, which the noise in a game's result drowns.
func (l *ultimateLesson) compare(p *pupil) {
	p.passes, p.logits = p.passes[:0], p.logits[:0]
	best := -1
	for _, move := range l.board.Moves(nil) {
		next := l.board
		if next.Play(move); !judged(next) {
			continue
		}
		if move == l.best {
			best = len(p.passes)
		}
		p.pass(next)
		p.logits = append(p.logits, -sharpness*p.forward()[network.Lead])
	}
	if best < 0 {
		return
	}
	p.choice(p.logits, best)
	for i := range p.passes {
		copy(p.inputs, p.passes[i].inputs[:])
		p.forward()
		p.passes[i].backward(p, target{network.Lead: -p.logits[i]})
	}
}
