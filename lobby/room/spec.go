package room

import (
	"cmp"
	"math/rand/v2"
	"net/netip"
	"slices"
	"time"

	"tictacssh/engine"
	"tictacssh/engine/bot"
	"tictacssh/lobby/account"
	"tictacssh/lobby/match"
	"tictacssh/lobby/secret"
	"tictacssh/lobby/store"
)

// Source is what a game was started by. The values are stored.
type Source string

// The sources.
const (
	Invite     Source = ""
	Challenge  Source = "challenge"
	Queue      Source = "queue" // while such a room waits, it lasts only as long as its host's connection
	Tournament Source = "tournament"
)

// Starter says who moves first in a room's first game, as its host sees it.
type Starter string

// The starters. Anything but Toss makes a room casual.
const (
	Toss Starter = "toss"
	Me   Starter = "me"
	Them Starter = "them"
)

// Spec is all that a game starts from. Nobody has to be connected.
type Spec struct {
	Code    string
	Name    string // agreed between the players, if they meet by one
	Source  Source
	Origin  netip.Prefix  // whose allowances the room counts against, if valid
	Fixture store.Fixture // in a tournament, which also says who starts
	match.Terms
	Host, Guest    store.Seat // with no Guest, the room waits for one
	For            store.Seat // if set, only its owner can be the guest
	BestOf         int
	First          Starter
	Moves          []engine.Move // already on the board
	Casual, Public bool
}

// SeatFor returns the seat of an account.
func SeatFor(p account.Profile) store.Seat {
	return store.Seat{Owner: p.ID, Name: p.Name, Wish: p.Mark, Bot: p.Bot}
}

// SeatForComputer returns the seat of the computer at a level.
func SeatForComputer(level bot.Level) store.Seat {
	name := string(level)
	if len(name) == 1 {
		name = "level " + name
	}
	return store.Seat{Level: string(level), Name: "Computer (" + name + ")"}
}

// Open stores a new room, and starts its game if both seats are filled. Host, which may be nil, is put in the host's seat.
func Open(services *Services, observer Observer, spec Spec, host *Viewer) (*Room, error) {
	board, err := match.New(spec.Terms, false, time.Now()).WithMoves(spec.Moves)
	if err != nil {
		return nil, err
	}
	board.Given, spec.Host.Host = len(spec.Moves), true
	r := &Room{services: services, observer: observer}
	r.stamp, r.Room = r.newStamp(), store.Room{
		Code: spec.Code, Name: spec.Name, Source: string(spec.Source), Origin: spec.Origin, Public: spec.Public, First: string(spec.First), Match: board,
		For: spec.For, BestOf: spec.BestOf, Fixture: spec.Fixture, Casual: spec.Casual || spec.First != Toss && spec.Source != Tournament || board.Given > 0,
	}
	next := r.state
	next.Seats, next.holders[0] = [2]store.Seat{spec.Host, spec.Guest}, host
	if spec.Solo && spec.Guest.Owner == spec.Host.Owner {
		next.holders[1] = host
	}
	if host == nil {
		next.Match.Away[0] = board.Since
	} else {
		next.Seats[0].Route = host.Route
	}
	return r, r.locked(func() (err error) {
		if spec.Guest == (store.Seat{}) {
			err = r.commit(&next)
		} else {
			err = r.startFirstGame(next)
		}
		if err != nil {
			r.closed = true
			r.stop()
		}
		return err
	})
}

// Reopen brings back a stored room, with nobody in it yet.
func Reopen(services *Services, observer Observer, saved store.Room, now time.Time) {
	r := &Room{services: services, observer: observer}
	r.mu.Lock()
	defer r.unlock()
	r.Room, r.stamp = saved, r.newStamp()
	if !r.waiting() {
		r.Match = r.Match.Restarted(now)
	}
	for seat := range r.Seats {
		if r.Seats[seat].Owner != (account.ID{}) {
			r.Match.Away[seat] = now
		}
	}
	r.publish()
}

func (r *Room) startFirstGame(next state, events ...Event) error {
	how, hostStarts := Chosen, Starter(r.First) == Me
	if Starter(r.First) == Toss {
		how, hostStarts = Tossed, rand.IntN(2) == 0
	}
	if !hostStarts {
		next.swap()
	}
	return r.start(&next, how, events...)
}

func (s *state) swap() {
	slices.Reverse(s.Seats[:])
	slices.Reverse(s.holders[:])
}

// start begins a game between the seats as they are ordered, on the terms and from the given moves of next's match.
func (r *Room) start(next *state, how Detail, events ...Event) error {
	now := time.Now()
	next.Unfiled = !r.mayFile(&next.Seats)
	rated, err := r.rate(next, now)
	if err != nil {
		return r.services.Store.Refusal(err)
	}
	if err := next.newMatch(rated, now); err != nil {
		return err
	}
	next.GameID, next.stamp = secret.New(secret.GameID), r.newStamp()
	next.rematch, next.proposal, next.For, next.Aided = [2]bool{}, Format{}, store.Seat{}, false
	next.assignMarks()
	first := next.Match.ToAct()
	events = append(events, Event{Kind: Started, Detail: how, Name: next.names()[first], Mark: next.Seats[first].Mark})
	if next.Unfiled {
		events = append(events, Event{Kind: Unkept, Detail: ManyGames})
	}
	return r.commit(next, events...)
}

// newMatch replaces the match by a fresh one with the same terms and given moves.
func (s *state) newMatch(rated bool, now time.Time) (err error) {
	given := s.Match.Moves[:s.Match.Given]
	if s.Match, err = match.New(s.Match.Terms, rated, now).WithMoves(given); err != nil {
		return err
	}
	s.Match.Given = len(given)
	for _, seat := range match.Seats() {
		if s.holders[seat] == nil && s.Seats[seat].Level == "" {
			s.Match = s.Match.Leave(seat, now)
		} else if s.holders[seat] != nil && s.Match.Clock.Timed() {
			s.Match.Lag[seat] = s.holders[seat].lag()
		}
	}
	return nil
}

// lightPlay is how many games a day a person may well play.
const lightPlay = 50

// mayFile counts a game against the allowances of its players and of the room's network. A network has a second
// one for those who play little, so that a few programs cannot use up an office's.
func (r *Room) mayFile(seats *[2]store.Seat) bool {
	s := r.services
	if s.Filed == nil || !r.Origin.IsValid() || seats[0].Player == 0 && seats[1].Player == 0 {
		return true
	}
	light := true
	for _, player := range slices.Compact([]store.PlayerID{seats[0].Player, seats[1].Player}) {
		if player == 0 {
			continue
		}
		allowance := s.FiledByPlayer.Bucket(player)
		if !allowance.Allow() {
			return false
		}
		light = light && float64(allowance.Burst())-allowance.Tokens() <= lightPlay
	}
	return s.Filed.Allow(r.Origin.Addr()) || light && s.FiledLight.Allow(r.Origin.Addr())
}

// rate decides whether the next game is rated, and if so looks up both ratings.
func (r *Room) rate(next *state, now time.Time) (bool, error) {
	db, game, seats := r.services.Store, next.Match.Variant.Game, &next.Seats
	for i := range seats {
		seats[i].Rating, seats[i].Provisional, seats[i].Change = 0, false, 0
	}
	if r.Casual || next.Unfiled || !game.Preset() || seats[0].Player == 0 || seats[1].Player == 0 || seats[0].Player == seats[1].Player {
		return false, nil
	}
	standings, rated, err := db.Rivals([2]store.PlayerID{seats[0].Player, seats[1].Player}, game, now)
	if !rated {
		return false, err
	}
	for i, standing := range standings {
		seats[i].Rating, seats[i].Provisional = standing.Rating, standing.Provisional
	}
	return true, nil
}

// assignMarks gives each player the letter that they chose, the host first, and the others X or O by their colour.
func (s *state) assignMarks() {
	defaults := [2]string{"X", "O"}
	marks := [2]string{s.Seats[0].Wish, s.Seats[1].Wish}
	if marks[0] == marks[1] {
		marks[slices.IndexFunc(s.Seats[:], func(seat store.Seat) bool { return !seat.Host })] = ""
	}
	for _, seat := range match.Seats() {
		side := s.Match.SideOf(seat)
		if defaults[side] == marks[seat.Other()] {
			side = side.Other()
		}
		marks[seat] = cmp.Or(marks[seat], defaults[side])
		s.Seats[seat].Mark = marks[seat]
	}
}
