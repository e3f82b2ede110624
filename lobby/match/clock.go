package match

import (
	"math"
	"regexp"
	"slices"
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
	maxDays      = 14
)

// Clock is a time control. The zero value is none.
type Clock struct {
	Initial, Increment time.Duration
	Days               int // for each move, in place of the other two
}

// LongClock returns the usual clock on a board larger than 3x3.
func LongClock() Clock { return Clock{Initial: 5 * time.Minute, Increment: 3 * time.Second} }

var (
	clockForm = regexp.MustCompile(`^(\d{1,4}|\d{0,4}[.,]\d{1,9})(?:\s*[+|]\s*(\d{1,4}))?$`)
	daysForm  = regexp.MustCompile(`^(\d{1,4}) ?d(?:ays?)?$`)
)

// ParseClock reads minutes plus seconds a move, such as "3+2", "0.5+0" or "5", days a move, such as "3d", or "none".
func ParseClock(text string) (Clock, error) {
	typed := strings.ToLower(strings.TrimSpace(text))
	if typed == "none" {
		return Clock{}, nil
	}
	if parts := daysForm.FindStringSubmatch(typed); parts != nil {
		if days, _ := strconv.Atoi(parts[1]); days >= 1 && days <= maxDays {
			return Clock{Days: days}, nil
		}
		return Clock{}, engine.BadOption.Refuse("A move can have from 1 to %d days.", maxDays)
	}
	parts := clockForm.FindStringSubmatch(typed)
	if parts == nil {
		return Clock{}, engine.BadOption.Refuse("%.20q is not a clock. Write minutes + seconds a move, as in 3+2, days a move, as in 3d, or none.", text)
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

// Set reports whether there is a clock of either kind.
func (c Clock) Set() bool { return c != Clock{} }

// Timed reports whether each player has minutes that run down.
func (c Clock) Timed() bool { return c.Initial > 0 }

// String is the inverse of ParseClock.
func (c Clock) String() string {
	if c.Days > 0 {
		return strconv.Itoa(c.Days) + "d"
	} else if !c.Timed() {
		return "none"
	}
	minutes := math.Round(c.Initial.Minutes()*1e6) / 1e6 // enough to tell milliseconds apart
	return strconv.FormatFloat(minutes, 'f', -1, 64) + "+" + strconv.Itoa(int(c.Increment.Seconds()))
}

func (c Clock) perMove() time.Duration { return time.Duration(c.Days) * 24 * time.Hour }

// Running reports whether the clock of the seat to act is counting down.
func (m *Match) Running() bool {
	return m.Clock.Timed() && m.Begun() && !m.Over() && m.Frozen.IsZero()
}

// Left returns the time on a seat's clock.
func (m *Match) Left(seat Seat, now time.Time) time.Duration {
	left := m.Banked[seat] + m.Clock.perMove()
	if m.Reason == OutOfTime && seat == m.ToAct() {
		return 0
	}
	if (m.Running() || m.Clock.Days > 0 && !m.Over()) && seat == m.ToAct() {
		return max(0, left-now.Sub(m.Since))
	}
	return left
}

// charged bills the seat to act for its time so far.
func (m Match) charged(now time.Time) Match {
	if m.Running() {
		m.Banked[m.ToAct()] = m.Left(m.ToAct(), now)
	}
	m.Since = now
	return m
}

// A player's quota of refunded lag starts at some gains, grows by one a move, and holds only so many. The figures are lichess's.
const firstLagGains, maxLagGains = 3, 7

func (c Clock) lagGain() time.Duration {
	return min(time.Second, 150*time.Millisecond+(c.Initial+40*c.Increment)/250)
}

// grace returns how much of the present turn is put down to the network.
func (m *Match) grace() time.Duration { return min(m.Lag[m.ToAct()], m.lagQuota[m.ToAct()]) }

// punched ends the turn on the clock: it refunds the lag, bills the rest, and adds the increment.
func (m Match) punched(now time.Time) Match {
	seat, running := m.ToAct(), m.Running()
	if running {
		refund, gain := min(m.grace(), now.Sub(m.Since)), m.Clock.lagGain()
		m.Since, m.lagQuota[seat] = m.Since.Add(refund), min(m.lagQuota[seat]-refund+gain, maxLagGains*gain)
	}
	if m = m.charged(now); running {
		m.Banked[seat] += m.Clock.Increment
	}
	if m.Clock.Timed() {
		m.Times = append(slices.Clip(m.Times), m.Banked[seat])
	}
	return m
}

// rewound sets both clocks to what they showed after the moves that remain.
func (m Match) rewound(now time.Time) Match {
	m.Banked, m.Since = [2]time.Duration{m.Clock.Initial, m.Clock.Initial}, now
	m.Times = m.Times[:min(len(m.Times), len(m.Moves)-m.Given)]
	for i, left := range m.Times {
		m.Banked[m.Movers[m.Given+i]] = left
	}
	return m
}
