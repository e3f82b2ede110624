package room

import "slices"

// Kind classifies an Event. The values appear in JSON.
type Kind string

// The kinds of event that everyone in a room is told.
const (
	Chat          Kind = "chat"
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
	Joined       Kind = "joined"
	Claimable    Kind = "claimable"
	GuestSeat    Kind = "guest_seat"
	Closed       Kind = "closed"
	Announcement Kind = "announcement"
)

// Personal reports whether an event is meant for its viewer alone, rather than for the room's log.
func (k Kind) Personal() bool {
	return slices.Contains([]Kind{Joined, Claimable, GuestSeat, Closed, Announcement}, k)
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
	ByAdmin   Detail = "admin"
	SeatMoved Detail = "seat_moved"
	Failed    Detail = "failed" // Text is the refusal
)

// The other details.
const (
	Watching    Detail = "watching"   // Chat from a spectator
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
	Mark   string
	Text   string // clean, and safe to show
	sender uint64
}

// Update is one change, as one viewer may see it.
type Update struct {
	View   View // with no Scene while the viewer is in no room
	Events []Event
	Aside  bool // only events: the view is not given, and stays as it was
}
