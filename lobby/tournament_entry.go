package lobby

import (
	"cmp"
	"context"
	"slices"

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
	own := v.ownSeats(ctx, func(seat ownSeat) bool {
		return intent != Watch && seat.Fixture.Tournament == d.code && seat.Playing() && seat.Brisk()
	})
	// Accounts can be made at will, so the address pays too. Its debt must not keep anyone from coming back, or from their game.
	if v.visited.Swap(true) && len(own) == 0 {
		if err := v.CountRows(ctx, len(d.latest.Load().Standings)); err != nil {
			return err
		}
	}
	if intent == Join {
		if err := d.checkNamesake(ctx, v); err != nil {
			return err
		}
	}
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
	if d.spectators() >= MaxFollowers && d.organiser != v.Profile().ID {
		return refusal.Limit.Refuse("This tournament has %d spectators, which is the limit.", MaxFollowers)
	}
	return nil
}

// spectators counts the followers besides one for each entrant. The caller holds l.mu.
func (d *director) spectators() int { return len(d.followers) - len(d.entered) }

// makeSpectator lets someone who has left before the start stay on the page only if it has room for them.
func (d *director) makeSpectator(owner account.ID) {
	d.lobby.mu.Lock()
	defer d.lobby.mu.Unlock()
	for _, v := range slices.Clone(d.entered[owner]) {
		v.stopPlaying(func(other *director) bool { return other == d })
		if d.spectators() > MaxFollowers && owner != d.organiser && v.page.Load() == d {
			v.leavePage()
		}
	}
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
