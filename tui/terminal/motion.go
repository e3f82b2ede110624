package terminal

import "strconv"

// position is a cell of the window, counted from zero.
type position struct{ x, y int }

// nowhere is the position of a cursor that only an absolute motion can find.
var nowhere = position{-1, -1}

// appendMotion appends the shortest of three VT100 ways to move the cursor. None
// has a bare line feed, which some clients turn into a new line.
func appendMotion(buf []byte, from, to position) []byte {
	if from == to {
		return buf
	}
	var space [3][16]byte
	best := appendCount(append(space[0][:0], "\x1b["...), to.y+1)
	if to.x > 0 {
		best = appendCount(append(best, ';'), to.x+1)
	}
	best = append(best, 'H')
	if from == nowhere {
		return append(buf, best...)
	}
	if steps := appendSteps(appendSteps(space[1][:0], to.y-from.y, 'A', 'B'), to.x-from.x, 'D', 'C'); len(steps) < len(best) {
		best = steps
	}
	if to.y == from.y+1 {
		if newline := appendSteps(append(space[2][:0], "\r\n"...), to.x, 'D', 'C'); len(newline) < len(best) {
			best = newline
		}
	}
	return append(buf, best...)
}

func appendSteps(buf []byte, n int, back, forth byte) []byte {
	if n == 0 {
		return buf
	}
	if n < 0 {
		n, forth = -n, back
	}
	return append(appendCount(append(buf, "\x1b["...), n), forth)
}

// appendCount leaves out 1, which is the default.
func appendCount(buf []byte, n int) []byte {
	if n == 1 {
		return buf
	}
	return strconv.AppendInt(buf, int64(n), 10)
}
