package lobby

import (
	"net/netip"
	"slices"

	"tictacssh/lobby/account"
	"tictacssh/lobby/room"
	"tictacssh/lobby/store"
	"tictacssh/lobby/tournament"
)

// This file keeps tournaments in step with accounts that are renamed or erased.

// leaveTournaments takes an account that is being erased out of all that are in memory.
func (v *Visitor) leaveTournaments(id account.ID) error {
	v.LeaveTournament()
	for _, d := range v.Lobby.allTournaments() {
		v.stopPlayingIn(d)
		if err := d.forget(id); err != nil {
			return err
		}
	}
	return nil
}

// forget withdraws an account that is being erased, and leaves no trace of it. It takes mu.
func (d *director) forget(owner account.ID) error {
	d.mu.Lock()
	defer d.mu.Unlock()
	if id, known := d.ids[owner]; known && d.row.Status != tournament.Over && d.entrants[id].Plays() {
		if err := d.decide(d.rules.Withdraw(id)); err != nil {
			return err
		}
	}
	if e := d.entrants[d.ids[owner]]; e != nil {
		e.Seat, d.stale = store.Seat{}, true
	}
	if d.row.Organiser.Owner == owner {
		d.row.Organiser, d.row.Origin, d.stale = store.Seat{}, netip.Prefix{}, true
		d.lobby.mu.Lock()
		d.organiser = account.ID{}
		d.lobby.mu.Unlock()
	}
	d.release(owner)
	d.poke()
	d.lobby.mu.Lock()
	defer d.lobby.mu.Unlock()
	d.chat.lines = slices.DeleteFunc(d.chat.lines, func(line room.Event) bool { return line.From(owner) })
	return nil
}

// rename shows an account under its present name and label. It takes mu.
func (d *director) rename(p account.Profile) {
	d.mu.Lock()
	defer d.mu.Unlock()
	var own *store.Tournament
	var entrants []store.Entrant
	if d.row.Organiser.Owner == p.ID {
		d.row.Organiser.Name, d.row.Organiser.Bot, own = p.Name, p.Bot, &d.row
	}
	if e := d.entrants[d.ids[p.ID]]; e != nil {
		e.Seat.Name, e.Seat.Bot = p.Name, p.Bot
		entrants = append(entrants, e.Entrant)
	}
	if d.stale = true; p.Guest() {
		_ = d.write(own, entrants, nil) // if it fails, a restart brings the old name back
	}
	d.poke()
}

// seatOf returns who an account is in the tournament. It takes mu.
func (d *director) seatOf(owner account.ID) store.Seat {
	d.mu.Lock()
	defer d.mu.Unlock()
	if e := d.entrants[d.ids[owner]]; e != nil {
		return e.Seat
	}
	return d.row.Organiser
}
