package room

import (
	"net/netip"
	"time"

	"tictacssh/engine"
	"tictacssh/lobby/account"
	"tictacssh/lobby/match"
	"tictacssh/lobby/store"
)

// Stamp identifies one board of one game. A move names the stamp that it was made for.
type Stamp uint64

// Scene is a room at one moment. It never changes.
type Scene struct {
	match.Match
	Code       string
	Name       string // the agreed name, if the room has one
	Source     Source
	Origin     netip.Prefix
	Fixture    store.Fixture
	GameID     string // empty while waiting
	Stamp      Stamp
	Public     bool
	Players    [2]Player // by match.Seat; while waiting there is only the first
	Draws      int       // in this room so far
	Spectators int
	Lonely     bool // a place in the queue has waited long enough to suggest the computer
	Closed     bool
	Why        Detail          // it closed
	For        account.Profile // while a challenge waits, whom it is for
	BestOf     int             // games in the match; 0 for single games
	Proposal   Format          // of the rematch on offer, if it differs
}

// Player is whoever has one seat of a scene.
type Player struct {
	Name         string
	Mark         string
	Connected    bool
	Computer     bool
	Bot          bool // an account that is marked as a program
	Wins         int  // in this room so far
	Rating       int  // 0 unless the game started as rated
	Provisional  bool
	Change       int // what the finished game did to Rating
	WantsRematch bool

	Account   account.Profile // the owner, with the name and the mark that they came with
	Parked    bool            // the owner left by choice, so is not brought back unasked
	Host      bool
	Companion bool // the second player at one keyboard, who is not the owner
	Route     string
	holder    *Viewer
}

func (r *Room) compose() *Scene {
	scene := &Scene{
		Match: r.Match, Code: r.Code, Name: r.Name, Source: Source(r.Source), Origin: r.Origin, GameID: r.GameID, Stamp: r.stamp, Public: r.Public,
		Draws: r.Draws, Spectators: len(r.spectators), Lonely: r.lonely && r.waiting(), Closed: r.closed, Why: r.why,
		For: account.Profile{ID: r.For.Owner, Name: r.For.Name, Bot: r.For.Bot}, BestOf: r.BestOf, Proposal: r.proposal, Fixture: r.Fixture,
	}
	names := r.names()
	for i, seat := range r.Seats {
		scene.Players[i] = Player{
			Name: names[i], Mark: seat.Mark, Connected: r.holders[i] != nil || seat.Level != "", Computer: seat.Level != "", Bot: seat.Bot,
			Wins: seat.Wins, Rating: seat.Rating, Provisional: seat.Provisional, Change: seat.Change, WantsRematch: r.rematch[i],
			Account: account.Profile{ID: seat.Owner, Name: seat.Name, Mark: seat.Wish, Bot: seat.Bot},
			Parked:  seat.Parked, Route: seat.Route, Host: seat.Host, Companion: r.companion(&seat), holder: r.holders[i],
		}
	}
	return scene
}

// names returns the names by seat. The host keeps a name that both have.
func (s *state) names() (names [2]string) {
	host := match.Opener
	if !s.Seats[host].Host {
		host = match.Responder
	}
	names[host], names[host.Other()] = account.Distinct(s.Seats[host].Name, s.Seats[host.Other()].Name)
	return names
}

// Label returns the name as others should see it, which says if it is a program's.
func (p *Player) Label() string { return account.Labelled(p.Name, p.Bot) }

// HostFirst returns the seats in an order that a rematch does not change.
func (s *Scene) HostFirst() [2]match.Seat {
	if s.Players[match.Responder].Host {
		return [2]match.Seat{match.Responder, match.Opener}
	}
	return match.Seats()
}

// Due returns when the game ends, or the empty invite closes, if nothing else happens. It is zero if there is no such time.
func (s *Scene) Due() (at time.Time) {
	if s.Playing() {
		at, _ = s.Deadline()
	} else if s.Waiting() && s.Empty() {
		at = s.Since.Add(EmptyRoomLasts)
	}
	return at
}

// Waiting reports whether the room still lacks its second player.
func (s *Scene) Waiting() bool { return s.GameID == "" }

// Seeking reports whether the room is a place in the queue.
func (s *Scene) Seeking() bool { return s.Waiting() && s.Source == Queue }

// Playing reports whether a game is under way.
func (s *Scene) Playing() bool { return !s.Waiting() && !s.Over() }

// Empty reports whether nobody is in a seat.
func (s *Scene) Empty() bool { return s.Players[0].holder == nil && s.Players[1].holder == nil }

// Finished reports whether the game is over, and no other is to follow in its match.
func (s *Scene) Finished() bool { return s.Over() && !s.MatchGoesOn() }

// BetweenTwo reports whether two people have a game or a match under way. Guests can be made at will, so theirs counts once both have moved.
func (s *Scene) BetweenTwo() bool {
	first, second := s.Players[0].Account, s.Players[1].Account
	return !s.Waiting() && !s.Finished() && !s.Solo && first.ID != second.ID && (s.Begun() || !first.Guest() || !second.Guest())
}

// Abandoned reports whether the room is empty, and holds no game between two people.
func (s *Scene) Abandoned() bool { return s.Empty() && !s.BetweenTwo() }

// Local reports whether both seats are played at one keyboard.
func (s *Scene) Local() bool { return s.Solo && !s.Players[0].Computer && !s.Players[1].Computer }

// Marks returns the players' letters by colour.
func (s *Scene) Marks() [2]string {
	return [2]string{s.Players[s.SeatOf(engine.First)].Mark, s.Players[s.SeatOf(engine.Second)].Mark}
}

// Names returns the players' names by seat.
func (s *Scene) Names() [2]string { return [2]string{s.Players[0].Name, s.Players[1].Name} }

// OnlyRecounts reports whether the scene differs from an earlier one in nothing but its count of spectators.
func (s *Scene) OnlyRecounts(before *Scene) bool {
	return s.Spectators != before.Spectators && s.Stamp == before.Stamp && s.Reason == before.Reason &&
		s.Players == before.Players && s.Offer == before.Offer && s.Frozen.Equal(before.Frozen)
}

// SeenBy returns the scene from a viewer's place in it.
func (s *Scene) SeenBy(v *Viewer) View {
	for _, seat := range [2]match.Seat{s.ToAct(), s.ToAct().Other()} {
		if s.Players[seat].holder == v {
			return View{Scene: s, Seated: true, You: seat}
		}
	}
	return View{Scene: s}
}

// SeatsOf returns the scene from each seat that an account owns, the one that is to act first.
func (s *Scene) SeatsOf(owner account.ID) (views []View) {
	for _, seat := range [2]match.Seat{s.ToAct(), s.ToAct().Other()} {
		if owner != (account.ID{}) && s.Players[seat].Account.ID == owner {
			views = append(views, View{Scene: s, Seated: true, You: seat})
		}
	}
	return views
}
