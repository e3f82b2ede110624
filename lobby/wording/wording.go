// Package wording says every event, ending and position in words, once for all interfaces.
//
// Scripts watch line mode for "NAME wins", "Draw" and "Your turn", so no other sentence may hold those words.
package wording

import (
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/charmbracelet/x/ansi"
)

// Count writes a number of things, such as "1 game" or "2 games".
func Count(n int, thing string) string {
	if n != 1 {
		thing += "s"
	}
	return strconv.Itoa(n) + " " + thing
}

func seconds(left time.Duration) int { return int((left + time.Second - 1) / time.Second) }

// ClockFace writes the time left as minutes and seconds, or if it is long in larger units. It shows 0:00 only when none is.
func ClockFace(left time.Duration) string {
	if minutes := (seconds(left) + 59) / 60; left > 24*time.Hour {
		return fmt.Sprintf("%dd %dh", minutes/60/24, minutes/60%24)
	} else if left > 5*time.Hour {
		return fmt.Sprintf("%dh %dm", minutes/60, minutes%60)
	}
	return fmt.Sprintf("%d:%02d", seconds(left)/60, seconds(left)%60)
}

// Duration is ClockFace for a screen reader, which speaks "1:00" as one o'clock.
func Duration(left time.Duration) string {
	switch seconds := seconds(left); {
	case seconds < 60:
		return Count(seconds, "second")
	case left > 5*time.Hour:
		hours := int(left.Round(time.Hour).Hours())
		return strings.TrimPrefix(strings.TrimSuffix(Count(hours/24, "day")+" "+Count(hours%24, "hour"), " 0 hours"), "0 days ")
	case seconds%60 == 0:
		return Count(seconds/60, "minute")
	default:
		return Count(seconds/60, "minute") + " " + Count(seconds%60, "second")
	}
}

// Rating writes a rating, with "?" if it is provisional.
func Rating(rating int, provisional bool) string {
	return strconv.Itoa(rating) + map[bool]string{true: "?"}[provisional]
}

// Rated is Rating for a screen reader, which speaks "1500?" as a question.
func Rated(rating int, provisional bool) string {
	return map[bool]string{true: "provisionally "}[provisional] + "rated " + strconv.Itoa(rating)
}

// Table aligns rows in columns by their width on a screen, which text/tabwriter does not know.
func Table(rows [][]string) string {
	var widths []int
	for _, row := range rows {
		for i, cell := range row {
			if i == len(widths) {
				widths = append(widths, 0)
			}
			widths[i] = max(widths[i], ansi.StringWidth(cell))
		}
	}
	lines := make([]string, len(rows))
	for y, row := range rows {
		for i, cell := range row {
			lines[y] += cell + strings.Repeat(" ", widths[i]-ansi.StringWidth(cell)+2)
		}
		lines[y] = strings.TrimRight(lines[y], " ")
	}
	return strings.Join(lines, "\n")
}
