package tournament

import (
	"time"

	"tictacssh/engine"
	"tictacssh/lobby/match"
)

// The refusals of a tournament, besides engine.BadOption and match.NotNow.
const (
	Full       engine.Code = "tournament_full"
	NotEntered engine.Code = "not_entered"
)

const minEntrants = 2

var (
	errOver       = match.NotNow.Refuse("This tournament is over.")
	errNotEntered = NotEntered.Refuse("That player is not in this tournament.")
)

// State returns whether an entrant plays, and "" for anyone else.
func (t *Tournament) State(id ID) State {
	p := t.players[id]
	switch {
	case p == nil:
		return ""
	case p.State == Active && p.noShowIn > p.Resumed:
		return Paused
	}
	return p.State
}

// Enter admits a player, or ends their pause in an arena. For one who is already Active there is nothing to write.
func (t *Tournament) Enter(id ID, rating int) (Rows, error) {
	h, state := t.header, t.State(id)
	switch {
	case h.Status == Over:
		return Rows{}, errOver
	case state == Active:
		return Rows{}, nil
	case state == Removed:
		return Rows{}, NotEntered.Refuse("You were removed from this tournament. You can still watch it.")
	case state == Withdrawn:
		return Rows{}, NotEntered.Refuse("You withdrew or stayed away, and your games were forfeited. You can still watch.")
	case state == Paused:
		e := t.players[id].Entrant
		e.State, e.Resumed = Active, t.pairings
		return Rows{Entrants: []Entrant{e}}, nil
	case h.Status == Running && h.Format != Arena:
		return Rows{}, match.NotNow.Refuse("This %s has already started, so it is too late to enter. You can still watch it.", h.Format)
	}
	// Whoever is removed before the start frees a place but keeps a row, so rows have a limit too.
	entered, limit := len(t.field()), h.Format.Limit()
	if entered >= limit || len(t.players) >= 2*limit {
		return Rows{}, Full.Refuse("This %s is full: it takes %d players. You can still watch it.", h.Format, limit)
	}
	e := Entrant{ID: id, Rating: rating, State: Active}
	if h.Status == Running {
		e.Seed = entered + 1
	}
	return Rows{Entrants: []Entrant{e}}, nil
}

// Withdraw takes an entrant out at their own wish. In a running arena it is a pause, and their present game goes on.
func (t *Tournament) Withdraw(id ID) (Rows, error) {
	if t.header.Format == Arena && t.header.Status == Running {
		return t.leave(id, Paused)
	}
	return t.leave(id, Withdrawn)
}

// Remove takes an entrant out for good, and off the podium.
func (t *Tournament) Remove(id ID) (Rows, error) { return t.leave(id, Removed) }

func (t *Tournament) leave(id ID, state State) (Rows, error) {
	p := t.players[id]
	switch {
	case t.header.Status == Over:
		return Rows{}, errOver
	case p == nil || p.State == Removed:
		return Rows{}, errNotEntered
	}
	e := p.Entrant
	e.State = state
	return Rows{Entrants: []Entrant{e}}, nil
}

// Start seeds the entrants by rating, and among equals by order of entry. The first games come from Due.
func (t *Tournament) Start(now time.Time) (Rows, error) {
	switch entered := len(t.field()); {
	case t.header.Status == Over:
		return Rows{}, errOver
	case t.header.Status == Running:
		return Rows{}, match.NotNow.Refuse("This tournament has already started.")
	case entered < minEntrants:
		return Rows{}, match.NotNow.Refuse("A tournament needs at least two entrants, and this one has %d.", entered)
	}
	return t.start(now), nil
}

func (t *Tournament) start(now time.Time) Rows {
	h := t.header
	h.Status, h.Started = Running, now
	rows := Rows{Header: &h}
	for i, p := range t.field() {
		e := p.Entrant
		e.Seed = i + 1
		rows.Entrants = append(rows.Entrants, e)
	}
	return rows
}

// Cancel ends the tournament with no podium. Games in progress may be played out.
func (t *Tournament) Cancel() (Rows, error) {
	if t.header.Status == Over {
		return Rows{}, errOver
	}
	return t.end(true), nil
}

func (t *Tournament) end(cancelled bool) Rows {
	h := t.header
	h.Status, h.Cancelled = Over, cancelled
	return Rows{Header: &h}
}
