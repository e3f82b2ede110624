package lobby

import (
	"cmp"
	"slices"
	"time"

	"tictacssh/lobby/match"
	"tictacssh/lobby/store"
)

func (r *room) startFirstGame(next state) error {
	switch Starter(r.First) {
	case Me:
		return r.start(next, "%s starts, as %s.")
	case Them:
		return r.start(next.swapped(), "%s starts, as %s.")
	}
	if random(2) == 1 {
		next = next.swapped()
	}
	return r.start(next, "The coin toss goes to %s, who starts as %s.")
}

func (s state) swapped() state {
	slices.Reverse(s.Seats[:])
	slices.Reverse(s.holders[:])
	return s
}

// start begins a game between the seats as they are ordered. The headline takes the first mover's name and mark.
func (r *room) start(next state, headline string) error {
	now := time.Now()
	rated, err := r.rate(&next, now)
	if err != nil {
		return r.lobby.fault(err)
	}
	next.GameID, next.stamp, next.rematch = newSecret(idLength), r.lobby.stamp(), [2]bool{}
	next.Match = match.New(r.Match.Terms, rated, now)
	for _, side := range sides {
		if next.holders[side] == nil && next.Seats[side].Level == "" {
			next.Match = next.Match.Leave(side, now)
		}
	}
	assignMarks(&next.Seats)
	first, _ := next.names()
	news := event(headline, first, next.Seats[0].Mark)
	if !next.Match.Solo {
		news.Kind = Arrival
	}
	return r.commit(next, news)
}

// rate decides whether the next game is rated, and if so looks up both ratings.
func (r *room) rate(next *state, now time.Time) (bool, error) {
	game, seats := r.Match.Variant.Game, &next.Seats
	for side := range seats {
		seats[side].Rating, seats[side].Provisional, seats[side].Change = 0, false, 0
	}
	if r.Casual || !game.Preset() || seats[0].Player == 0 || seats[1].Player == 0 || seats[0].Player == seats[1].Player {
		return false, nil
	}
	if allowed, err := r.lobby.store.MayRate(seats[0].Player, seats[1].Player, now); !allowed {
		return false, err
	}
	for side := range seats {
		standing, err := r.lobby.store.Standing(seats[side].Player, game)
		if err != nil {
			return false, err
		}
		seats[side].Rating, seats[side].Provisional = standing.Rating, standing.Provisional
	}
	return true, nil
}

// assignMarks gives each side the letter that it chose, the host first, and the others X or O.
func assignMarks(seats *[2]store.Seat) {
	defaults := [2]string{"X", "O"}
	marks := [2]string{seats[0].Wish, seats[1].Wish}
	if marks[0] == marks[1] {
		marks[slices.IndexFunc(seats[:], func(seat store.Seat) bool { return !seat.Host })] = ""
	}
	for side := range marks {
		fallback := defaults[side]
		if fallback == marks[1-side] {
			fallback = defaults[1-side]
		}
		marks[side] = cmp.Or(marks[side], fallback)
		seats[side].Mark = marks[side]
	}
}
