package lobby

import (
	"tictacssh/lobby/account"
	"tictacssh/lobby/match"
	"tictacssh/lobby/room"
)

// notify tells the people whom a change of a room concerns, but who are not in it.
func (l *Lobby) notify(r *room.Room, before, after *room.Scene) {
	if challenged := after.For.ID; before == nil && challenged != (account.ID{}) {
		l.tell(challenged, r, ChallengeEvent(after))
	} else if after.Closed && after.Waiting() && after.Why != room.Refused && after.Why != room.Gone {
		l.tell(challenged, r, room.Event{Kind: room.Retracted, Room: after.Code, Name: after.Players[0].Name, Bot: after.Players[0].Bot})
	} else if before != nil && before.For.ID != challenged || before != nil && after.Closed {
		l.tell(before.For.ID, r) // their other connections have the challenge on show
	}
	if before != nil && before.Stamp == after.Stamp && before.Over() == after.Over() && !after.Closed {
		return
	}
	for _, seat := range match.Seats() {
		if view := (room.View{Scene: after, Seated: true, You: seat}); !view.Self().Connected {
			l.tell(view.Self().Account.ID, r, eventsElsewhere(before, view)...)
		}
	}
}

// eventsElsewhere returns what the owner of an empty seat should hear of a change.
func eventsElsewhere(before *room.Scene, view room.View) (events []room.Event) {
	event := func(kind room.Kind) room.Event {
		return room.Event{Kind: kind, Room: view.Code, Name: view.Opponent().Name, Bot: view.Opponent().Bot}
	}
	switch {
	case view.Why == room.Refused:
		return []room.Event{{Kind: room.Declined, Room: view.Code, Name: view.For.Name}}
	case view.Why == room.Gone:
		return []room.Event{{Kind: room.Declined, Detail: room.Gone, Room: view.Code, Name: view.For.Name}}
	case view.Solo || view.Closed || view.Waiting():
		return nil
	case view.Over() && before != nil:
		return []room.Event{event(room.GameOver)}
	case before != nil && before.Waiting():
		events = append(events, event(room.Joined))
		events[0].Detail = room.Elsewhere
	}
	if view.YourTurn() {
		events = append(events, event(room.YourTurn))
	}
	return events
}

// ChallengeEvent returns the news of a challenge.
func ChallengeEvent(s *room.Scene) room.Event {
	return room.Event{Kind: room.Challenged, Room: s.Code, Name: s.Players[0].Name, Bot: s.Players[0].Bot, Format: s.Format()}
}

// tell gives events to each of an account's connections but those in one room, and has them all look again.
func (l *Lobby) tell(id account.ID, except *room.Room, events ...room.Event) {
	if id == (account.ID{}) {
		return
	}
	for _, v := range l.visitorsOf(id) {
		if len(events) > 0 && v.Room() != except && !v.escortedIn(except.Scene()) {
			v.Tell(events...)
		}
		v.Wake()
	}
}

// Remind tells a visitor who has just come what waits for them outside their room.
func (v *Visitor) Remind() {
	var events []room.Event
	for _, scene := range v.Challenges() {
		events = append(events, ChallengeEvent(scene))
	}
	for _, game := range v.Games() {
		if !game.Self().Connected && !v.escortedIn(game.Scene) {
			events = append(events, eventsElsewhere(nil, game)...)
		}
	}
	if len(events) > 0 {
		v.Tell(events...)
	}
}
