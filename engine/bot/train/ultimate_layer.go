package main

import (
	"slices"

	"tictacssh/engine"
	"tictacssh/engine/bot/network"
	"tictacssh/engine/bot/ultimate"
)

type layer = [channels]float32

// small is the row of a small board's marks. The positions of one lesson have most of those in common.
type small struct {
	ultimate.Small
	row, blame layer
}

// small returns the place of some marks in p.smalls.
func (p *pupil) small(marks ultimate.Small) int {
	for i := range p.smalls {
		if p.smalls[i].Small == marks {
			return i
		}
	}
	p.smalls = append(p.smalls, small{Small: marks})
	row := p.smalls[len(p.smalls)-1].row[:]
	marks.EachRow(func(part int, times float32) { network.AddScaled(row, p.weights.Rows[part], times) })
	return len(p.smalls) - 1
}

// ultimatePass is the first layer of Ultimate's network, for one position.
type ultimatePass struct {
	cells  [engine.Boards]network.Cell
	smalls [engine.Boards]int
	boards [engine.Boards]layer
	lines  [len(network.Lines)]layer
	inputs [ultimate.Inputs]float32
}

// pass adds a position to p.passes, and sets p.inputs.
func (p *pupil) pass(b ultimate.Board) *ultimatePass {
	sample := b.Sample()
	p.passes = slices.Grow(p.passes, 1)[:len(p.passes)+1]
	u := &p.passes[len(p.passes)-1]
	*u = ultimatePass{cells: sample.Cells}
	for i, count := range sample.Counts {
		u.inputs[i] = float32(count) / network.One
	}
	for board, cell := range u.cells {
		u.smalls[board] = p.small(sample.Smalls[board])
		u.boards[board] = p.smalls[u.smalls[board]].row
		for setting := 1; setting < 4; setting++ {
			network.AddScaled(u.boards[board][:], p.weights.Rows[cell.Row(setting)], 1)
		}
	}
	for i, line := range network.Lines {
		for _, board := range line {
			network.AddScaled(u.lines[i][:], u.boards[board][:], 1)
		}
	}
	for pool, layers := range [][]layer{u.boards[:], u.lines[:]} {
		for i := range layers {
			network.Gate(layers[i][:], layers[i][:])
			network.AddScaled(u.inputs[ultimate.Counts+pool*channels:][:channels], layers[i][:], ultimate.RowScale)
		}
	}
	copy(p.inputs, u.inputs[:])
	return u
}

// backward carries the gradient at the last outputs back to the rows of the settings, and to p.smalls.
func (u *ultimatePass) backward(p *pupil, off target) {
	p.backward(off)
	var blames [engine.Boards]layer
	for board := range blames {
		blames[board] = layer(p.blame[ultimate.Counts:])
		network.Gate(blames[board][:], u.boards[board][:])
	}
	for i, line := range network.Lines {
		blame := layer(p.blame[ultimate.Counts+channels:])
		network.Gate(blame[:], u.lines[i][:])
		for _, board := range line {
			network.AddScaled(blames[board][:], blame[:], 1)
		}
	}
	for board, cell := range u.cells {
		network.AddScaled(p.smalls[u.smalls[board]].blame[:], blames[board][:], ultimate.RowScale)
		for setting := 1; setting < 4; setting++ {
			network.AddScaled(p.gradient.Rows[cell.Row(setting)], blames[board][:], ultimate.RowScale)
		}
	}
}
