package lobby

import (
	"cmp"
	"net/netip"
	"slices"

	"tictacssh/lobby/refusal"
)

// fewRooms is how many a network may hold on a server that is full of games between people. Those are never
// closed, so the server then takes half as many rooms again, which only thousands of networks could use up.
const fewRooms = 4

// checkRoomFor refuses a network one more room, and names an abandoned one whose going would help. The caller holds l.mu.
func (l *Lobby) checkRoomFor(origin netip.Prefix) (spare *listing, err error) {
	held, all := len(l.origins[origin]), len(l.rooms)-l.tournaments.inRooms
	crowded := l.perAddress && origin.IsValid() && held >= roomsPerAddress
	if !crowded && all < l.maxRooms {
		return nil, nil
	}
	spare, most, empty := l.survey(origin)
	if crowded {
		return spare, refusal.Limit.Refuse("Your address has %d open games, which is the limit. Finish or resign some first.", held)
	}
	// The network with the most abandoned rooms gives way, but never to one that has left more rooms empty.
	for other := range l.origins {
		if least, abandoned, _ := l.survey(other); least != nil && abandoned >= empty && (abandoned > most || abandoned == most && missedLess(least, spare)) {
			spare, most = least, abandoned
		}
	}
	if spare == nil && origin.IsValid() && held < fewRooms && all < l.maxRooms*3/2 {
		return nil, nil
	}
	return spare, refusal.Limit.Refuse("The server holds as many games as it can. You can still join or watch one, or try again later.")
}

// survey counts a network's abandoned and empty rooms, and returns the abandoned one that should go first.
func (l *Lobby) survey(origin netip.Prefix) (least *listing, abandoned, empty int) {
	for _, e := range l.origins[origin] {
		if e.room == nil || !e.room.Scene().Empty() {
			continue
		}
		if empty++; e.room.Scene().Abandoned() {
			if abandoned++; least == nil || missedLess(e, least) {
				least = e
			}
		}
	}
	return least, abandoned, empty
}

// missedLess puts first the room of whoever has more of them, then an ending before a solo game
// before any other, then a guest's before a player's, and then the older.
func missedLess(a, b *listing) bool {
	worth := func(e *listing) [3]int {
		worth, scene := [3]int{-max(len(e.lobby.owned[e.owners[0]]), len(e.lobby.owned[e.owners[1]])), 1, 0}, e.room.Scene()
		if scene.Finished() {
			worth[1] = 0
		} else if !scene.Solo {
			worth[1] = 2
		}
		if e.owners[0].Player != 0 || e.owners[1].Player != 0 {
			worth[2] = 1
		}
		return worth
	}
	first, second := worth(a), worth(b)
	return cmp.Or(slices.Compare(first[:], second[:]), a.room.Scene().Since.Compare(b.room.Scene().Since)) < 0
}
