package tournament

import (
	"cmp"
	"slices"
)

// Score is what an entrant's games add up to. A forfeit counts as a game.
type Score struct {
	Points              float64
	Tiebreak            float64 // Sonneborn-Berger, in a league's standings
	Wins, Draws, Losses int
}

func (s *Score) add(share, points float64) {
	s.Points += points
	switch share {
	case 1:
		s.Wins++
	case 0:
		s.Losses++
	default:
		s.Draws++
	}
}

// compare puts the better score first.
func (s Score) compare(o Score) int {
	return cmp.Or(cmp.Compare(o.Points, s.Points), cmp.Compare(o.Tiebreak, s.Tiebreak), cmp.Compare(o.Wins, s.Wins))
}

// Standing is one line of the standings.
type Standing struct {
	Rank int // from 1, and shared by those whom nothing separates
	Entrant
	Score
	Reached int  // in a knockout, the index of their latest round; for the champion, the number of rounds
	Streak  bool // in an arena, their next game counts double
	Playing bool
}

// Standings ranks a knockout by the round reached, and the others by points, tie-break and wins.
// Equals are listed by seed, and whoever was removed comes last.
func (t *Tournament) Standings() []Standing {
	var tiebreaks map[ID]float64
	if t.header.Format == League {
		tiebreaks = t.sonnebornBerger()
	}
	reached := t.roundsReached()
	lines := make([]Standing, 0, len(t.players))
	for _, p := range t.field() {
		line := Standing{Entrant: p.Entrant, Score: p.Score, Reached: reached[p.ID], Streak: p.streak >= StreakFrom, Playing: p.busy > 0}
		line.State, line.Tiebreak = t.State(p.ID), tiebreaks[p.ID]
		lines = append(lines, line)
	}
	compare := func(a, b Standing) int {
		switch {
		case a.State == Removed && b.State != Removed:
			return 1
		case a.State != Removed && b.State == Removed:
			return -1
		case t.header.Format == Knockout:
			return cmp.Compare(b.Reached, a.Reached)
		}
		return a.compare(b.Score)
	}
	slices.SortStableFunc(lines, compare)
	for i := range lines {
		if lines[i].Rank = i + 1; i > 0 && compare(lines[i-1], lines[i]) == 0 {
			lines[i].Rank = lines[i-1].Rank
		}
	}
	return lines
}

// Podium returns ranks one to three, which may be shared, once the tournament has been played to
// its end. It leaves out whoever was removed or had no game.
func (t *Tournament) Podium() []Standing {
	if t.header.Status != Over || t.header.Cancelled {
		return nil
	}
	return slices.DeleteFunc(t.Standings(), func(s Standing) bool {
		return s.Rank > 3 || s.State == Removed || s.Wins+s.Draws+s.Losses == 0
	})
}
