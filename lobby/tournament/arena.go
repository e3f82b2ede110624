package tournament

import (
	"cmp"
	"slices"
	"time"

	"tictacssh/lobby/match"
)

// The rules of an arena.
const (
	// WaveEvery is the least time between two sets of pairings. Players gather meanwhile, so there are ranks to choose from.
	WaveEvery = 2 * time.Second
	// StreakFrom is how many wins in a row double the points of the games that follow.
	StreakFrom = 2
	// ScoringDraws is how many draws score between the same two players. A least number of moves would
	// not do: two programs play out a 3x3 draw as fast as they can agree one.
	ScoringDraws = 2
)

// scoreArena returns each seat's points for a game, and keeps count of streaks, draws and no-shows.
func (t *Tournament) scoreArena(game Pairing) (points [2]float64) {
	scores := game.Outcome != Agreed
	if scores && game.Result == match.Drawn {
		pair := [2]ID{slices.Min(game.Players[:]), slices.Max(game.Players[:])}
		t.draws[pair]++
		scores = t.draws[pair] <= ScoringDraws
	}
	for seat, share := range game.Points() {
		p := t.players[game.Players[seat]]
		if scores {
			points[seat] = 2 * share
		}
		if p.streak >= StreakFrom {
			points[seat] *= 2
		}
		if p.streak++; share < 1 {
			p.streak = 0
		}
		if game.Outcome == NoShow && share == 0 {
			p.noShowIn = game.Number
		}
	}
	return points
}

// arenaDue is Due for an arena.
func (t *Tournament) arenaDue(now time.Time, present map[ID]bool, rooms int) Step {
	step := Step{Wake: t.header.Ends()}
	if !now.Before(step.Wake) {
		return Step{Rows: t.end(false)}
	}
	if now.Before(t.waits.wave) {
		if t.waits.wave.Before(step.Wake) {
			step.Wake = t.waits.wave
		}
		return step
	}
	var free []*player
	active := 0
	for id, p := range t.players {
		if p.busy == 0 && present[id] && t.State(id) == Active {
			free, active = append(free, p), active+1
		} else if p.busy > 0 && p.State == Active {
			active++
		}
	}
	slices.SortFunc(free, func(a, b *player) int { return cmp.Or(a.compare(b.Score), cmp.Compare(a.Seed, b.Seed)) })
	pairs := pairByRank(free, func(a, b *player) bool {
		return active == 2 || !slices.Contains(a.last.Players[:], b.ID) && !slices.Contains(b.last.Players[:], a.ID)
	})
	// Where rooms are short, they go to those who have waited longest.
	waited := func(pair [2]*player) int { return min(pair[0].last.Number, pair[1].last.Number) }
	slices.SortStableFunc(pairs, func(a, b [2]*player) int { return cmp.Compare(waited(a), waited(b)) })
	for _, pair := range pairs[:min(len(pairs), max(rooms, 0))] {
		a, b := pair[0], pair[1]
		if a.balance > b.balance || a.balance == b.balance && a.last.Players[match.Opener] == a.ID {
			a, b = b, a
		}
		step.Pairings = append(step.Pairings, newPairing(0, a.ID, b.ID))
		t.waits.wave = now.Add(WaveEvery)
	}
	return step
}

// pairByRank pairs neighbours in a ranked list, as far as they may meet.
func pairByRank(ranked []*player, mayMeet func(a, b *player) bool) (pairs [][2]*player) {
	var waiting []*player
	for _, p := range ranked {
		if i := slices.IndexFunc(waiting, func(q *player) bool { return mayMeet(p, q) }); i >= 0 {
			pairs, waiting = append(pairs, [2]*player{waiting[i], p}), slices.Delete(waiting, i, i+1)
		} else {
			waiting = append(waiting, p)
		}
	}
	// Two who are left over may not meet each other, so they split the nearest pair that suits them.
	for i := len(pairs) - 1; i >= 0 && len(waiting) >= 2; i-- {
		for side, p := range pairs[i] {
			if q := pairs[i][1-side]; mayMeet(p, waiting[0]) && mayMeet(q, waiting[1]) {
				pairs[i] = [2]*player{p, waiting[0]}
				pairs, waiting = append(pairs, [2]*player{q, waiting[1]}), waiting[2:]
				break
			}
		}
	}
	// One who is left over replaces the nearest who has played since, or the last in rank would always sit out.
	for _, p := range waiting {
		for i := 2*len(pairs) - 1; i >= 0; i-- {
			if pair, side := &pairs[i/2], i%2; pair[side].last.Number > p.last.Number && mayMeet(p, pair[1-side]) {
				pair[side] = p
				break
			}
		}
	}
	return pairs
}
