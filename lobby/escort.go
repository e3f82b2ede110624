package lobby

import (
	"context"
	"maps"
	"slices"
	"time"

	"tictacssh/lobby/room"
	"tictacssh/lobby/tournament"
)

// Updates returns what has changed since the last call, oldest first. Before that it takes an entrant to their
// next game, and anyone from a finished one back to the tournament's page. Since their own session does
// this, nobody is moved in the middle of a command, and a slow one holds up nobody else.
func (v *Visitor) Updates() ([]room.Update, error) {
	updates, err := v.Viewer.Updates() // first, so that any change from here on wakes the session again
	if err != nil || v.page.Load() == nil && v.entered.Load() == nil {
		return updates, err
	}
	v.escort(time.Now())
	v.hearChat()
	more, err := v.Viewer.Pending()
	return append(updates, more...), err
}

func (v *Visitor) escort(now time.Time) {
	page, d, here := v.page.Load(), v.entered.Load(), v.view()
	ours := page != nil && here.Scene != nil && here.Fixture.Tournament == page.code
	if v.busy() || ours && here.YourTurn() || ours && here.Seated && here.Playing() && v.lingers(here, now) {
		return
	}
	if here.Scene != nil && here.Over() && (ours || here.Seated) && v.lingers(here, now) {
		return
	}
	if next := v.nextSeat(d, ours && here.Seated); next != nil {
		_ = v.Hold(func() error { // it fails only if the session is ending
			if page != d {
				d.mu.Lock()
				d.follow(v)
				d.mu.Unlock()
			}
			v.Leave(map[bool]room.Exit{true: room.ByDrop, false: room.ByChoice}[ours])
			if next.Resume(v.Viewer) != nil {
				v.Wake()
			}
			return nil
		})
		v.eager.Store(false)
	} else if ours && here.Over() {
		v.Leave(room.ByChoice)
	}
}

// lingers reports whether a person is still to be shown the last thing that happened in their room, and has them woken when they have been.
func (v *Visitor) lingers(here room.View, now time.Time) bool {
	left := room.BetweenGames - now.Sub(here.Since)
	if !v.Person || left <= 0 {
		return false
	}
	if v.linger == nil {
		v.linger = time.AfterFunc(left, v.Wake)
	}
	v.linger.Reset(left)
	return true
}

// nextSeat returns the room in a tournament that wants the visitor most: an ending that they have missed, or else a game.
// Games with days for a move all wait at once, so a person is taken round them only until they choose to stop.
func (v *Visitor) nextSeat(d *director, playing bool) *room.Room {
	if d == nil || !v.playsFor(d) {
		return nil
	}
	var next *room.Room
	eager := !v.Person || playing || v.eager.Load()
	for _, seat := range v.Lobby.seatsOf(v.Profile().ID) {
		switch {
		case seat.Fixture.Tournament != d.code || seat.Self().Connected || seat.Closed || seat.Self().Parked && !v.eager.Load():
		case seat.Over() && !seat.Self().Parked && !v.Person:
			return seat.room
		case seat.Playing() && (seat.Brisk() || seat.YourTurn() && eager && v.page.Load() == d):
			next = seat.room // the last is the one that has waited longest
		}
	}
	return next
}

// escortedIn reports whether the visitor is taken to a room without asking, and so needs no word of it.
func (v *Visitor) escortedIn(s *room.Scene) bool {
	d := v.entered.Load()
	return d != nil && s.Fixture.Tournament == d.code && (s.Brisk() || !v.Person) && (v.page.Load() == d || s.Brisk() && !v.busy())
}

func (v *Visitor) view() room.View {
	if r := v.Room(); r != nil {
		return r.Scene().SeenBy(v.Viewer)
	}
	return room.View{}
}

// busy reports whether the visitor is in a game that another person expects them to finish in this sitting.
func (v *Visitor) busy() bool {
	here := v.view()
	return here.Seated && here.Playing() && !here.Solo && here.Clock.Days == 0
}

// playIn makes this the connection that is taken to the account's games in a tournament, and in no other.
func (v *Visitor) playIn(d *director) {
	v.Lobby.mu.Lock()
	defer v.Lobby.mu.Unlock()
	if v.stopPlaying(); v.presence != nil {
		v.enteredAs = v.Profile().ID
		d.entered[v.enteredAs] = append(d.entered[v.enteredAs], v)
		v.entered.Store(d)
		d.poke()
	}
}

// stopPlaying hands the games back to the account's earlier connection, if any. The caller holds l.mu.
func (v *Visitor) stopPlaying() {
	if d := v.entered.Swap(nil); d != nil {
		unlist(d.entered, v.enteredAs, v)
		for _, other := range d.entered[v.enteredAs] {
			other.Wake()
		}
		d.poke()
	}
}

func (v *Visitor) stopPlayingIn(d *director) {
	v.Lobby.mu.Lock()
	defer v.Lobby.mu.Unlock()
	if v.entered.Load() == d {
		v.stopPlaying()
	}
}

func (v *Visitor) playsFor(d *director) bool {
	v.Lobby.mu.Lock()
	defer v.Lobby.mu.Unlock()
	connections := d.entered[v.enteredAs]
	return len(connections) > 0 && connections[len(connections)-1] == v
}

// lookForEntrants notes who is ready for a game, and reports whether anyone is here but busy with another.
func (d *director) lookForEntrants() (anyBusy bool) {
	d.lobby.mu.Lock()
	connections := make(map[tournament.ID]*Visitor, len(d.entered))
	for owner, visitors := range d.entered {
		connections[d.ids[owner]] = visitors[len(visitors)-1]
	}
	d.lobby.mu.Unlock()
	delete(connections, 0)
	present := make(map[tournament.ID]bool, len(connections))
	for id, v := range connections {
		if here := v.view(); v.busy() && here.Scene != nil && here.Fixture.Tournament != d.code {
			anyBusy = true
		} else if v.page.Load() == d || d.row.Format != tournament.Arena || d.row.Status == tournament.Registering {
			present[id] = true
		}
	}
	if d.row.Status != tournament.Over && !maps.Equal(present, d.present) {
		d.present, d.stale = present, true
	}
	return anyBusy && d.row.Status == tournament.Running
}

// settleIn follows the tournament whose game the visitor has just sat down to, and leaves the page of any other.
func (v *Visitor) settleIn() {
	here := v.view()
	if here.Scene == nil {
		return
	}
	if d := v.Lobby.directorOf(here.Fixture.Tournament); d != nil && here.Seated {
		v.playIn(d)
		d.mu.Lock()
		defer d.mu.Unlock()
		if v.page.Load() != d {
			d.follow(v)
		}
	} else if d != v.page.Load() {
		v.LeaveTournament()
	}
}

// backToTournament makes a visitor who has just come ready for the games of their tournament, unless another
// connection of theirs is, and shows its page if it is under way. It reports whether it did.
func (v *Visitor) backToTournament(ctx context.Context) bool {
	var waiting *director
	for _, d := range v.Lobby.tournamentsOf(v.Profile().ID) {
		view := d.latest.Load().seenBy(v)
		if !view.Wanted() || slices.ContainsFunc(v.Lobby.visitorsOf(v.Profile().ID), func(other *Visitor) bool {
			return other.entered.Load() == d && other.answers(ctx)
		}) {
			continue
		}
		if waiting = d; view.Status == tournament.Running {
			return v.Hold(func() error {
				d.mu.Lock()
				defer d.mu.Unlock()
				d.greet(v, true)
				return nil
			}) == nil
		}
	}
	if waiting != nil {
		v.playIn(waiting)
	}
	return false
}

// resumeTournament takes a visitor who has no game to resume to their tournament, and reports whether they have one.
func (v *Visitor) resumeTournament(code string) bool {
	all := v.Lobby.tournamentsOf(v.Profile().ID)
	for _, d := range slices.Backward(all) {
		if code == "" || code == d.code {
			return v.Hold(func() error {
				d.mu.Lock()
				defer d.mu.Unlock()
				d.greet(v, d.ids[v.Profile().ID] != 0)
				return nil
			}) == nil
		}
	}
	return false
}

// FollowsLiveTournament reports whether the visitor has reason to sit without pressing a key: they follow, or wait
// for a game in, a tournament that is being played in one sitting.
func (v *Visitor) FollowsLiveTournament() bool {
	d := v.page.Load()
	return d != nil && d.latest.Load().Status == tournament.Running && !d.latest.Load().InDays()
}
