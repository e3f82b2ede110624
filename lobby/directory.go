package lobby

import (
	"container/list"
	"errors"
	"net/netip"
	"slices"

	"tictacssh/lobby/account"
	"tictacssh/lobby/room"
)

// listing is a room's entry in the directory, and its room.Observer.
type listing struct {
	lobby    *Lobby
	code     string
	origin   netip.Prefix  // whose share of rooms it counts against, if valid
	director *director     // of the tournament that the room is for, if any
	opened   chan struct{} // closes once the room has been stored, or has failed to be

	// The rest is guarded by Lobby.mu.
	room       *room.Room
	name       string // folded
	owners     [2]account.ID
	challenged account.ID
	seated     [2]string // the folded names on its empty seats
	seek       *seek
	shelf      *list.List // of the noticeboard, if the room is on it
	card       *list.Element
}

// wait returns the room, or nil if it could not be opened.
func (e *listing) wait() *room.Room {
	<-e.opened
	return e.room
}

// errNameInUse means that another room took a name first.
var errNameInUse = errors.New("the name is in use")

// open lists a room before it is stored, so that its code and its name are held without a lock.
func (l *Lobby) open(e *listing, spec room.Spec, host *room.Viewer) (*room.Room, error) {
	e.lobby, e.name, e.origin, e.opened = l, account.Fold(spec.Name), spec.Origin, make(chan struct{})
	for spare, err := l.reserve(e, nil); err != nil; spare, err = l.reserve(e, spare) {
		if spare == nil {
			return nil, err
		}
		if err := spare.room.GiveWay(); err != nil && !errors.Is(err, room.ErrClosed) {
			return nil, err
		}
		spare.refile(spare.room)
	}
	defer close(e.opened)
	spec.Code = e.code
	r, err := room.Open(&l.services, e, spec, host)
	if err != nil {
		l.mu.Lock()
		defer l.mu.Unlock()
		l.file(e, &room.Scene{Closed: true})
	}
	return r, err
}

// reserve lists a new room. If a limit refuses it, it also returns a room that should give way, if there is one.
// Once that has closed, the new room takes its place.
func (l *Lobby) reserve(e, replaced *listing) (spare *listing, err error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	switch {
	case l.services.Running.Err() != nil:
		return nil, room.ErrStopping
	case l.named[e.name] != nil:
		return nil, errNameInUse
	}
	if e.director == nil && (replaced == nil || l.rooms[replaced.code] == replaced) { // a director keeps to a limit of its own
		if spare, err := l.checkRoomFor(e.origin); err != nil {
			return spare, err
		}
	}
	e.code = l.freeCode()
	l.enrol(e)
	return nil, nil
}

// enrol makes a listing findable. The caller holds l.mu.
func (l *Lobby) enrol(e *listing) {
	if e.director != nil {
		e.director.countRoom(1)
	} else {
		l.origins[e.origin] = append(l.origins[e.origin], e)
	}
	if l.rooms[e.code] = e; e.name != "" {
		l.named[e.name] = e
	}
}

// Ended implements room.Observer.
func (e *listing) Ended(scene *room.Scene) {
	e.lobby.finished.Add(1)
	if e.director != nil {
		e.director.report(scene)
	}
}

// Changed implements room.Observer. A move between two connected players, which is most changes, takes no lock.
func (e *listing) Changed(r *room.Room, before, after *room.Scene) {
	if before == nil || before.GameID != after.GameID || before.Over() != after.Over() || after.Closed ||
		before.Name != after.Name || owners(before) != owners(after) ||
		before.Players[0].Connected != after.Players[0].Connected || before.Players[1].Connected != after.Players[1].Connected {
		e.refile(r)
	}
	e.lobby.notify(r, before, after)
}

func owners(scene *room.Scene) [2]account.ID {
	return [2]account.ID{scene.Players[0].Account.ID, scene.Players[1].Account.ID}
}

// refile reads the newest scene under the lock, so the order of calls does not matter.
func (e *listing) refile(r *room.Room) {
	l := e.lobby
	l.mu.Lock()
	defer l.mu.Unlock()
	if e.room == nil {
		e.room = r
	}
	l.file(e, r.Scene())
}

// file brings every table up to date with a room's scene. The caller holds l.mu.
func (l *Lobby) file(e *listing, scene *room.Scene) {
	if l.rooms[e.code] != e {
		return
	}
	for seat, owner := range e.owners {
		unlist(l.owned, owner, e)
		unlist(l.seated, e.seated[seat], e)
	}
	unlist(l.challenged, e.challenged, e)
	if (scene.Closed || scene.Name == "") && l.named[e.name] == e {
		delete(l.named, e.name)
	}
	if scene.Closed || !scene.Waiting() {
		l.dequeue(e.seek)
	}
	l.post(e, scene)
	l.boardChanged() // it also says what people are doing
	if scene.Closed {
		delete(l.rooms, e.code)
		if unlist(l.origins, e.origin, e); e.director != nil {
			e.director.countRoom(-1)
		}
		return
	}
	if e.owners, e.challenged = owners(scene), scene.For.ID; e.challenged != (account.ID{}) {
		l.challenged[e.challenged] = append(l.challenged[e.challenged], e)
	}
	for seat, owner := range e.owners {
		if player := &scene.Players[seat]; !player.Connected && !player.Companion && owner != (account.ID{}) {
			e.seated[seat] = account.Fold(player.Account.Name)
			l.seated[e.seated[seat]] = append(l.seated[e.seated[seat]], e)
		}
		if owner != (account.ID{}) && !slices.Contains(l.owned[owner], e) {
			l.owned[owner] = append(l.owned[owner], e)
		}
	}
}

// find looks a room up in one of the lobby's tables.
func (l *Lobby) find(table map[string]*listing, key string) (*listing, *room.Room) {
	l.mu.Lock()
	e := table[key]
	l.mu.Unlock()
	if e == nil {
		return nil, nil
	}
	return e, e.wait()
}

func (l *Lobby) roomsOf(owner account.ID) []*room.Room { return roomsIn(l, l.owned, owner) }

func roomsIn[K comparable](l *Lobby, table map[K][]*listing, key K) (rooms []*room.Room) {
	l.mu.Lock()
	defer l.mu.Unlock()
	for _, e := range table[key] {
		rooms = append(rooms, e.room)
	}
	return rooms
}

// Glance returns the scene of the room with a code, or nil. It is for a page that has been given that code.
func (l *Lobby) Glance(code string) *room.Scene {
	if _, r := l.find(l.rooms, code); r != nil {
		return r.Scene()
	}
	return nil
}
