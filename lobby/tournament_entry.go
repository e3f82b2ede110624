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
	if v.Profile().Stored() {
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
	if intent == Join {
		if err := d.checkNamesake(ctx, v); err != nil {
			return err
		}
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
	again := d.mayHaveEntered(v)
	rows, err := d.admit(v)
	if err != nil && again {
		return engine.CodeOf(err).Refuse("%s If you have entered already, use the resume command that your screen showed.", err)
	} else if err != nil {
		return err
	}
	if err := d.decide(rows, nil); err != nil {
		delete(d.entrants, rows.Entrants[0].ID)
		delete(d.ids, owner)
		return err
	}
	if again {
		v.Tell(room.Event{Kind: room.GuestSeat, Detail: room.Entered, Room: d.code})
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
		err = cmp.Or(v.needWayBack(), d.mayEnter(v))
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

// checkNamesake refuses a new guest who has the name of one who entered and has gone. It is most likely that guest, who
// has run the invite again. But a whole office shares a network and can read the names, so only the token proves it. It takes mu.
func (d *director) checkNamesake(ctx context.Context, v *Visitor) error {
	if latest := d.latest.Load(); !v.Profile().Guest() || latest.Status == tournament.Over || latest.seenBy(v).You != 0 {
		return nil
	}
	var alike []store.Seat
	folded := account.Fold(v.Profile().Name)
	d.mu.Lock()
	for _, e := range d.entrants {
		if e.Seat.Guest != "" && e.Plays() && account.Fold(e.Seat.Name) == folded {
			alike = append(alike, e.Seat)
		}
	}
	d.mu.Unlock()
	if len(alike) != 1 || slices.ContainsFunc(d.lobby.visitorsOf(alike[0].Owner), func(other *Visitor) bool { return other.replies(ctx) }) {
		return nil
	}
	return refusal.NameTaken.Refuse("The guest %s has entered already. If that is you, use the resume command that your screen showed; if not, choose another name.", alike[0].Name)
}

// mayHaveEntered reports whether the visitor is a guest, and one who has entered from their network is not connected.
func (d *director) mayHaveEntered(v *Visitor) bool {
	if !v.Profile().Guest() || d.row.Status == tournament.Over {
		return false
	}
	for _, e := range d.entrants {
		// A restart forgets where entrants came from.
		if e.Seat.Guest != "" && e.Plays() && (e.origin == quota.Origin(v.Address) || !e.origin.IsValid()) && len(d.lobby.visitorsOf(e.Seat.Owner)) == 0 {
			return true
		}
	}
	return false
}

// needWayBack keeps from tournaments a guest who was let back into a room without their token. They could not return to one.
func (v *Visitor) needWayBack() error {
	if v.Credential().Kind == account.SameRoute {
		return match.NotNow.Refuse("You came back without your resume command, so a tournament could not keep your place. Use a new connection for it.")
	}
	return nil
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
