package lobby

import (
	"time"

	"tictacssh/engine"
	"tictacssh/engine/bot"
	"tictacssh/lobby/match"
)

// Way is how a visitor wants to get into a room.
type Way int8

// The ways in.
const (
	Return   Way = iota // to a seat lost by a drop, if there is one; otherwise nowhere
	Open                // a new room, to invite a friend to
	Join                // by code: the free seat or one's own, or else watch
	Meet                // by an agreed name
	Quick               // whoever wants the same game
	Watch               // by code
	Computer            // against the computer
	Local               // both sides at one keyboard
	Resume              // one's own seat, by code or the latest, even from a live connection
)

// Starter says who moves first in a room's first game, as its host sees it.
type Starter string

// The starters. Anything but Toss makes a room casual.
const (
	Toss Starter = "toss"
	Me   Starter = "me"
	Them Starter = "them"
)

// Level is the strength of the computer.
type Level = bot.Level

// Levels returns the computer's strengths, weakest first.
func Levels() []Level { return bot.Levels() }

// DefaultLevel is the computer's strength unless a player chooses.
const DefaultLevel = bot.Medium

// Options is the game that a visitor wants.
type Options struct {
	Variant engine.Variant
	Clock   match.Clock
	First   Starter
	Level   Level
	Casual  bool
	Public  bool
}

// DefaultOptions returns a classic game with no clock.
func DefaultOptions() Options {
	return Options{Variant: engine.Classic.Variant(), First: Toss, Level: DefaultLevel}
}

// QuickClock returns the clock of a quick game unless a player chooses: longer for the larger boards.
func QuickClock(v engine.Variant) match.Clock {
	if v.HasFields() {
		return match.Clock{Initial: time.Minute, Increment: 2 * time.Second}
	}
	return match.Clock{Initial: 5 * time.Minute, Increment: 3 * time.Second}
}

// Request is a wish to enter a room.
type Request struct {
	Way    Way
	Target string // a code, or for Meet a name, as typed
	Options
}

// FromMenu returns the request for a menu's entry. A quick game is timed even if the options name no clock.
func (o Options) FromMenu(way Way) Request {
	if way == Quick && !o.Clock.Timed() {
		o.Clock = QuickClock(o.Variant)
	}
	return Request{Way: way, Options: o}
}

// InsteadComputer returns the request for the computer, at the game that a waiting room is set up for.
func (v View) InsteadComputer(options Options) Request {
	options.Variant, options.Public = v.Variant, false
	return Request{Way: Computer, Options: options}
}
