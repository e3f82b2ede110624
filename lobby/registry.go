package lobby

import (
	"errors"
	"slices"

	"tictacssh/engine"
	"tictacssh/lobby/store"
)

var errNameInUse = errors.New("another room has taken the name")

// register gives a new room its code, within the limits on rooms.
func (l *Lobby) register(r *room, host *Visitor) error {
	l.mu.Lock()
	defer l.mu.Unlock()
	switch {
	case l.open.Err() != nil:
		return errStopping
	case r.Name != "" && l.named[fold(r.Name)] != nil:
		return errNameInUse
	case len(l.rooms) >= l.limits.rooms:
		return Limit.Refuse("The server holds as many games as it can. You can still join or watch one, or try again later.")
	case !l.limits.addressRooms.Take(host.caller.Address):
		return Limit.Refuse("Your address has %d open games, which is the limit. Finish or resign some first.", roomsPerAddress)
	}
	for r.code == "" || l.rooms[r.code] != nil {
		r.code = newSecret(codeLength)
	}
	r.Code, r.origin = r.code, host.caller.Address
	l.enrol(r)
	return nil
}

// enrol makes a room findable. The caller holds l.mu.
func (l *Lobby) enrol(r *room) {
	l.rooms[r.code] = r
	if r.Name != "" {
		l.named[fold(r.Name)] = r
	}
}

// index files a room under its owners and in the hall, after a game in it has started or ended.
func (l *Lobby) index(r *room) {
	l.mu.Lock()
	defer l.mu.Unlock()
	for _, seat := range r.Seats {
		if seat.Owner == nobody {
			continue
		}
		if reg := l.regular(seat.Owner); !slices.Contains(reg.rooms, r) {
			reg.rooms = append(reg.rooms, r)
		}
	}
	if !r.waiting() {
		l.dequeue(r.seek)
	}
	l.relist(r)
}

func (l *Lobby) unregister(r *room) {
	for _, seat := range r.Seats {
		l.release(r, seat.Owner)
	}
	if r.origin.IsValid() {
		l.limits.addressRooms.Release(r.origin)
	}
	l.freeRoomName(r)
	l.mu.Lock()
	defer l.mu.Unlock()
	delete(l.rooms, r.code)
	l.dequeue(r.seek)
	l.relist(r)
}

// release takes a room off an owner's list.
func (l *Lobby) release(r *room, owner store.Owner) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if reg := l.regulars[owner]; reg != nil {
		reg.rooms = without(reg.rooms, r)
		l.prune(owner)
	}
}

func (l *Lobby) freeRoomName(r *room) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if name := fold(r.Name); l.named[name] == r {
		delete(l.named, name)
	}
}

// find looks a room up in one of the lobby's tables.
func (l *Lobby) find(table map[string]*room, key string) *room {
	l.mu.Lock()
	defer l.mu.Unlock()
	return table[key]
}

// seatRef is a seat as of some scene.
type seatRef struct {
	room  *room
	scene *Scene
	side  engine.Side
}

func (s seatRef) player() *Player { return &s.scene.Players[s.side] }

// seatsOf returns an owner's seats, from the most recently active room on.
func (l *Lobby) seatsOf(owner store.Owner) []seatRef {
	var seats []seatRef
	for _, r := range l.holdings(owner).rooms {
		scene := r.scene.Load()
		for _, side := range sides {
			if scene.Players[side].owner == owner {
				seats = append(seats, seatRef{r, scene, side})
			}
		}
	}
	slices.SortStableFunc(seats, func(a, b seatRef) int { return b.scene.Since.Compare(a.scene.Since) })
	return seats
}

// Games returns the visitor's open invites and unfinished games, and endings that they have not
// seen, each as its seat would show it. Games in which they are to move come first.
func (v *Visitor) Games() []View {
	var due, others []View
	seen := map[*room]bool{}
	for _, seat := range v.lobby.seatsOf(v.Profile().owner) {
		player := seat.player()
		if seen[seat.room] || seat.scene.Over() && (player.parked || player.Connected) {
			continue
		}
		seen[seat.room] = true
		if view := (View{Scene: seat.scene, Seated: true, You: seat.side}); view.YourTurn() {
			due = append(due, view)
		} else {
			others = append(others, view)
		}
	}
	return append(due, others...)
}
