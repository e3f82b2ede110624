package lobby

import (
	"time"

	"tictacssh/engine"
	"tictacssh/engine/bot"
	"tictacssh/lobby/match"
	"tictacssh/lobby/quota"
	"tictacssh/lobby/room"
	"tictacssh/lobby/store"
)

// Intent is how a visitor wants to get into a room.
type Intent int8

// The intents.
const (
	Return   Intent = iota // to a seat lost by a drop, if there is one; otherwise nowhere
	Stay                   // at the menu, even if a seat is waiting
	Open                   // a new room, to invite a friend to
	Join                   // by code: the free seat or one's own, or else watch
	Meet                   // by an agreed name
	Quick                  // whoever wants the same game
	Watch                  // by code
	Computer               // against the computer
	Local                  // both seats at one keyboard
	Resume                 // one's own seat, by code or the latest, even from a live connection
)

// Options is the game that a visitor wants.
type Options struct {
	Variant engine.Variant
	Clock   match.Clock
	First   room.Starter
	Level   bot.Level
	Casual  bool
	Public  bool
}

// DefaultOptions returns a classic game with no clock.
func DefaultOptions() Options {
	return Options{Variant: engine.Classic.Variant(), First: room.Toss, Level: bot.Medium}
}

// Request is a wish to enter a room.
type Request struct {
	Intent Intent
	Target string // a code, or for Meet a name, as typed
	Options
}

// For returns the request for an intent with these options. A quick game is timed even if they name no clock.
func (o Options) For(intent Intent) Request {
	switch {
	case intent != Quick || o.Clock.Timed():
	case o.Variant.HasFields():
		o.Clock = match.Clock{Initial: time.Minute, Increment: 2 * time.Second}
	default:
		o.Clock = match.Clock{Initial: 5 * time.Minute, Increment: 3 * time.Second}
	}
	return Request{Intent: intent, Options: o}
}

// ComputerInstead returns the request for the computer, at the game that a waiting room is set up for.
func (o Options) ComputerInstead(waiting room.View) Request {
	o.Variant, o.Public = waiting.Variant, false
	return o.For(Computer)
}

// spec returns the game that a request asks for, with a visitor as its host.
func (r Request) spec(host *Visitor) room.Spec {
	spec := room.Spec{
		Terms: match.Terms{Variant: r.Variant, Clock: r.Clock}, Host: room.SeatFor(host.Profile()), Origin: quota.Origin(host.Address),
		First: r.First, Casual: r.Casual, Public: r.Public,
	}
	switch r.Intent {
	case Meet:
		spec.Name = r.Target
	case Quick:
		spec.Source, spec.NoShow, spec.First, spec.Public = room.Queue, match.NoShowAborts, room.Toss, true
	case Computer:
		spec.Solo, spec.Guest = true, room.SeatForComputer(r.Level)
	case Local:
		spec.Solo, spec.Guest = true, store.Seat{Owner: spec.Host.Owner, Name: "Friend"}
	}
	return spec
}
