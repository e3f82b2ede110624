package line

// How the search spends its effort on a large board. Depths are in parts of onePly.
// Where two numbers share a prefix, the second is added to the first for each ply of depth that is left.
const (
	huntShare  = 0.05 // of the time, for a win by threats before all else
	foursNodes = 12   // positions for a win by fours at the horizon

	pressedFloor = 16 // how far past the horizon an open three is answered
	pressedCost  = 8  // the depth that its block uses up
	fourCost     = 16 // the depth that a four uses up, with its block

	// An estimate so far above beta, or below it, settles a position.
	aboveBase = 40
	abovePly  = 50
	belowBase = 200
	belowPly  = 120

	// With an estimate so far below alpha, only threats are tried.
	futileBase = 60
	futilePly  = 60

	// The depth that a pass uses up.
	passBase = 56
	passPly  = 4

	// How many moves are tried, in sixteenths, and how many while all of them lose.
	countBase = 48
	countPly  = 24
	lostBase  = 128
	lostPly   = 64

	// A move whose rank is further than this below the best is not tried.
	gapBase = 130
	gapPly  = 28

	// What a first search loses in depth for a move's place and gap, and gains on the principal line.
	lateCost        = 32
	gapCost         = 32
	principalCredit = 12

	unknownCost = 12 // the depth that a position loses if the table has no move for it

	killerRank  = 64 // what the ply's last refutation gains in rank
	historyRank = 64 // what a move gains at most by refuting often
)

// scaled returns a base plus so much for each ply of a depth.
func scaled(base, perPly, depth int) int { return base + perPly*depth/onePly }
