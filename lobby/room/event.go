package room

import (
	"slices"

	"tictacssh/lobby/account"
	"tictacssh/lobby/tournament"
)

// Kind classifies an Event. The values appear in JSON.
type Kind string

// The kinds of event that everyone in a room is told.
const (
	Chat          Kind = "chat"
	Joined        Kind = "joined"
	Started       Kind = "started"
	Offered       Kind = "offered" // its Detail is the action, as in the next two
	OfferAccepted Kind = "offer_accepted"
	OfferDeclined Kind = "offer_declined"
	Left          Kind = "left"
	Back          Kind = "back"
	Paused        Kind = "paused"
	Resumed       Kind = "resumed"
	Lonely        Kind = "lonely"
	Unkept        Kind = "unkept"
)

// The kinds of event that are meant for one viewer.
const (
	Challenged   Kind = "challenge"
	Declined     Kind = "declined"
	Retracted    Kind = "retracted"
	YourTurn     Kind = "your_turn"
	GameOver     Kind = "game_over"
	Seeker       Kind = "seeker"
	Claimable    Kind = "claimable"
	GuestSeat    Kind = "guest_seat"
	Closed       Kind = "closed"
	Announcement Kind = "announcement"
	Called       Kind = "tournament_started"
)

// Personal reports whether an event is meant for its viewer alone, rather than for the room's log.
func (e Event) Personal() bool {
	return e.Detail == Elsewhere || slices.Contains([]Kind{Challenged, Declined, Retracted, YourTurn, GameOver, Seeker, Claimable, GuestSeat, Closed, Announcement, Called}, e.Kind)
}

// Detail tells events of one kind apart.
type Detail string

// How a game Started.
const (
	Tossed    Detail = "toss"
	Chosen    Detail = "chosen"
	Rematched Detail = "rematch"
)

// Why a room Closed for a viewer.
const (
	Expired   Detail = "expired"
	Withdrawn Detail = "withdrawn"
	HostGone  Detail = "host_gone"
	Unqueued  Detail = "unqueued"
	Paired    Detail = "paired"
	Refused   Detail = "declined"
	Gone      Detail = "gone" // whoever was challenged can no longer answer; also of Declined
	ByAdmin   Detail = "admin"
	SeatMoved Detail = "seat_moved"
	Failed    Detail = "failed" // Text is the refusal
)

// The other details.
const (
	Elsewhere   Detail = "elsewhere"  // Joined, in a room that the viewer is not in
	OthersWait  Detail = "others"     // Lonely, while people are waiting for other games
	Watching    Detail = "watching"   // Chat from a spectator
	OnPage      Detail = "tournament" // Chat on a tournament's page
	Entered     Detail = "entered"    // GuestSeat, in a tournament
	AfterGame   Detail = "after_game" // Left
	ManyGames   Detail = "many_games" // Unkept
	ManyPlayers Detail = "many_players"
	Unrated     Detail = "unrated" // OfferAccepted, for a takeback that made the game casual
)

// Event is something that happened. Package wording says it in words.
type Event struct {
	Kind   Kind
	Detail Detail
	Room   string // the code of the room that it concerns, which need not be the viewer's; empty for none
	Name   string // of whoever it is about
	Bot    bool   // they are a program
	Mark   string
	Text   string // clean, and safe to show
	Format Format // of a challenge, a seeker, or a rematch that differs
	sender *account.Login
}

// From reports whether an event is chat from an account.
func (e Event) From(sender account.ID) bool { return e.Kind == Chat && e.sender.Is(sender) }

// Update is one change, as one viewer may see it.
type Update struct {
	View   View // with no Scene while the viewer is in no room
	Events []Event
	Aside  bool // only events: the view is not given, and stays as it was
	// Page, if set, is the tournament that the viewer follows from now on, or with the zero view none.
	Page *tournament.View
}
