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
		{games: 2000, nodes: 200, memory: 1, epochs: 5, rate: 0.03},
		{games: 4000, nodes: 500, memory: 1, epochs: 5, rate: 0.03},
		{games: 10000, nodes: 1000, memory: 1, epochs: 4, rate: 0.02},
		{games: 10000, nodes: 1500, memory: 2, epochs: 10, rate: 0.02},
		{games: 10000, nodes: 1500, memory: 3, epochs: 8, rate: 0.015},
	},
	searcher: func(w *network.Weights) searcher { return ultimate.NewNetwork(w).Search },
	opening: func(random *rand.Rand) []engine.Move {
		return search.RandomMoves(engine.Ultimate.Variant().Start(), 2+random.IntN(7), random)
	},
	stray:   search.AnyMove,
	lessons: ultimateLessons,
}

const (
	comparing = 0.25 // the share of lessons that compare the moves too, which takes several times as long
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
	for i, want := range g.targets(0.95) {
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
	var position ultimatePass
	position.forward(p, l.board)
	position.backward(p, p.judgement(p.forward(), l.want))
	if l.want.open() && p.random.Float64() < comparing {
		l.compare(p)
	}
}

// compare teaches that the best move leaves the opponent worse off than the others do.
// A search turns on such small differences, which the noise in a game's result drowns.
func (l *ultimateLesson) compare(p *pupil) {
	var boards []ultimate.Board
	var position ultimatePass
	logits, best := p.logits[:0], -1
	for _, move := range l.board.Moves(nil) {
		next := l.board
		if next.Play(move); !judged(next) {
			continue
		}
		if move == l.best {
			best = len(boards)
		}
		position.forward(p, next)
		boards, logits = append(boards, next), append(logits, -sharpness*p.forward()[network.Lead])
	}
	if p.logits = logits; best < 0 {
		return
	}
	p.choice(logits, best)
	for i, next := range boards {
		position.forward(p, next)
		p.forward()
		position.backward(p, target{network.Lead: -logits[i]})
	}
}

// ultimatePass is the first layer of Ultimate's network, for one position.
type ultimatePass struct {
	ultimate.Sample
	weighed [engine.Boards][2]float32
	boards  [engine.Boards]*[2]float32
}

// forward sets p.inputs.
func (u *ultimatePass) forward(p *pupil, b ultimate.Board) {
	u.Sample = b.Sample()
	for board := range u.boards {
		for whose, traits := range u.Boards[board] {
			u.weighed[board][whose] = traits.Weigh(p.weights.Rows[ultimate.Row(board, whose, board == u.Forced)])
		}
		u.boards[board] = &u.weighed[board]
	}
	for i, count := range u.Counts {
		p.inputs[i] = float32(count) / network.One
	}
	for whose := range 2 {
		p.inputs[whose] = ultimate.Prospects(ultimate.Lines(&u.boards, whose))
	}
}

func (u *ultimatePass) backward(p *pupil, off target) {
	p.backward(off)
	for whose := range 2 {
		total := ultimate.Lines(&u.boards, whose)
		blame := p.blame[whose] / (2 * math.Ln2 * (ultimate.Faint + total))
		for board, weights := range u.boards {
			// The total is linear in each board's weight, so what it loses without the board is slope times weight.
			weight := weights[whose]
			weights[whose] = 0
			share := total - ultimate.Lines(&u.boards, whose)
			weights[whose] = weight
			network.AddScaled(p.gradient.Rows[ultimate.Row(board, whose, board == u.Forced)], u.Boards[board][whose][:], blame*share*(1-weight))
		}
	}
}
