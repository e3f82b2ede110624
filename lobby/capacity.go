package lobby

import (
	"cmp"
	"net/netip"
	"slices"

	"tictacssh/lobby/refusal"
)

// checkRoomFor refuses a network one more room, and names an abandoned one whose going would help. The caller holds l.mu.
//
// A network may hold no more rooms than are still free, so however many fill their share, one that holds fewer has room.
func (l *Lobby) checkRoomFor(origin netip.Prefix) (spare *listing, err error) {
	held := 0
	if l.perAddress && origin.IsValid() {
		held = len(l.origins[origin])
	}
	if held < min(roomsPerAddress, l.maxRooms-len(l.rooms)+l.tournaments.inRooms) {
		return nil, nil
	}
	spare, most, empty := l.survey(origin)
	if held >= roomsPerAddress {
		return spare, refusal.Limit.Refuse("Your address has %d open games, which is the limit. Finish or resign some first.", held)
	}
	// The network with the most abandoned rooms gives way, but never to one that has left more rooms empty.
	for other := range l.origins {
		if least, abandoned, _ := l.survey(other); least != nil && abandoned >= empty && (abandoned > most || abandoned == most && missedLess(least, spare)) {
			spare, most = least, abandoned
		}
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

// missedLess puts first the room of whoever has more of them, then an ending before a game
// before an invite, then a guest's before a player's, and then the older.
func missedLess(a, b *listing) bool {
	worth := func(e *listing) [3]int {
		worth, scene := [3]int{-max(len(e.lobby.owned[e.owners[0]]), len(e.lobby.owned[e.owners[1]])), 1, 0}, e.room.Scene()
		if scene.Over() {
			worth[1] = 0
		} else if scene.Waiting() {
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
