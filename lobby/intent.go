package lobby

import (
	"cmp"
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
	Return    Intent = iota // to a seat lost by a drop, if there is one; otherwise nowhere
	Stay                    // at the menu, even if a seat is waiting
	Open                    // a new room, to invite a friend to
	Join                    // by code: the free seat or one's own, or else watch
	Meet                    // by an agreed name
	Challenge               // a room for one player, by their name
	Quick                   // whoever wants the same game
	Watch                   // by code
	Computer                // against the computer
	Local                   // both seats at one keyboard
	Resume                  // one's own seat, by code or the latest, even from a live connection
	Organise                // a tournament
	Puzzle                  // no room, but an Exercise
	Lesson                  // likewise
)

// Options is the game that a visitor wants.
type Options struct {
	Variant engine.Variant
	Clock   match.Clock
	First   room.Starter
	Level   bot.Level
	BestOf  int // games in a match; 0 for single games
	Casual  bool
	Public  bool
}

// DefaultOptions returns a classic game with no clock.
func DefaultOptions() Options {
	return Options{Variant: engine.Classic.Variant(), First: room.Toss, Level: bot.Medium}
}

// LastOptions returns the default options with the game, clock and level that the visitor last asked for.
func (v *Visitor) LastOptions() Options {
	o, last := DefaultOptions(), v.Profile().Settings.Last
	// What was never chosen does not parse, and stays the default.
	variant, _ := engine.ParseVariant(last.Game)
	level, _ := bot.ParseLevel(last.Level)
	o.Variant, o.Level = cmp.Or(variant, o.Variant), cmp.Or(level, o.Level)
	o.Clock, _ = match.ParseClock(last.Clock)
	return o
}

// remember keeps what a person has asked for. A quick game's clock is seldom their own choice, so it is left out. It needs Hold.
func (v *Visitor) remember(r Request) {
	last := v.Profile().Settings.Last
	if last.Game = r.Variant.String(); r.Intent != Quick {
		last.Clock = r.Clock.String()
	}
	if r.Intent == Computer {
		last.Level = string(r.Level)
	}
	if v.Person {
		v.Remember(last)
	}
}

// Request is a wish to enter a room.
type Request struct {
	Intent Intent
	Target string        // a code, or for Meet and Challenge a name, as typed
	Moves  []engine.Move // for Computer, those already on the board; the visitor takes the side that is to act
	Options
	Tournament TournamentOptions
}

// For returns the request for an intent with these options. A quick game or a tournament is timed even if they name no clock.
func (o Options) For(intent Intent) Request {
	switch {
	case intent != Quick && intent != Organise || o.Clock.Set():
	case o.Variant.HasFields():
		o.Clock = match.Clock{Initial: time.Minute, Increment: 2 * time.Second}
	default:
		o.Clock = match.LongClock()
	}
	return Request{Intent: intent, Options: o}
}

// ComputerInstead returns the request for the computer, at the game that a waiting room is set up for.
func (o Options) ComputerInstead(waiting room.View) Request {
	o.Variant, o.Public = waiting.Variant, false
	return o.For(Computer)
}

// PlayOn returns the request for a game against the computer, from where an analysis stands.
func (o Options) PlayOn(tree *engine.Tree) Request {
	return Request{Intent: Computer, Moves: tree.Moves(), Options: Options{Variant: tree.Variant, Level: o.Level, First: room.Me}}
}

// spec returns the game that a request asks for, with a visitor as its host.
func (r Request) spec(host *Visitor) room.Spec {
	spec := room.Spec{
		Terms: match.Terms{Variant: r.Variant, Clock: r.Clock}, Host: room.SeatFor(host.Profile()), Origin: quota.Origin(host.Address),
		First: r.First, BestOf: r.BestOf, Casual: r.Casual, Public: r.Public,
	}
	switch r.Intent {
	case Meet:
		spec.Name = r.Target
	case Quick:
		spec.Source, spec.NoShow, spec.First, spec.Public, spec.BestOf = room.Queue, match.NoShowAborts, room.Toss, true, 0
	case Computer:
		spec.Solo, spec.Guest = true, room.SeatForComputer(r.Level)
		if given, err := match.New(spec.Terms, false, time.Time{}).WithMoves(r.Moves); err == nil && len(r.Moves) > 0 {
			spec.Moves, spec.First = r.Moves, [...]room.Starter{match.Opener: room.Me, match.Responder: room.Them}[given.ToAct()]
		}
	case Local:
		spec.Solo, spec.Guest = true, store.Seat{Owner: spec.Host.Owner, Name: "Friend"}
	}
	return spec
}
