//go:build !purego

package network

import "golang.org/x/sys/cpu"

var vectors = cpu.X86.HasAVX2

//go:noescape
func repoolAVX2(to, from *Views, rows []Views, changes []Change)

//go:noescape
func rateAVX2(ratings []int32, cells []Cell, rows []Views, side int, weights *[Channels]int16)

//go:noescape
func gatherAVX2(pools *[2 * Channels]int16, cells *[9]Cell, rows [][Channels]int16)

//go:noescape
func forwardAVX2(totals *[Outputs]int32, sums []int16, b *block)

//go:noescape
func addScaledAVX2(to, from []float32, scale float32)

//go:noescape
func dotAVX2(a, b []float32) float32

//go:noescape
func gateAVX2(values, by []float32)
