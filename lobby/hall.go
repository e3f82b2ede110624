package lobby

import (
	"container/list"
	"maps"
	"slices"
	"time"
)

// A hall shows a bounded number of games and names, so that its cost does not grow with the server.
const (
	hallGames = 50
	hallNames = 30
)

// Menus are refreshed at a steady 1,000 a second at most, however many there are.
const (
	refreshAfter   = 100 * time.Millisecond
	browsersAtOnce = 4
	browserPause   = 4 * time.Millisecond
)

// Hall is what anyone may see of the server. It never changes.
type Hall struct {
	Games  []*Scene // public ones: those that want a player, then those under way, each newest first
	Public int      // how many there are in all
	Names  []string // some of those who are online, newest first
	Online int
}

// hall is guarded by Lobby.mu.
type hall struct {
	waiting, playing list.List // of *room
	online           list.List // of names
	browsers         map[*Visitor]struct{}
	cached           *Hall
	changed          bool // since the last refresh began
	refreshing       bool
}

// Hall returns the public games and who is online.
func (v *Visitor) Hall() *Hall {
	l := v.lobby
	l.mu.Lock()
	defer l.mu.Unlock()
	h := &l.hall
	if h.cached == nil {
		h.cached = &Hall{Games: h.games(0, hallGames), Public: h.waiting.Len() + h.playing.Len(), Online: h.online.Len()}
		for e := h.online.Front(); e != nil && len(h.cached.Names) < hallNames; e = e.Next() {
			h.cached.Names = append(h.cached.Names, e.Value.(string))
		}
	}
	return h.cached
}

// PublicGames returns a page of the public games, counted from 1.
func (v *Visitor) PublicGames(page int) (Page[*Scene], error) {
	return paged(page, func(skip, count int) ([]*Scene, error) {
		v.lobby.mu.Lock()
		defer v.lobby.mu.Unlock()
		return v.lobby.hall.games(skip, count), nil
	})
}

func (h *hall) games(skip, count int) []*Scene {
	var scenes []*Scene
	for _, rooms := range []*list.List{&h.waiting, &h.playing} {
		for e := rooms.Front(); e != nil && len(scenes) < count; e = e.Next() {
			if skip--; skip < 0 {
				scenes = append(scenes, e.Value.(*room).scene.Load())
			}
		}
	}
	return scenes
}

// Browse says whether the visitor is looking at the hall, and so should be woken when it changes.
func (v *Visitor) Browse(looking bool) {
	if looking {
		v.appear()
	}
	l := v.lobby
	l.mu.Lock()
	defer l.mu.Unlock()
	if _, present := l.visitors[v]; looking && present {
		l.hall.browsers[v] = struct{}{}
	} else {
		delete(l.hall.browsers, v)
	}
}

// appear lists the visitor as online, once they have a name that others may see.
func (v *Visitor) appear() {
	l := v.lobby
	l.mu.Lock()
	defer l.mu.Unlock()
	profile := v.Profile()
	reg := l.regulars[profile.owner]
	switch {
	case reg == nil || profile.Name == "":
	case reg.online == nil:
		reg.online = l.hall.online.PushFront(profile.Name)
		l.hallChanged()
	case reg.online.Value != profile.Name:
		reg.online.Value = profile.Name
		l.hallChanged()
	}
}

// relist puts a public room in the list where it now belongs, if any. The caller holds l.mu and r.mu.
func (l *Lobby) relist(r *room) {
	if !r.Public {
		return
	}
	if r.listed != nil {
		r.listing.Remove(r.listed)
		r.listed = nil
	}
	if !r.closed && !r.Match.Over() {
		r.listing = &l.hall.playing
		if r.waiting() {
			r.listing = &l.hall.waiting
		}
		r.listed = r.listing.PushFront(r)
	}
	l.hallChanged()
}

// hallChanged has the browsers woken soon. The caller holds l.mu.
func (l *Lobby) hallChanged() {
	h := &l.hall
	h.cached, h.changed = nil, true
	if !h.refreshing && len(h.browsers) > 0 {
		h.refreshing = true
		time.AfterFunc(refreshAfter, l.refreshMenus)
	}
}

func (l *Lobby) refreshMenus() {
	h := &l.hall
	l.mu.Lock()
	h.changed = false
	crowd := slices.Collect(maps.Keys(h.browsers))
	l.mu.Unlock()
	l.rouse(crowd, browsersAtOnce, browserPause)

	l.mu.Lock()
	defer l.mu.Unlock()
	if h.refreshing = false; h.changed && l.open.Err() == nil {
		l.hallChanged()
	}
}
