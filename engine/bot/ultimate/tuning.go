package ultimate

// How the search spends its effort, as tuned by self-play.
const (
	// Within shallow plies of the horizon, a move is taken at its estimate if that is
	// out of the window by a base, and so much more for each ply.
	shallow   = 7
	belowBase = 15
	belowPly  = 25
	aboveBase = 50
	abovePly  = 57

	// A move's first search loses depth, in 256ths of a ply: a base, more for its place and
	// the depth, and more for each point by which its estimate is below alpha.
	lessBase = 66
	lateCost = 184
	gapCost  = 135

	untabled  = 1 // the last plies are quicker searched than looked up
	drawReach = 8 // how many plies short of the end a drawn score is put to the proof

	// What a move gains in rank by winning a board, and loses by giving one away or a free move.
	takeRank = 6400
	giveRank = 1500
)
