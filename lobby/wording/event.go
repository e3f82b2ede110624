package wording

import (
	"fmt"
	"os"
	"strings"

	"tictacssh/lobby/account"
	"tictacssh/lobby/match"
	"tictacssh/lobby/room"
)

// offer is the words for one kind of offer.
type offer struct{ made, thing, agree, accepted string }

var offers = map[match.Action]offer{
	match.Draw:   {made: "offers a draw", thing: "the draw", agree: "agree to the draw"},
	match.Undo:   {made: "asks to take back a move", thing: "the takeback", agree: "allow the takeback", accepted: "The move is taken back."},
	room.Rematch: {made: "offers a rematch", thing: "the rematch", agree: "agree"},
}

type particular struct {
	kind   room.Kind
	detail room.Detail
}

var sentences = map[particular]string{
	{room.Chat, ""}:                    "$name says: $text",
	{room.Chat, room.Watching}:         "$name, watching, says: $text",
	{room.Chat, room.OnPage}:           "$name says: $text",
	{room.Called, ""}:                  "$name has started.",
	{room.Started, room.Tossed}:        "The coin toss goes to $name, who starts as $mark.",
	{room.Started, room.Chosen}:        "$name starts, as $mark.",
	{room.Started, room.Rematched}:     "Rematch: $name starts, as $mark.",
	{room.OfferAccepted, room.Unrated}: offers[match.Undo].accepted + " The game is now unrated.",
	{room.Left, ""}:                    "$name is away. The seat is kept for them.",
	{room.Left, room.AfterGame}:        "$name has left.",
	{room.Back, ""}:                    "$name is back.",
	{room.Paused, ""}:                  "The server cannot save games just now. Play is paused, and no clock runs.",
	{room.Resumed, ""}:                 "The server can save again.",
	{room.Lonely, ""}:                  "Nobody else is looking just now. You can keep waiting, or play the computer.",
	{room.Unkept, room.ManyGames}:      "So many games were played today by you, your opponent or your address that this one is unrated, and will not be in your history.",
	{room.Unkept, room.ManyPlayers}:    "So many new players have come from your address that you play as a guest for now. Your key will be stored on a later visit.",
	{room.Closed, room.ByAdmin}:        "An administrator has closed the room.",
	{room.Joined, ""}:                  "$name has joined.",
	{room.Lonely, room.OthersWait}:     "Nobody wants the same game just now. You can keep waiting, take someone else's, or play the computer.",
	{room.Challenged, ""}:              "$name challenges you to $format.",
	{room.Declined, ""}:                "$name has declined your challenge.",
	{room.Declined, room.Gone}:         "$name has left, and cannot answer your challenge.",
	{room.Closed, room.Gone}:           "The challenge is closed.",
	{room.Retracted, ""}:               "$name's challenge is no longer open.",
	{room.YourTurn, ""}:                "It is your move against $name.",
	{room.GameOver, ""}:                "Your game against $name has ended.",
	{room.Seeker, ""}:                  "$name is waiting for $format.",
	{room.Closed, room.Refused}:        "The challenge is closed.",
	{room.Joined, room.Elsewhere}:      "$name has taken up your invite.",
	{room.Claimable, ""}:               "Your opponent has not come back. You may claim the game, or keep waiting.",
	{room.GuestSeat, ""}:               "If you are $name, connect again from where you played, or with the resume command that your screen showed.",
	{room.GuestSeat, room.Entered}:     "If you had entered before, withdraw here and use the resume command that your screen showed then.",
	{room.Announcement, ""}:            "Announcement: $text",
	{room.Closed, room.Expired}:        "The room has closed.",
	{room.Closed, room.Withdrawn}:      "The invite is withdrawn.",
	{room.Closed, room.HostGone}:       "The host has withdrawn the invite.",
	{room.Closed, room.Unqueued}:       "$name has stopped waiting.",
	{room.Closed, room.Paired}:         "That player has found a game.",
	{room.Closed, room.SeatMoved}:      "Your seat has moved to your other connection.",
	{room.Closed, room.Failed}:         "$text",
}

// Event says what happened.
func Event(e room.Event) string {
	if sentence, ok := sentences[particular{e.Kind, e.Detail}]; ok {
		return os.Expand(sentence, func(field string) string {
			switch field {
			case "name":
				return account.Labelled(e.Name, e.Bot)
			case "mark":
				return e.Mark
			case "format":
				return Format(e.Format)
			}
			return e.Text
		})
	}
	switch action := match.Action(e.Detail); e.Kind {
	case room.Offered:
		return Offer(e.Name, action, e.Format)
	case room.OfferDeclined:
		return e.Name + " declines " + offers[action].thing + "."
	default:
		return offers[action].accepted
	}
}

// Offer says who offers what. A rematch that differs from the last game has a format.
func Offer(name string, action match.Action, format room.Format) string {
	if format != (room.Format{}) {
		return name + " " + offers[action].made + " at " + Format(format) + "."
	}
	return name + " " + offers[action].made + "."
}

// FollowUp says which line acts on an event that concerns another room, or returns "".
func FollowUp(e room.Event) string {
	switch {
	case e.Kind == room.Challenged:
		return fmt.Sprintf("Type /join %s to accept, or /decline %[1]s.", e.Room)
	case e.Kind == room.Called:
		return "To go there, type: /join " + e.Room
	case e.Kind == room.Seeker:
		return "To take it, type: /join " + e.Room
	case e.Kind == room.YourTurn, e.Kind == room.GameOver, e.Detail == room.Elsewhere:
		return "To go there, type: /resume " + e.Room
	}
	return ""
}

// Answer says which lines answer an offer.
func Answer(action match.Action) string {
	return fmt.Sprintf("Type /%s to %s, or /%s.", action, offers[action].agree, match.Decline)
}

// Transport words codes and commands as the way to use them from where one visitor is.
type Transport interface {
	// Invite returns the way into a room, to take its free seat or only to watch.
	Invite(code string, watch bool) Invite
	// Resume returns the way back for a guest with a token, or with "" for anyone else.
	Resume(token string) string
	// Again returns the way that the visitor has just come.
	Again() string
	// Command returns how to run a command from outside, in the full screen if it can be. An empty one opens the menu.
	Command(words string, fullScreen bool) string
	// Page returns the link to a place on the server's page, such as "join-CODE", or "" if it serves none.
	Page(place string) string
}

// Invite is the line to send to a friend.
type Invite struct {
	Command string
	Link    string // the same in a browser; empty if the server has no page
	Note    string // may be empty
	LAN     string // a second command, for the same network; may be empty
}

// WayBack returns what brings someone back to their seat. A guest's holds their secret token.
func WayBack(login *account.Login, transport Transport) string {
	switch credential := login.Credential(); credential.Kind {
	case account.GuestToken:
		return transport.Resume(credential.Value)
	case account.SameRoute:
		return transport.Again()
	}
	return transport.Resume("")
}

// GuestNote tells a guest their way back, on a line of its own.
func GuestNote(login *account.Login, transport Transport) string {
	return "You are a guest. If your connection drops, come back with:\n" + WayBack(login, transport)
}

// Invitation gives the invite to a room, on a line of its own.
func Invitation(s *room.Scene, transport Transport) string {
	lead, invite := "Send this line to a friend:", transport.Invite(s.Code, !s.Waiting())
	if !s.Waiting() {
		lead = "A friend can watch with this line:"
	}
	return strings.TrimSpace(strings.Join([]string{lead, invite.Command, invite.Note, invite.LAN}, "\n")) + orInBrowser(invite.Link)
}

// OrInBrowser comes before a link that does what a command does.
const OrInBrowser = "Or in a browser:"

func orInBrowser(link string) string {
	if link == "" {
		return ""
	}
	return "\n" + OrInBrowser + "\n" + link
}

// LinkSteps says how to use a link code, with the command on a line of its own.
func LinkSteps(code string, transport Transport) string {
	return fmt.Sprintf("Run this on your other machine within %.0f minutes. It works once:\n%s", account.LinkLasts.Minutes(), transport.Command("link "+code, false)) +
		orInBrowser(transport.Page("link-"+code))
}
