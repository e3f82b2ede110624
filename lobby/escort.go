package lobby

import (
	"context"
	"maps"
	"slices"
	"time"

	"tictacssh/lobby/account"
	"tictacssh/lobby/room"
	"tictacssh/lobby/tournament"
)

// entry is a connection's readiness for the games of one tournament.
type entry struct {
	*director
	as account.ID
}

// entries returns the tournaments to whose games the connection is taken. Callers must not change the slice.
func (v *Visitor) entries() []entry {
	if all := v.entered.Load(); all != nil {
		return *all
	}
	return nil
}

// entryIn returns the connection's entry in the tournament with a code, which is zero if it has none.
func (v *Visitor) entryIn(code string) entry {
	for _, e := range v.entries() {
		if e.code == code {
			return e
		}
	}
	return entry{}
}

// playIn makes this the connection that is taken to the account's games in a tournament.
func (v *Visitor) playIn(d *director) {
	v.Lobby.mu.Lock()
	defer v.Lobby.mu.Unlock()
	v.stopPlaying(func(other *director) bool { return other == d || !other.unfinished() })
	if id := v.Profile().ID; v.presence != nil {
		d.entered[id] = append(d.entered[id], v)
		v.entered.Store(new(append(slices.Clone(v.entries()), entry{d, id})))
		d.poke()
	}
}

// stopPlaying hands the games of some tournaments back to the account's earlier connection, if any. The caller holds l.mu.
func (v *Visitor) stopPlaying(in func(*director) bool) {
	var kept []entry
	for _, e := range v.entries() {
		if !in(e.director) {
			kept = append(kept, e)
			continue
		}
		unlist(e.entered, e.as, v)
		for _, other := range e.entered[e.as] {
			other.Wake()
		}
		e.poke()
	}
	v.entered.Store(&kept)
}

func (v *Visitor) stopPlayingIn(d *director) {
	v.Lobby.mu.Lock()
	defer v.Lobby.mu.Unlock()
	v.stopPlaying(func(other *director) bool { return other == d })
}

// playsFor reports whether this is the newest of an entrant's connections.
func (v *Visitor) playsFor(e entry) bool {
	v.Lobby.mu.Lock()
	defer v.Lobby.mu.Unlock()
	connections := e.entered[e.as]
	return len(connections) > 0 && connections[len(connections)-1] == v
}

// Updates returns what has changed since the last call, oldest first. It also takes an entrant to their
// next game, and anyone from a finished one back to the tournament's page. Since their own session does
// this, nobody is moved in the middle of a command, and a slow one holds up nobody else.
func (v *Visitor) Updates() ([]room.Update, error) {
	updates, err := v.Viewer.Updates() // first, so that any change from here on wakes the session again
	if err != nil || v.page.Load() == nil && len(v.entries()) == 0 {
		return updates, err
	}
	v.escort()
	v.hearChat()
	more, err := v.Pending()
	return append(updates, more...), err
}

func (v *Visitor) escort() {
	page, here := v.page.Load(), v.View()
	ours := page != nil && here.Scene != nil && here.Fixture.Tournament == page.code
	if ours && here.Seated {
		v.eager.Store(false)
	}
	if busy(here) || ours && here.YourTurn() || (ours && here.Seated || here.Scene != nil && here.Over()) && v.lingers(here) {
		return
	}
	if next, d := v.nextSeat(ours && here.Seated); next != nil {
		_ = v.Hold(func() error { // it fails only if the session is ending
			if ours {
				v.Leave(room.ByDrop) // a game in days that is dropped can call again
			} else {
				v.Leave(room.ByChoice)
			}
			if page != d {
				d.mu.Lock()
				d.follow(v)
				d.mu.Unlock()
			}
			if next.Resume(v.Viewer) == nil && here.Seated && here.Playing() && (!ours || page != d) { // if it has closed, there may be another
				v.interrupted = true
			}
			v.Wake()
			return nil
		})
	} else if ours && here.Over() {
		v.Leave(room.ByChoice)
	}
}

// Interrupted reports, once, that Updates has taken the visitor from a game in which they may have been about to act.
func (v *Visitor) Interrupted() (was bool) {
	was, v.interrupted = v.interrupted, false
	return was
}

// lingers reports whether a person is still being shown the last move or the ending, and has them woken afterwards.
// Nobody is kept where another game may start, since that would hold them while the tournament's was lost.
func (v *Visitor) lingers(here room.View) bool {
	left := room.BetweenGames - time.Since(here.Since)
	if !v.Person || left <= 0 || !here.Over() && len(here.Moves) == 0 || mayRestart(here) {
		return false
	}
	if v.linger == nil {
		v.linger = time.AfterFunc(left, v.Wake)
	}
	v.linger.Reset(left)
	return true
}

func mayRestart(here room.View) bool {
	return here.Seated && (here.MatchGoesOn() || here.Self().WantsRematch || here.Opponent().WantsRematch)
}

// nextSeat returns the room in a tournament that wants the visitor most. A program is shown every ending that it has missed.
// Games with days for a move all wait at once, so a person is taken round them only until they choose to stop.
func (v *Visitor) nextSeat(touring bool) (next *room.Room, in *director) {
	eager := v.eager.Load()
	for _, seat := range v.Lobby.seatsOf(v.Profile().ID) {
		switch e := v.entryIn(seat.Fixture.Tournament); {
		case e.director == nil || seat.Self().Connected || seat.Closed || seat.Self().Parked && (!eager || seat.Over()) || !v.playsFor(e):
		case seat.Over() && !v.Person, seat.Playing() && seat.Brisk():
			return seat.room, e.director
		case seat.YourTurn() && (!v.Person || touring || eager) && v.page.Load() == e.director:
			next, in = seat.room, e.director // the last has waited longest
		}
	}
	return next, in
}

// escortedIn reports whether the visitor is taken to a room without asking, and so needs no word of it.
func (v *Visitor) escortedIn(s *room.Scene) bool {
	d := v.entryIn(s.Fixture.Tournament).director
	return d != nil && (s.Brisk() && !busy(v.View()) || !v.Person && v.page.Load() == d)
}

// busy reports whether a view is of a game that another person expects its viewer to finish in this sitting.
func busy(here room.View) bool {
	return here.Seated && here.Playing() && !here.Solo && here.Clock.Days == 0
}

// busyOutside reports whether the visitor has such a game outside a tournament, or is on the way to one in another.
func (v *Visitor) busyOutside(d *director) bool {
	if here := v.View(); busy(here) || len(v.entries()) < 2 {
		return busy(here) && here.Fixture.Tournament != d.code
	}
	return slices.ContainsFunc(v.Lobby.seatsOf(v.Profile().ID), func(seat ownSeat) bool {
		return busy(seat.View) && seat.Source == room.Tournament && seat.Fixture.Tournament != d.code
	})
}

// lookForEntrants notes who is ready for a game, and reports whether anyone is here but busy with another.
func (d *director) lookForEntrants() (anyBusy bool) {
	if d.row.Status == tournament.Over {
		return false
	}
	d.lobby.mu.Lock()
	connections := make(map[tournament.ID]*Visitor, len(d.entered))
	for owner, visitors := range d.entered {
		connections[d.ids[owner]] = visitors[len(visitors)-1]
	}
	d.lobby.mu.Unlock()
	delete(connections, 0)
	running, present := d.row.Status == tournament.Running, make(map[tournament.ID]bool, len(connections))
	for id, v := range connections {
		if running && v.busyOutside(d) {
			anyBusy = true
		} else if v.page.Load() == d || d.row.Format != tournament.Arena {
			present[id] = true
		}
	}
	if !maps.Equal(present, d.present) {
		d.present, d.stale = present, true
	}
	return anyBusy && !d.row.InDays()
}

// settleIn follows the tournament whose game the visitor has just sat down to, and leaves the page of any other.
func (v *Visitor) settleIn() {
	here := v.View()
	if here.Scene == nil {
		return
	}
	if d := v.Lobby.directorOf(here.Fixture.Tournament); d != nil && here.Seated {
		if v.playIn(d); v.page.Load() != d {
			d.mu.Lock()
			defer d.mu.Unlock()
			d.follow(v)
		}
	} else if d != v.page.Load() {
		v.LeaveTournament()
	}
}

// backToTournament makes a visitor who has just come ready for the games of their tournaments, unless another
// connection of theirs is. It shows the page of one that is under way, and reports whether there was one.
func (v *Visitor) backToTournament(ctx context.Context) bool {
	var running *director
	for _, d := range v.Lobby.tournamentsOf(v.Profile().ID) {
		view := d.latest.Load().seenBy(v)
		if !view.Wanted() || slices.ContainsFunc(v.Lobby.visitorsOf(v.Profile().ID), func(other *Visitor) bool {
			return other.entryIn(d.code).director != nil && other.answers(ctx)
		}) {
			continue
		}
		if v.playIn(d); view.Status == tournament.Running {
			running = d
		}
	}
	return running != nil && v.visit(ctx, running, Resume) == nil
}

// ownTournament returns the visitor's tournament with a code, or with none their latest, or nil.
func (v *Visitor) ownTournament(code string) *director {
	for _, d := range slices.Backward(v.Lobby.tournamentsOf(v.Profile().ID)) {
		if code == "" || code == d.code {
			return d
		}
	}
	return nil
}

// FollowsLiveTournament reports whether the visitor has reason to sit without pressing a key, as at a projector.
func (v *Visitor) FollowsLiveTournament() bool {
	d := v.page.Load()
	return d != nil && d.latest.Load().Status == tournament.Running && !d.latest.Load().InDays()
}
