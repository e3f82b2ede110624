package ultimate

import (
	"tictacssh/engine"
	"tictacssh/engine/bot/search"
)

const fullCredit = 1 << 14 // what a move nears if it always refutes

// history orders moves by how often they have refuted of late: by side, by what they take and give, and by move.
type history [2][2][2][engine.Boards << 4]int32

// stakes returns 1 or 0 for whether a move wins a board, and for whether it gives away one or a free move.
func (n *node) stakes(m Move) (takes, gives int32) {
	field := m & 15
	return int32(completers[n.marks[n.turn&1][m>>4]&all]>>field) & 1, int32((^n.open|n.threats[n.turn&1^1])>>field) & 1
}

func (h *history) rank(n *node, m Move) int32 {
	takes, gives := n.stakes(m)
	return h[n.turn&1][takes][gives][m] + takeRank*takes - giveRank*gives
}

// learn credits a refutation, at the cost of the moves that were tried before it.
func (h *history) learn(n *node, refutation Move, failures []search.Ranked) {
	h.nudge(n, refutation, fullCredit)
	for _, m := range failures {
		h.nudge(n, m.Move(), -fullCredit)
	}
}

func (h *history) nudge(n *node, m Move, towards int32) {
	takes, gives := n.stakes(m)
	credit := &h[n.turn&1][takes][gives][m]
	*credit += (towards - *credit) >> 2
}
