package tournament

import (
	"strings"
	"time"

	"tictacssh/engine"
	"tictacssh/lobby/match"
)

// Rows is all of a stored tournament, or the part that one decision writes.
type Rows struct {
	Header   *Header   // nil if unchanged
	Entrants []Entrant // keyed by ID
	Pairings []Pairing // keyed by Number
}

// Empty reports whether there is nothing to write.
func (r Rows) Empty() bool { return r.Header == nil && len(r.Entrants)+len(r.Pairings) == 0 }

// Format is a way to pair and rank. The values are stored.
type Format string

// The formats.
const (
	League   Format = "league"
	Knockout Format = "knockout"
	Arena    Format = "arena"
)

// Limit returns how many entrants the format takes.
func (f Format) Limit() int { return map[Format]int{League: 64, Knockout: 256, Arena: 1000}[f] }

// ParseFormat reads the name of a format.
func ParseFormat(name string) (Format, error) {
	if f := Format(strings.ToLower(strings.TrimSpace(name))); f.Limit() > 0 {
		return f, nil
	}
	return "", engine.BadOption.Refuse("%.20q is not a format. Choose league, knockout or arena.", name)
}

// The range of the settings.
const (
	DefaultLength = 30 * time.Minute
	MaxLength     = 12 * time.Hour
	MaxWait       = 7 * 24 * time.Hour // for the start; after that a tournament is cancelled
)

// Settings is what the organiser chooses.
type Settings struct {
	Format   Format
	Variant  engine.Variant
	Clock    match.Clock
	Length   time.Duration // of an arena; 0 asks for DefaultLength
	StartsIn time.Duration // from the opening; with 0, it waits for Start
}

// InDays reports whether a move has days. Then nobody need be present, and a league's games open together.
func (s Settings) InDays() bool { return s.Clock.Days > 0 }

// Status is how far a tournament has come. The values are stored and appear in JSON.
type Status string

// The statuses.
const (
	Registering Status = "open"
	Running     Status = "running"
	Over        Status = "over"
)

// Header is a tournament's own row.
type Header struct {
	Settings
	Status          Status
	Cancelled       bool
	Opened, Started time.Time // Started is zero unless it has started
}

// Open checks the settings, and returns the rows of a new tournament.
func Open(s Settings, now time.Time) (Rows, error) {
	var err error
	if s.Format, err = ParseFormat(string(s.Format)); err != nil {
		return Rows{}, err
	}
	if s.Format == Arena && s.Length == 0 {
		s.Length = DefaultLength
	}
	switch {
	case s.Format != Arena && s.Length != 0:
		return Rows{}, engine.BadOption.Refuse("Only an arena lasts a set time. A %s ends with its last game.", s.Format)
	case s.Format == Arena && (s.Length < time.Minute || s.Length > MaxLength):
		return Rows{}, engine.BadOption.Refuse("An arena lasts from 1 to %.0f minutes.", MaxLength.Minutes())
	case s.Format == Arena && s.InDays():
		return Rows{}, engine.BadOption.Refuse("An arena is too short for a clock in days. Choose a league or a knockout.")
	case s.StartsIn < 0 || s.StartsIn > MaxWait:
		return Rows{}, engine.BadOption.Refuse("A tournament must start within the next %.0f days.", MaxWait.Hours()/24)
	}
	return Rows{Header: &Header{Settings: s, Status: Registering, Opened: now}}, nil
}

// Ends returns when an arena that has started ends.
func (h Header) Ends() time.Time { return h.Started.Add(h.Length) }

// Terms returns what a pairing is played under.
func (h Header) Terms(p Pairing) match.Terms {
	variant, clock := h.Variant, h.Clock
	if h.Format == Knockout && p.Slot%slotsPerTie >= gamesPerLeg && variant.Width == 3 && variant.Height == 3 {
		variant = engine.Ultimate.Variant()
		if least := match.LongClock(); clock.Timed() { // one that suits nine moves is too short for up to 81
			clock.Initial, clock.Increment = max(clock.Initial, least.Initial), max(clock.Increment, least.Increment)
		}
	}
	return match.Terms{Variant: variant, Clock: clock, Policy: match.Policy{NoShow: match.NoShowLoses, NoTakebacks: true, NoRematches: true}}
}

// Finish returns a pairing with the result of its game, which is over.
func (h Header) Finish(p Pairing, game *match.Match) Pairing {
	p.Outcome, p.Result = Played, game.Result
	switch {
	case game.Aborted(), h.Format == Arena && !game.Since.Before(h.Ends()):
		p.Outcome = Void
	case game.Reason == match.NoFirstMove:
		p.Outcome = NoShow
	case game.Reason == match.Agreed:
		p.Outcome = Agreed
	}
	return p
}

// ID names an entrant within a tournament. The owner chooses it: above 0, and rising with the order of entry.
type ID int

// State is whether an entrant plays. The values are stored.
type State string

// The states.
const (
	Active    State = "active"
	Paused    State = "paused" // in an arena
	Withdrawn State = "withdrawn"
	Removed   State = "removed"
)

// Entrant is a player's row.
type Entrant struct {
	ID      ID
	Rating  int
	State   State
	Seed    int // from 1, given at the start or on joining a running arena
	Resumed int // how many pairings had been made when they last joined an arena
}

// Gone reports whether the entrant left before the start, so that their row may be deleted.
func (e Entrant) Gone() bool { return e.State == Withdrawn && e.Seed == 0 }

// Plays reports whether the entrant has neither withdrawn nor been removed.
func (e Entrant) Plays() bool { return e.State == Active || e.State == Paused }

// Outcome is how a pairing was settled. The values are stored.
type Outcome string

// The outcomes. Forfeit and BySeed have no game.
const (
	Playing Outcome = "playing"
	Played  Outcome = "played"
	Agreed  Outcome = "agreed"  // a draw by agreement
	NoShow  Outcome = "no_show" // the loser made no first move
	Void    Outcome = "void"    // aborted, and so played again; in an arena, aborted or too late, and not counted; or never begun
	Forfeit Outcome = "forfeit" // the loser had left; if both had, the result is Undecided and both lose
	BySeed  Outcome = "seed"    // a level tie went to the higher seed
)

// Pairing is a game's row.
type Pairing struct {
	Number  int   // from 1, in the order made
	Slot    int   // its place in a league's schedule or a knockout's bracket
	Players [2]ID // by match.Seat: the first one starts
	Outcome Outcome
	Result  match.Result // Undecided while Playing
}

func newPairing(slot int, opener, responder ID) Pairing {
	return Pairing{Slot: slot, Players: [2]ID{opener, responder}, Outcome: Playing, Result: match.Undecided}
}

// Points returns each seat's share of the game: 1, a half or 0. An arena scores by rules of its own.
func (p Pairing) Points() (points [2]float64) {
	if p.Outcome == Void || p.Outcome == BySeed {
		return points
	}
	if winner, won := p.Result.Winner(); won {
		points[winner] = 1
	} else if p.Result == match.Drawn {
		points = [2]float64{0.5, 0.5}
	}
	return points
}

// vacant reports whether a slot still needs a game.
func (p Pairing) vacant() bool { return p.Number == 0 || p.Outcome == Void }
