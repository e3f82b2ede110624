package lobby

import (
	"cmp"
	"time"
	"unicode/utf8"

	"tictacssh/engine"
	"tictacssh/lobby/account"
	"tictacssh/lobby/quota"
	"tictacssh/lobby/refusal"
	"tictacssh/lobby/secret"
	"tictacssh/lobby/store"
	"tictacssh/lobby/tournament"
)

// TournamentOptions is what a tournament has besides the options of its games.
type TournamentOptions struct {
	Format           tournament.Format
	Title            string
	Length, StartsIn time.Duration
	NoPlay           bool // the organiser does not enter
}

// tournamentRow checks a request to Organise, and returns the row of its tournament.
func (r Request) tournamentRow() (store.Tournament, error) {
	o := r.Tournament
	rows, err := tournament.Open(tournament.Settings{Format: o.Format, Variant: r.Variant, Clock: r.Clock, Length: o.Length, StartsIn: o.StartsIn}, time.Now())
	if err != nil {
		return store.Tournament{}, err
	}
	row := store.Tournament{Header: *rows.Header, Title: account.CleanText(o.Title), Public: r.Public, Casual: r.Casual}
	if utf8.RuneCountInString(row.Title) > MaxTitle {
		return row, engine.BadOption.Refuse("A title can have at most %d characters.", MaxTitle)
	}
	return row, nil
}

// organise opens a tournament, and takes the visitor to its page. It needs Hold.
func (v *Visitor) organise(request Request) error {
	row, err := request.tournamentRow()
	if err == nil && row.Title != "" {
		err = v.Sanctioned(account.Mute)
	}
	if err = cmp.Or(err, v.needWayBack()); err != nil {
		return err
	}
	if err := v.Register(); err != nil {
		return err
	}
	row.Organiser, row.Origin = v.entrySeat(), quota.Origin(v.Address)
	d := v.Lobby.newDirector(row, nil, nil)
	d.mu.Lock()
	defer d.mu.Unlock()
	rows := tournament.Rows{Header: &row.Header}
	if !request.Tournament.NoPlay {
		if rows, err = d.admit(v); err != nil {
			return err
		}
		rows.Header = &row.Header
	}
	if err := v.Lobby.reserveTournament(d); err != nil {
		return err
	}
	if err := d.save(rows); err != nil {
		d.unlist()
		return err
	}
	d.greet(v, !request.Tournament.NoPlay)
	return nil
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

// cancelTournaments cancels those that a code, an organiser's name or an address means, and returns how many.
func (l *Lobby) cancelTournaments(target string) (count int, err error) {
	code, name, network := secret.Read(target), account.Fold(target), account.Network(target)
	for _, d := range l.allTournaments() {
		d.mu.Lock()
		if d.row.Status != tournament.Over && (d.code == code || d.origin.Overlaps(network) || name != "" && account.Fold(d.row.Organiser.Name) == name) {
			count, err = count+1, cmp.Or(err, d.decide(d.rules.Cancel()))
		}
		d.mu.Unlock()
	}
	return count, err
}
