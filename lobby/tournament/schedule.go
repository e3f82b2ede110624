package tournament

import (
	"slices"
	"time"

	"tictacssh/lobby/match"
)

// What counts as staying away from a league or knockout.
const (
	// MaxAway is how long in all an entrant may be missing between two games, while they have one to play.
	// Absences add up, or two who were never present together could put off their game for ever.
	MaxAway    = 3 * time.Minute
	MaxNoShows = 2 // in a row
)

// scheduleDue is Due for a league or knockout.
func (t *Tournament) scheduleDue(now time.Time, present map[ID]bool, rooms int) Step {
	var games []Pairing
	if t.header.Format == League {
		games = t.leagueGames()
	} else {
		games = t.knockoutGames()
	}
	if len(games)+len(t.playing) == 0 {
		return Step{Rows: t.end(false)}
	}
	step := t.withdrawAbsent(games, now, present)
	if !step.Empty() {
		return step
	}
	free := map[ID]bool{}
	for id, p := range t.players {
		free[id] = present[id] && p.busy == 0
	}
	for _, game := range games {
		switch a, b := game.Players[0], game.Players[1]; {
		case t.out(a) && t.out(b):
			game.Outcome, game.Result = Forfeit, match.Undecided
		case t.out(a):
			game.Outcome, game.Result = Forfeit, match.ResponderWins
		case t.out(b):
			game.Outcome, game.Result = Forfeit, match.OpenerWins
		case game.Outcome == BySeed:
		case rooms > 0 && (t.header.InDays() || free[a] && free[b]):
			rooms, free[a], free[b] = rooms-1, false, false
		default:
			continue
		}
		step.Pairings = append(step.Pairings, game)
	}
	return step
}

// withdrawAbsent withdraws those who have stayed away from their games, and wakes when the next would have.
func (t *Tournament) withdrawAbsent(games []Pairing, now time.Time, present map[ID]bool) (step Step) {
	if t.header.InDays() {
		return step
	}
	w := &t.waits
	for id := range w.missed {
		w.away[id] += now.Sub(w.looked)
	}
	w.looked, w.missed = now, map[ID]bool{}
	wanted := map[ID]bool{}
	for _, game := range games {
		if game.Outcome == Playing && !slices.ContainsFunc(game.Players[:], t.out) {
			wanted[game.Players[0]], wanted[game.Players[1]] = true, true
		}
	}
	for _, id := range t.seeds {
		p := t.players[id]
		if !wanted[id] || p.busy > 0 || present[id] && p.noShows < MaxNoShows {
			continue
		}
		w.missed[id] = true
		wait := max(MaxAway-w.away[id], w.grace.Sub(now))
		if wait <= 0 || p.noShows >= MaxNoShows {
			e := p.Entrant
			e.State = Withdrawn
			step.Entrants = append(step.Entrants, e)
		} else if at := now.Add(wait); step.Wake.IsZero() || at.Before(step.Wake) {
			step.Wake = at
		}
	}
	return step
}
