package ultimate

import (
	"math/bits"
	"math/rand/v2"

	"tictacssh/engine"
	"tictacssh/engine/bot/search"
)

const (
	maxMoves = engine.Boards * engine.Boards
	lead     = 300 // the estimate from which a side usually wins

	glancePlayouts = 12 // for each move
)

// Glance rates each move by a few random games.
func Glance(p engine.Position, random *rand.Rand) []search.Hunch {
	var hunches []search.Hunch
	board, source := NewBoard(p), rand.NewPCG(random.Uint64(), random.Uint64())
	for _, move := range board.Moves(nil) {
		next := board
		next.Play(move)
		hunch := search.Hunch{Move: Square(move), Wins: next.Status() == p.Turn().Win()}
		_, hunch.Loses = next.winningMove()
		for range glancePlayouts {
			hunch.Appeal += float64(1 + search.Merit(next.Playout(source), p.Turn()))
		}
		hunches = append(hunches, hunch)
	}
	return hunches
}

// tree is one alpha-beta search.
type tree struct {
	search.Meter
	table   search.Table
	odds    *odds
	history [2][engine.Boards << 4]int32 // how much each move has refuted
	moves   [maxMoves + 1][maxMoves]Move // by ply
}

// Search deepens an alpha-beta search until time is up or it has proved the result.
func Search(p engine.Position, means search.Means) search.Verdict {
	board := NewBoard(p)
	if move, wins := board.winningMove(); wins {
		return search.Verdict{Move: Square(move), Expect: p.Turn().Win(), Proved: true}
	}
	t := &tree{Meter: search.Meter{Clock: means.Clock, Stride: 1000}, table: means.Table, odds: smallOdds()}
	root := search.Root{Meter: &t.Meter, Moves: board.Moves(nil), Value: func(move, depth, alpha, beta int) int {
		return t.after(&board, move, depth, alpha, beta, 0)
	}}
	search.Shuffle(root.Moves, means.Random)
	proved := false
	for depth := 1; !proved && !t.Stopped(); depth++ {
		root.Deepen(depth)
		proved = !t.Stopped() && (root.Decided() || depth >= board.movesLeft())
	}
	return search.Verdict{Move: Square(root.Moves[0]), Expect: root.Expect(p.Turn(), lead), Proved: proved}
}

// after scores a move that does not win at once, for its player.
func (t *tree) after(b *Board, move Move, depth, alpha, beta, ply int) int {
	next := *b
	next.Play(move)
	if t.Count() || next.playable == 0 {
		return 0
	}
	if _, loses := next.winningMove(); loses {
		return ply + 2 - search.Win
	}
	if depth <= 1 {
		return -t.odds.estimate(&next)
	}
	return -t.value(&next, depth-1, -beta, -alpha, ply+1)
}

// value scores a position for the side to move, who cannot win at once.
func (t *tree) value(b *Board, depth, alpha, beta, ply int) int {
	key, first := b.key(), -1
	if entry, found := t.table.Find(key); found {
		if score, settled := entry.Settles(alpha, beta, depth, ply); settled {
			return score
		}
		first = int(entry.Move)
	}
	moves := b.Moves(t.moves[ply][:0])
	var ranks [maxMoves]int32
	for i, move := range moves {
		ranks[i] = t.rank(b, move, first)
	}
	best, bestMove, exhaustive := -search.Win, 0, depth >= b.movesLeft()
	for i := 0; i < len(moves) && best < beta; i++ {
		move, floor := search.Pick(moves[i:], ranks[i:]), max(alpha, best)
		score := floor + 1
		// Late moves get a shallower look first.
		if i >= 2 && depth >= 3 && !exhaustive && best > -search.Decided {
			score = t.after(b, move, depth-1-min(1, i*depth/24), floor, floor+1, ply)
		}
		if score > floor && i > 0 && floor+1 < beta {
			score = t.after(b, move, depth, floor, floor+1, ply)
		}
		if score > floor {
			score = t.after(b, move, depth, floor, beta, ply)
		}
		if score > best {
			best, bestMove = score, move
		}
	}
	if t.Stopped() {
		return 0
	}
	if best >= beta {
		t.history[b.turn][bestMove] = min(t.history[b.turn][bestMove]+int32(depth*depth), 1<<24)
	}
	t.table.Store(key, bestMove, best, alpha, beta, depth, ply)
	return best
}

// rank orders moves: the table's, those that win a board, and last those that give a board or a free move away.
func (t *tree) rank(b *Board, move, first Move) int32 {
	board, field, rank := move>>4, move&15, t.history[b.turn][move]
	if move == first {
		return 1 << 30
	}
	if completers[b.marks[b.turn][board]]>>field&1 != 0 {
		rank += 1 << 26
	}
	if b.free[field] == 0 || b.free[field]&completers[b.marks[b.turn^1][field]] != 0 {
		rank -= 1 << 26
	}
	return rank
}

func (b *Board) movesLeft() (count int) {
	for _, free := range &b.free {
		count += bits.OnesCount16(free)
	}
	return count
}

// key leaves out how closed boards were filled, which no longer matters.
func (b *Board) key() uint64 {
	key := uint64(b.turn)<<27 | uint64(b.playable)<<18 | uint64(b.won[0])<<9 | uint64(b.won[1])
	for row := 0; row < engine.Boards; row += 3 {
		var packed uint64
		for board := row; board < row+3; board++ {
			packed = packed<<18 | uint64(b.free[board])<<9 | uint64(b.marks[0][board]&-(b.open>>board&1))
		}
		key = search.Mix(key) ^ packed
	}
	return search.Mix(key)
}
