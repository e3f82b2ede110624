package match

import (
	"math"
	"regexp"
	"strconv"
	"strings"
	"time"

	"tictacssh/engine"
)

// The range of a clock.
const (
	minInitial   = time.Second
	maxInitial   = 180 * time.Minute
	maxIncrement = 180 * time.Second
)

// Clock is a time control. The zero value is none.
type Clock struct {
	Initial, Increment time.Duration
}

var clockForm = regexp.MustCompile(`^(\d{1,4}|\d{0,4}[.,]\d{1,9})(?:\s*[+|]\s*(\d{1,4}))?$`)

// ParseClock reads minutes plus seconds a move, such as "3+2", "0.5+0" or "5", or "none".
func ParseClock(text string) (Clock, error) {
	typed := strings.ToLower(strings.TrimSpace(text))
	if typed == "none" {
		return Clock{}, nil
	}
	parts := clockForm.FindStringSubmatch(typed)
	if parts == nil {
		return Clock{}, engine.BadOption.Refuse("%.20q is not a clock. Write minutes + seconds a move, as in 3+2, or none.", text)
	}
	// The pattern has vouched for both numbers, and a missing increment reads as 0.
	minutes, _ := strconv.ParseFloat(strings.ReplaceAll(parts[1], ",", "."), 64)
	seconds, _ := strconv.Atoi(parts[2])
	clock := Clock{
		Initial:   time.Duration(minutes * float64(time.Minute)).Round(time.Millisecond),
		Increment: time.Duration(seconds) * time.Second,
	}
	if clock.Initial < minInitial || clock.Initial > maxInitial || clock.Increment > maxIncrement {
		return Clock{}, engine.BadOption.Refuse("A clock runs from one second to %.0f minutes, plus at most %.0f seconds a move.",
			maxInitial.Minutes(), maxIncrement.Seconds())
	}
	return clock, nil
}

// Timed reports whether there is a clock at all.
func (c Clock) Timed() bool { return c.Initial > 0 }

// String is the inverse of ParseClock.
func (c Clock) String() string {
	if !c.Timed() {
		return "none"
	}
	minutes := math.Round(c.Initial.Minutes()*1e6) / 1e6 // enough to tell milliseconds apart
	return strconv.FormatFloat(minutes, 'f', -1, 64) + "+" + strconv.Itoa(int(c.Increment.Seconds()))
}

// Running reports whether the clock of the seat to act is counting down.
func (m *Match) Running() bool {
	return m.Clock.Timed() && m.Begun() && !m.Over() && m.Frozen.IsZero()
}

// Left returns the time on a seat's clock.
func (m *Match) Left(seat Seat, now time.Time) time.Duration {
	if m.Running() && seat == m.ToAct() {
		return max(0, m.Banked[seat]-now.Sub(m.Since))
	}
	return m.Banked[seat]
}

// charged bills the seat to act for its time so far.
func (m Match) charged(now time.Time) Match {
	m.Banked[m.ToAct()], m.Since = m.Left(m.ToAct(), now), now
	return m
}
