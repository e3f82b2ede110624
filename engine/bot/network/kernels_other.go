//go:build !amd64 || purego

package network

const vectors = false

// These only let the branches that vectors rules out compile.
var (
	repoolAVX2    = repoolGo
	rateAVX2      = rateGo
	gatherAVX2    = gatherGo
	forwardAVX2   = forwardGo
	addScaledAVX2 = addScaledGo
	dotAVX2       = dotGo
	gateAVX2      = gateGo
)
