package main

import (
	"tictacssh/engine"
)

// gomocup is the manager's side of Gomocup's protocol.
type gomocup struct{ *process }

func startGomocup(p *process, v engine.Variant) player {
	if v.Width == v.Height {
		p.send("START %d", v.Width)
	} else {
		p.send("RECTSTART %d,%d", v.Width, v.Height)
	}
	p.await("OK")
	// Some engines take a limit of 0 at its word, so the match gets a day.
	p.send("INFO rule 0\nINFO timeout_turn %d\nINFO timeout_match 86400000\nINFO time_left 86400000", p.think.Milliseconds())
	p.lap()
	return gomocup{p}
}

func (p gomocup) choose(g game) engine.Move {
	v := g.position.Variant()
	if len(g.moves) < g.opening+2 {
		p.send("BOARD")
		for i, move := range g.moves {
			column, row := v.Place(move)
			p.send("%d,%d,%d", column, row, 1+(len(g.moves)-i)%2)
		}
		p.send("DONE")
	} else {
		column, row := v.Place(g.moves[len(g.moves)-1])
		p.send("TURN %d,%d", column, row)
	}
	var column, row int
	p.await("%d,%d", &column, &row)
	p.times = append(p.times, p.lap())
	return v.Square(column, row)
}

// codinGame is the manager's side of CodinGame's protocol for Ultimate. That cannot
// set up a position, so each move of the opening is offered as the only legal one.
type codinGame struct{ *process }

func (p codinGame) choose(g game) engine.Move {
	if len(g.moves) < g.opening+2 {
		for ply := len(g.moves) % 2; ply < len(g.moves); ply += 2 {
			p.turn(g.moves[:ply], g.moves[ply:ply+1])
		}
		p.lap()
	}
	move := p.turn(g.moves, g.position.Legal())
	p.times = append(p.times, p.lap())
	return move
}

func (p codinGame) turn(played, offered []engine.Move) engine.Move {
	v := engine.Ultimate.Variant()
	column, row := -1, -1
	if len(played) > 0 {
		column, row = v.Place(played[len(played)-1])
	}
	p.send("%d %d\n%d", row, column, len(offered))
	for _, move := range offered {
		column, row := v.Place(move)
		p.send("%d %d", row, column)
	}
	p.await("%d %d", &row, &column)
	return v.Square(column, row)
}
