package puzzle

import (
	"math/bits"
	"sync"

	"tictacssh/engine"
)

const (
	allFields = 1<<engine.Boards - 1
	never     = 30 // more moves than any puzzle has
)

var threes = [8][3]int{{0, 1, 2}, {3, 4, 5}, {6, 7, 8}, {0, 3, 6}, {1, 4, 7}, {2, 5, 8}, {0, 4, 8}, {2, 4, 6}}

// lacking gives, by a side's fields and the other's, the marks that it lacks for a line on a small board.
var lacking = sync.OnceValue(func() *[allFields + 1][allFields + 1]uint8 {
	var table [allFields + 1][allFields + 1]uint8
	for own := range table {
		for other := range table {
			table[own][other] = never
			for _, three := range threes {
				if line := 1<<three[0] | 1<<three[1] | 1<<three[2]; line&other == 0 {
					table[own][other] = min(table[own][other], uint8(bits.OnesCount(uint(line&^own))))
				}
			}
		}
	}
	return &table
})

// ultimate is a board of Ultimate. It leaves out no move, but knows how many marks a win still takes.
type ultimate struct {
	lacking  *[allFields + 1][allFields + 1]uint8
	attacker engine.Side
	ultimateState
	path []ultimateState
}

type ultimateState struct {
	fields [2][engine.Boards]uint16
	lacks  [2][engine.Boards]uint8
	closed uint16 // a set of boards, as is the next
	sentTo uint16
	turn   engine.Side
	hash   uint64
}

func newUltimate(p *engine.UltimatePosition) *ultimate {
	u := &ultimate{lacking: lacking(), attacker: p.Turn()}
	u.turn = p.Turn()
	for board := range engine.Boards {
		for field := range engine.Boards {
			if side, marked := p.At(engine.UltimateSquare(board, field)).Owner(); marked {
				u.fields[side][board] |= 1 << field
			}
		}
		u.judge(board)
		if p.Playable(board) {
			u.sentTo |= 1 << board
		}
	}
	return u
}

func (u *ultimate) judge(board int) {
	first, second := u.fields[0][board], u.fields[1][board]
	lacksFirst, lacksSecond := u.lacking[first][second], u.lacking[second][first]
	switch {
	case lacksFirst == 0:
		lacksSecond = never
	case lacksSecond == 0:
		lacksFirst = never
	}
	if lacksFirst == 0 || lacksSecond == 0 || first|second == allFields {
		u.closed |= 1 << board
	}
	u.lacks[0][board], u.lacks[1][board] = lacksFirst, lacksSecond
}

func (u *ultimate) play(m engine.Move) {
	u.path = append(u.path, u.ultimateState)
	board, field := engine.UltimatePlace(m)
	u.fields[u.turn][board] |= 1 << field
	u.hash ^= mix(2*uint64(m) + uint64(u.turn))
	u.judge(board)
	if u.sentTo = 1 << field &^ u.closed; u.sentTo == 0 {
		u.sentTo = allFields &^ u.closed
	}
	u.turn = u.turn.Other()
}

func (u *ultimate) undo() {
	last := len(u.path) - 1
	u.ultimateState, u.path = u.path[last], u.path[:last]
}

func (u *ultimate) key() uint64 { return u.hash ^ mix(uint64(u.sentTo)<<16) }

// needs returns the marks that a side lacks for a line of boards, given what it lacks on each.
func needs(l *[engine.Boards]uint8) int {
	return int(min(l[0]+l[1]+l[2], l[3]+l[4]+l[5], l[6]+l[7]+l[8], l[0]+l[3]+l[6],
		l[1]+l[4]+l[7], l[2]+l[5]+l[8], l[0]+l[4]+l[8], l[2]+l[4]+l[6]))
}

func (u *ultimate) result() (over, won bool) {
	moved := u.turn.Other()
	line := needs(&u.lacks[moved]) == 0
	return line || u.closed == allFields, line && moved == u.attacker
}

func (u *ultimate) fewest() int { return needs(&u.lacks[u.attacker]) }

func (u *ultimate) attacks(moves []engine.Move, _ int) []engine.Move { return u.defences(moves) }

// defences puts first the moves that gain most on the opponent, and last those that give a free move.
func (u *ultimate) defences(moves []engine.Move) []engine.Move {
	base, own, other := len(moves), u.turn, u.turn.Other()
	var scores [256]int16
	for boards := u.sentTo; boards != 0; boards &= boards - 1 {
		board, lacks := bits.TrailingZeros16(boards), u.lacks
		for free := allFields &^ (u.fields[0][board] | u.fields[1][board]); free != 0; free &= free - 1 {
			field := bits.TrailingZeros16(free)
			move := engine.UltimateSquare(board, field)
			mine := u.fields[own][board] | 1<<field
			lacks[own][board], lacks[other][board] = u.lacking[mine][u.fields[other][board]], u.lacking[u.fields[other][board]][mine]
			if lacks[own][board] == 0 {
				lacks[other][board] = never
			}
			score := 2*min(needs(&lacks[other]), 10) - min(needs(&lacks[own]), 10) + int(min(lacks[other][field], 3))
			if needs(&lacks[own]) == 0 {
				score = 1000
			} else if u.closed>>field&1 != 0 || lacks[own][field] == 0 {
				score -= 5
			}
			moves, scores[move] = append(moves, move), int16(score)
		}
	}
	byScore(moves[base:], &scores)
	return moves
}
