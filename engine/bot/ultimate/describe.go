package ultimate

import (
	"tictacssh/engine"
	"tictacssh/engine/bot/network"
)

// describe sets the head's counts, in parts of network.One, and the rows of each board's layer.
// A field sends the opponent to the board of the same number, so sets of the two can be compared.
func (n *node) describe(inputs *[Counts]int16, cells *[engine.Boards]network.Cell) {
	us, them := n.turn&1, n.turn&1^1
	free, choices, takers := uint16(1), n.open, n.threats[us] // boards for a free move, and otherwise fields
	if board, forced := n.forced(); forced {
		free, choices = 0, n.free[board]
		takers = choices & completers[n.marks[us][board]&all]
	}
	ours, fatal := n.deciders(us), n.deciders(them)
	// A side's haven is a board to which it can send the other without giving away a board or a free move.
	ourHavens, theirHavens := n.open&^n.threats[them], n.open&^n.threats[us]
	ourExits, theirExits := n.vacant.leadingTo(ourHavens), n.vacant.leadingTo(theirHavens)
	// A threat is live if carrying it out does not hand over the game or a free move.
	ourLive, theirLive := n.winners[us].leadingTo(n.open&^fatal), n.winners[them].leadingTo(n.open&^ours)
	safe, bearable := choices&ourHavens, choices&n.open&^fatal

	ourSafe, theirSafe := n.winners[us].leadingTo(ourHavens), n.winners[them].leadingTo(theirHavens)
	flag := func(set uint16) int16 { return int16(some(set)) * network.One }
	size := func(set uint16) int16 { return sizes[set&all] * (network.One / 4) }
	entries := func(boards uint16) int16 { return n.entriesTo(boards) * (network.One / 8) }
	*inputs = [Counts]int16{
		flag(lined[n.hopes[us]&all]), flag(lined[n.hopes[them]&all]),
		// The next move.
		flag(free), flag(safe), flag(takers), flag(takers & safe), flag(fatal) &^ flag(bearable), flag(ours), flag(fatal),
		size(choices), size(safe), size(bearable),
		// The boards.
		size(n.open), size(n.threats[us]), size(n.threats[them]), size(n.won[us]), size(n.won[them]),
		// Where the free fields send, which decides who runs out of safe moves.
		entries(ours), entries(fatal), entries(n.threats[us]), entries(n.threats[them]), entries(all &^ n.open),
		int16(n.left) * (network.One / 32),
		// Which threats can be carried out.
		flag(takers & n.open &^ fatal), size(ourSafe), size(theirSafe),
		size(ourLive), size(theirLive),
		// Where a side would be left without a safe move.
		size(n.open &^ ourExits), size(n.open &^ theirExits), flag(safe &^ theirExits), flag(bearable &^ theirLive),
	}

	// The numbers of the settings are worked out for all boards at once, 7 bits for each.
	spread := func(boards uint16) uint64 { return spreads[boards&all] }
	arrivals := n.entries + mostEntries*spread(n.playable)<<free
	takes := grades*(spread(n.threats[us])+spread(ourLive)+spread(ourLive&ourSafe)) + spread(n.threats[them]) + spread(theirLive) + spread(theirLive&theirSafe)
	parts := 4*(roles*roleTable[state(n.won[us], ^n.hopes[us])]+roleTable[state(n.won[them], ^n.hopes[them])]) +
		2*spread(n.winners[us].targets()) + spread(n.winners[them].targets())
	for board := range cells {
		exits := grades * grades * (grades*few[n.free[board]&ourHavens&all] + few[n.free[board]&theirHavens&all])
		cells[board] = firstRows[board] + network.Cell(uint64(n.states[us][board])|arrivals&127<<16|(takes&127+uint64(exits))<<32|parts&127<<48)
		arrivals, takes, parts = arrivals>>7, takes>>7, parts>>7
	}
}
