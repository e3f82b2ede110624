package network

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

func randomWeights(l Layout, random *rand.Rand) *Weights {
	w := l.New()
	for i := range w.All {
		w.All[i] = float32(random.NormFloat64() * 0.3)
	}
	return w
}

func fill(values []int16, most int, random *rand.Rand) {
	for i := range values {
		values[i] = int16(random.IntN(2*most+1) - most)
	}
}

func TestWeightsSurviveStorage(t *testing.T) {
	l := Layout{Rows: 3, Width: 8, Inputs: 8, Hidden: 16, Extra: 5}
	w := randomWeights(l, rand.New(rand.NewPCG(1, 1)))
	if got, err := l.Decode(w.Encode()); err != nil || !slices.Equal(got.All, w.All) || got.Extra[4] != w.All[len(w.All)-1] {
		t.Errorf("decoded other weights (%v)", err)
	}
	if _, err := l.Decode(w.Encode()[4:]); err == nil {
		t.Error("took too few weights")
	}
}

func TestHeadAgreesWithFloatsAndWithPlainGo(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for inputs := 8; inputs <= maxInputs; inputs += 8 {
		w, sums := randomWeights(Layout{Inputs: inputs, Hidden: 32}, random), make([]int16, inputs)
		fill(sums, 4*One, random)
		want := [Outputs]float32(w.OutputBias)
		for unit, weights := range w.Hidden {
			value := w.HiddenBias[unit]
			for i, weight := range weights {
				value += weight * float32(max(0, sums[i])) / One / 2
			}
			for output := range want {
				want[output] += w.Output[output][unit] * max(0, value)
			}
		}
		head := NewHead(w, 0.5)
		if lead, draw := head.Judge(sums); math.Abs(float64(lead-want[Lead]))+math.Abs(float64(draw-want[Draw])) > 0.05 {
			t.Errorf("%d inputs: %v and %v, want %v", inputs, lead, draw, want)
		}
		got, plain := [Outputs]int32{1, 2}, [Outputs]int32{1, 2}
		forward(&got, sums, &head.blocks[0])
		if forwardGo(&plain, sums, &head.blocks[0]); got != plain {
			t.Errorf("%d inputs: %v, but %v in plain Go", inputs, got, plain)
		}
	}
}

func TestPoolsAndRatingsAgreeWithPlainGo(t *testing.T) {
	random, rows := rand.New(rand.NewPCG(1, 3)), make([]Views, 300)
	for i := range rows {
		fill(rows[i][0][:], 2*One, random)
		fill(rows[i][1][:], 2*One, random)
	}
	row := func() Cell { return Cell(random.IntN(len(rows))) }
	var cells []Cell
	var changes []Change
	for count := range 20 {
		var got, plain Views
		Repool(&got, &rows[0], rows, changes)
		if repoolGo(&plain, &rows[0], rows, changes); got != plain {
			t.Fatalf("%d changes: pool %v, but %v in plain Go", count, got, plain)
		}
		ratings, plainRatings := make([]int32, count), make([]int32, count)
		Rate(ratings, cells, rows, count%2, &rows[1][0])
		if rateGo(plainRatings, cells, rows, count%2, &rows[1][0]); !slices.Equal(ratings, plainRatings) {
			t.Fatalf("ratings %v, but %v in plain Go", ratings, plainRatings)
		}
		cell := row() | row()<<16 | row()<<32 | row()<<48
		cells, changes = append(cells, cell), append(changes, Change{Cell: cell, From: cell.Row(count % 4), To: uint16(row())})
	}
}

func TestGatheringAgreesWithPlainGo(t *testing.T) {
	random, rows := rand.New(rand.NewPCG(1, 5)), make([][Channels]int16, 300)
	for i := range rows {
		fill(rows[i][:], One, random)
	}
	for range 20 {
		var cells [9]Cell
		for i := range 4 * len(cells) {
			cells[i/4] = cells[i/4]<<16 | Cell(random.IntN(len(rows)))
		}
		got, plain := [2 * Channels]int16{1}, [2 * Channels]int16{2}
		Gather(&got, &cells, rows)
		if gatherGo(&plain, &cells, rows); got != plain {
			t.Fatalf("pools %v, but %v in plain Go", got, plain)
		}
	}
}

func TestFloatsAgreeWithPlainGo(t *testing.T) {
	rows := randomWeights(Layout{Rows: 2, Width: 24}, rand.New(rand.NewPCG(1, 4))).Rows
	got, plain, other := rows[0], slices.Clone(rows[0]), rows[1]
	if Dot(got, other) != dotGo(got, other) {
		t.Errorf("product %v, but %v in plain Go", Dot(got, other), dotGo(got, other))
	}
	AddScaled(got, other, 0.3)
	addScaledGo(plain, other, 0.3)
	Gate(got, other)
	if gateGo(plain, other); !slices.Equal(got, plain) {
		t.Errorf("%v, but %v in plain Go", got, plain)
	}
}
