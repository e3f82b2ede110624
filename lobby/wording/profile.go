package wording

import (
	"fmt"
	"slices"

	"tictacssh/lobby/archive"
)

// Score writes results, such as "2 won, 1 drawn, 0 lost".
func Score(s archive.Score) string {
	return fmt.Sprintf("%d won, %d drawn, %d lost", s.Wins, s.Draws, s.Losses)
}

// Course says how a rating has moved. It needs at least one value.
func Course(course []int) string {
	return fmt.Sprintf("From %d to %d in the last %s; lowest %d, highest %d.",
		course[0], course[len(course)-1], Count(len(course)-1, "rated game"), slices.Min(course), slices.Max(course))
}

// Graph draws a rating's course on one line, a column for each value. It needs at least one.
func Graph(course []int, ascii bool) string {
	levels := []rune("▁▂▃▄▅▆▇█")
	if ascii {
		levels = []rune("_.-'^")
	}
	const leastSpan = 40 // so that a few points up or down do not look like a swing
	low := slices.Min(course)
	span := max(slices.Max(course)-low, leastSpan)
	graph := make([]rune, len(course))
	for i, value := range course {
		graph[i] = levels[(value-low)*len(levels)/(span+1)]
	}
	return string(graph)
}

// Block confirms that a player is blocked, or no longer is.
func Block(name string, blocked bool) string {
	if blocked {
		return name + " is blocked, and is not told."
	}
	return name + " is no longer blocked."
}

// Declined confirms that a player's challenge was turned down.
func Declined(from string) string { return "You have declined " + from + "'s challenge." }
