package lobby

import (
	"slices"

	"tictacssh/lobby/store"
)

// register gives a new room its code, within the limits on rooms.
func (l *Lobby) register(r *room, host *Visitor) error {
	l.mu.Lock()
	defer l.mu.Unlock()
	switch {
	case l.open.Err() != nil:
		return errStopping
	case len(l.rooms) >= l.limits.rooms:
		return Limit.Refuse("The server holds as many games as it can. You can still join or watch one, or try again later.")
	case !l.limits.addressRooms.Take(host.caller.Address):
		return Limit.Refuse("Your address has %d open games, which is the limit. Finish or resign some first.", roomsPerAddress)
	}
	for r.code == "" || l.rooms[r.code] != nil {
		r.code = newSecret(codeLength)
	}
	r.Code, r.origin = r.code, new(host.caller.Address)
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
	if r.origin != nil {
		l.limits.addressRooms.Release(*r.origin)
	}
	l.freeRoomName(r)
	l.mu.Lock()
	defer l.mu.Unlock()
	delete(l.rooms, r.code)
	l.dequeue(r.seek)
	l.relist(r)
}

// release takes a room off an owner's list, and refreshes their menus.
func (l *Lobby) release(r *room, owner store.Owner) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if reg := l.regulars[owner]; reg != nil {
		reg.rooms = without(reg.rooms, r)
		for _, v := range reg.visitors {
			v.nudge()
		}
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
