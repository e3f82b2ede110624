package ultimate

import (
	"math/bits"
	"slices"

	"tictacssh/engine"
	"tictacssh/engine/bot/network"
)

// A small board's setting is three rows of the network, one from each of these groups.
const (
	// By its site, by how many fields send to it, and by whether the next move must be made there, or may.
	arrivalRows = len(homes) * 3 * mostEntries
	// For each side, by how many of its fields send to a haven, and by what winning it now would give away.
	exitRows = grades * grades * grades * grades
	// For each side, by its role in the lines of boards, and by whether winning another board would send to it.
	partRows = roles * roles * 2 * 2
	settings = arrivalRows + exitRows + partRows

	mostEntries = engine.Boards + 1
	grades      = 4
	roles       = 5
)

var (
	few       [sets]uint8                 // a set's size as a grade
	firstRows [engine.Boards]network.Cell // of the marks, and of each group
	roleTable [states]uint64              // by the state of a side's won and hopeless boards, each board's role, 7 bits apart
)

func init() {
	for set := range few {
		few[set] = uint8(min(grades-1, bits.OnesCount(uint(set))))
	}
	for board, site := range sites {
		firstRows[board] = network.Cell(marksRow(site, 0)) | network.Cell(site*3*mostEntries)<<16 | network.Cell(arrivalRows)<<32 | network.Cell(arrivalRows+exitRows)<<48
	}
	eachState(func(won, hopeless uint16) {
		for board := range engine.Boards {
			roleTable[state(won, hopeless)] |= roleOf(1<<board, won, hopeless) << (7 * board)
		}
	})
}

// roleOf grades a board by the lines through it, from none that a side can complete to one that lacks only this board.
func roleOf(board, won, hopeless uint16) uint64 {
	worth := 0
	for _, line := range lines {
		if line&board != 0 && line&hopeless == 0 {
			worth += [...]int{1, 3, 12}[bits.OnesCount16(line&won&^board)]
		}
	}
	role, _ := slices.BinarySearch([]int{0, 2, 4, 11}, worth)
	return uint64(role)
}
