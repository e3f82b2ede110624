package lobby

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"tictacssh/lobby/archive"
	"tictacssh/lobby/refusal"
	"tictacssh/lobby/secret"
	"tictacssh/lobby/store"
	"tictacssh/lobby/tournament"
)

// lookUpTournament returns the tournament with a code, from the store if it has finished, or nil.
func (v *Visitor) lookUpTournament(ctx context.Context, code string) (*director, error) {
	l := v.Lobby
	if d := l.directorOf(code); d != nil {
		return d, nil
	}
	if err := v.awaitRows(ctx); err != nil {
		return nil, err
	}
	row, entrants, pairings, err := l.services.Store.Tournament(code)
	if errors.Is(err, store.ErrNotFound) {
		return nil, nil
	} else if err != nil {
		return nil, l.services.Store.Refusal(err)
	}
	d := l.newDirector(row, entrants, pairings)
	l.mu.Lock()
	if l.tournaments.byCode[code] == nil && l.services.Running.Err() == nil {
		d.list()
		l.tournaments.running.Go(d.run)
	}
	d = cmp.Or(l.tournaments.byCode[code], d)
	l.mu.Unlock()
	v.oweRows(len(entrants) + len(pairings))
	return d, nil
}

// Tournament returns the page of the tournament with a code.
func (v *Visitor) Tournament(ctx context.Context, typed string) (view tournament.View, err error) {
	var d *director
	code := secret.Read(typed)
	err = v.guess(ctx, func() (err error) {
		if d, err = v.lookUpTournament(ctx, code); d == nil && err == nil {
			return refusal.UnknownCode.Refuse("No tournament has the code %.20q. Check it, or ask for a new invite.", code)
		}
		return err
	})
	if err != nil {
		return view, err
	}
	page := d.latest.Load()
	if err := v.CountRows(ctx, len(page.Standings)+len(page.CrossTable)); err != nil {
		return view, err
	}
	d.mu.Lock()
	defer d.mu.Unlock()
	return d.viewOf(v), nil
}

// TournamentGames returns a page of a tournament's games, oldest first, and the tournament itself.
func (v *Visitor) TournamentGames(ctx context.Context, code string, number int) (view tournament.View, page archive.Page[archive.PairedGame], err error) {
	page, err = archive.PagedBy(GamesPerPage, number, func(skip, count int) ([]archive.PairedGame, error) {
		if view, err = v.Tournament(ctx, code); err != nil {
			return nil, err
		}
		db := v.Lobby.services.Store
		games, err := db.TournamentGames(view.Code, skip, count)
		v.oweRows(len(games))
		return games, db.Refusal(err)
	})
	if err != nil {
		return view, page, err
	}
	view, err = v.Tournament(ctx, code) // again, so that it names everyone in those games
	return view, page, err
}

// Tournaments returns the unfinished ones that the visitor has opened or entered. It waits for none of them.
func (v *Visitor) Tournaments() (views []tournament.View) {
	for _, d := range v.Lobby.tournamentsOf(v.Profile().ID) {
		if view := d.latest.Load().seenBy(v); view.Status != tournament.Over {
			views = append(views, view)
		}
	}
	return views
}

// publicTournaments returns some of the unfinished public ones: those that can be entered first, and then the largest. The caller holds l.mu.
func (l *Lobby) publicTournaments() (pages []*tournament.Page) {
	for _, d := range l.tournaments.public {
		pages = append(pages, d.latest.Load().Page)
	}
	appeal := func(p *tournament.Page) int {
		if p.TakesEntries() {
			return len(p.Standings) + tournament.Arena.Limit()
		}
		return len(p.Standings)
	}
	slices.SortStableFunc(pages, func(a, b *tournament.Page) int { return appeal(b) - appeal(a) })
	return pages[:min(len(pages), overviewGames)]
}
