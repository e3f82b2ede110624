package lobby

import (
	"cmp"
	"context"
	"net/netip"
	"slices"
	"time"

	"tictacssh/engine"
	"tictacssh/lobby/account"
	"tictacssh/lobby/match"
	"tictacssh/lobby/quota"
	"tictacssh/lobby/refusal"
	"tictacssh/lobby/room"
	"tictacssh/lobby/store"
	"tictacssh/lobby/tournament"
)

// strangersShare limits a network that is not the organiser's to this part of a public tournament's places.
const strangersShare = 4

// entrySeat returns who the visitor is in a tournament: a player under their stored name, which is the one that lasts.
func (v *Visitor) entrySeat() store.Seat {
	seat := room.SeatFor(v.Profile())
	if seat.Route = v.Route; v.Profile().Stored() {
		seat.Name = v.StoredName()
	}
	return seat
}

// visit takes the visitor to a tournament's page. Join also enters them, and with Watch the connection gets none of their games.
// Each visit is a write or a whole page, so an account that makes very many has to wait.
func (v *Visitor) visit(ctx context.Context, d *director, intent Intent) error {
	if v.Lobby.tournaments.visits.Bucket(v.Handle()).Wait(ctx) != nil {
		v.End() // the session has ended while it waited
	}
	own := v.ownSeats(ctx, func(seat ownSeat) bool {
		return intent != Watch && seat.Fixture.Tournament == d.code && seat.Playing() && seat.Brisk()
	})
	return v.Hold(func() (err error) {
		if intent == Join && d.latest.Load().TakesEntries() {
			if err := v.Register(); err != nil {
				return err
			}
		}
		d.mu.Lock()
		defer d.mu.Unlock()
		switch intent {
		case Join:
			err = d.enter(v)
		case Watch:
			err = d.mayWatch(v)
		}
		if err != nil {
			return err
		}
		if d.greet(v, intent != Watch); len(own) > 0 && v.Room() == nil {
			_ = own[0].room.Resume(v.Viewer) // if it has closed, the page says what came of it
		}
		return nil
	})
}

func (d *director) mayWatch(v *Visitor) error {
	d.lobby.mu.Lock()
	defer d.lobby.mu.Unlock()
	if len(d.followers)-len(d.entered) >= MaxFollowers && d.organiser != v.Profile().ID {
		return refusal.Limit.Refuse("This tournament has %d spectators, which is the limit.", MaxFollowers)
	}
	return nil
}

// enter makes the visitor an entrant, or ends their pause. An entrant who comes back to a finished tournament is shown how it ended.
func (d *director) enter(v *Visitor) error {
	owner := v.Profile().ID
	id, known := d.ids[owner]
	if d.takeResults(); known && (d.row.Status == tournament.Over || d.rules.State(id) == tournament.Active) {
		return nil
	}
	if known {
		return d.decide(d.rules.Enter(id, 0))
	}
	rows, err := d.admit(v)
	if err != nil {
		return err
	}
	if err := d.decide(rows, nil); err != nil {
		delete(d.entrants, rows.Entrants[0].ID)
		delete(d.ids, owner)
		return err
	}
	d.lobby.mu.Lock()
	defer d.lobby.mu.Unlock()
	d.claim(owner)
	return nil
}

// admit checks a new entrant and makes their place ready. The rows are still to be saved.
func (d *director) admit(v *Visitor) (tournament.Rows, error) {
	db, seat := d.lobby.services.Store, v.entrySeat()
	standing, err := db.Standing(seat.Player, d.row.Variant.Game)
	if err != nil {
		return tournament.Rows{}, db.Refusal(err)
	}
	rows, err := d.rules.Enter(d.lastID+1, standing.Rating)
	if err == nil {
		err = d.mayEnter(v)
	}
	if err == nil {
		d.lastID++
		d.ids[seat.Owner], d.entrants[d.lastID] = d.lastID, &entrant{store.Entrant{Seat: seat}, quota.Origin(v.Address)}
	}
	return rows, err
}

// mayEnter applies the limits, and keeps a public tournament from those whom its organiser has not chosen, as mayTake does a seat.
func (d *director) mayEnter(v *Visitor) error {
	entered := slices.DeleteFunc(v.Tournaments(), func(view tournament.View) bool { return !view.Self().Plays() })
	if len(entered) >= MaxEntered {
		return refusal.Limit.Refuse("You are in %d unfinished tournaments, which is the limit. Withdraw from one first.", MaxEntered)
	}
	organiser := d.row.Organiser
	if !d.row.Public || organiser.Owner == v.Profile().ID {
		return nil
	}
	neighbours, origin := 0, quota.Origin(v.Address)
	for _, e := range d.entrants {
		if e.origin == origin && origin != d.origin && d.lobby.perAddress {
			neighbours++
		}
	}
	blocked, err := d.lobby.accounts.Blocks(organiser.Owner, v.Handles()...)
	switch {
	case v.Profile().Bot && !organiser.Bot:
		return refusal.Forbidden.Refuse("A program cannot enter a person's public tournament. You can still watch it.")
	case blocked || neighbours >= d.row.Format.Limit()/strangersShare: // one sentence for both, so that a block does not show
		return tournament.Full.Refuse("This tournament has no place for you. You can still watch it.")
	}
	return err
}

var errNoTournament = tournament.NotEntered.Refuse("You are not on a tournament's page. Go to one with: watch CODE")

// onPage runs a change under the lock of the tournament that the visitor follows.
func (v *Visitor) onPage(change func(*director) error) error {
	d := v.page.Load()
	if d == nil {
		return errNoTournament
	}
	d.mu.Lock()
	defer d.mu.Unlock()
	d.takeResults()
	return change(d)
}

// asOrganiser is onPage for what only the organiser, or an administrator, may do.
func (v *Visitor) asOrganiser(change func(*director) error) error {
	return v.onPage(func(d *director) error {
		if !d.latest.Load().seenBy(v).Organises && !v.Admin {
			return refusal.Forbidden.Refuse("Only the organiser, %s, can do that.", d.latest.Load().Organiser)
		}
		return change(d)
	})
}

// StartTournament starts the tournament that the visitor follows.
func (v *Visitor) StartTournament() error {
	return v.asOrganiser(func(d *director) error { return d.decide(d.rules.Start(time.Now())) })
}

// CancelTournament ends the tournament that the visitor follows, with no podium.
func (v *Visitor) CancelTournament() error {
	return v.asOrganiser(func(d *director) error { return d.decide(d.rules.Cancel()) })
}

// RemoveEntrant takes someone out of the tournament that the visitor follows, and returns their name.
func (v *Visitor) RemoveEntrant(typed string) (name string, err error) {
	err = v.asOrganiser(func(d *director) error {
		view, folded := d.viewOf(v), account.Fold(account.CleanText(typed))
		for id, person := range view.People {
			if account.Fold(person.Name) != folded {
				continue
			}
			if name = person.Name; id == view.You { // or an organiser could have any game that they are losing unrated
				return engine.BadOption.Refuse("%s is you. To leave the tournament, withdraw.", name)
			}
			return d.decide(d.rules.Remove(id))
		}
		return tournament.NotEntered.Refuse("Nobody in this tournament is called %.30q.", account.CleanText(typed))
	})
	return name, err
}

// Withdraw takes the visitor out of the tournament that they follow. In a running arena it is a pause.
func (v *Visitor) Withdraw() error {
	return v.onPage(func(d *director) error {
		id := d.ids[v.Profile().ID]
		if state := d.rules.State(id); state == tournament.Paused && d.row.Status == tournament.Running {
			return match.NotNow.Refuse("You are already taking a pause.")
		} else if state != tournament.Active && d.row.Status != tournament.Over {
			return tournament.NotEntered.Refuse("You are not playing in this tournament.")
		}
		return d.decide(d.rules.Withdraw(id))
	})
}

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

// recognise takes a new guest for an entrant who came by the same route, gave the same name, and has gone. The route
// alone does for a private room, but a whole office enters a tournament by one. That is weak proof, so it
// must open nothing but this one entry. It takes mu.
func (d *director) recognise(ctx context.Context, v *Visitor, name string) error {
	var alike []account.ID
	folded := account.Fold(account.CleanText(name))
	d.mu.Lock()
	for _, e := range d.entrants {
		if e.Seat.Route == v.Route && e.Seat.Guest != "" && e.Seat.Owner != d.row.Organiser.Owner && account.Fold(e.Seat.Name) == folded {
			alike = append(alike, e.Seat.Owner)
		}
	}
	d.mu.Unlock()
	if l := v.Lobby; len(alike) != 1 || len(l.tournamentsOf(alike[0])) != 1 ||
		slices.ContainsFunc(l.seatsOf(alike[0]), func(seat ownSeat) bool { return seat.Fixture.Tournament != d.code }) ||
		slices.ContainsFunc(l.visitorsOf(alike[0]), func(other *Visitor) bool { return other.answers(ctx) }) {
		return nil
	}
	return v.returnAs(alike[0])
}

// callEntrants tells of the start those entrants' connections that will not be taken to a game.
func (d *director) callEntrants() {
	event := room.Event{Kind: room.Called, Room: d.code, Name: cmp.Or(d.row.Title, "Your "+string(d.row.Format))}
	for owner, id := range d.ids {
		for _, v := range d.lobby.visitorsOf(owner) {
			if v.page.Load() != d && d.rules.State(id) == tournament.Active {
				v.Tell(event)
			}
		}
	}
}
