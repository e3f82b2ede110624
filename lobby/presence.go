package lobby

import (
	"container/list"
	"maps"
	"slices"
	"time"

	"tictacssh/lobby/account"
	"tictacssh/lobby/archive"
	"tictacssh/lobby/room"
)

// An overview shows a bounded number of games and names, so that its cost does not grow with the server.
const (
	overviewGames = 50
	overviewNames = 30
)

// Menus are refreshed at a steady 1,000 a second at most, however many there are.
const (
	refreshAfter  = 100 * time.Millisecond
	readersAtOnce = 4
	readerPause   = 4 * time.Millisecond
)

// Overview is what anyone may see of the server. It never changes.
type Overview struct {
	Games  []*room.Scene // public ones: those that want a player, then those under way, then those with nobody in them
	Public int           // how many there are in all
	Names  []string      // some of those who are online, newest first
	Online int
}

// noticeboard lists the public games and who is online, and knows who is reading it. Lobby.mu guards it.
type noticeboard struct {
	waiting, playing, empty list.List // of *listing
	online                  list.List // of names
	readers                 map[*room.Viewer]struct{}
	cached                  *Overview
	changed                 bool // since the last refresh began
	refreshing              bool
}

// Overview returns the public games and who is online.
func (l *Lobby) Overview() *Overview {
	l.mu.Lock()
	defer l.mu.Unlock()
	b := &l.board
	if b.cached == nil {
		b.cached = &Overview{Games: b.games(0, overviewGames), Public: b.waiting.Len() + b.playing.Len() + b.empty.Len(), Online: b.online.Len()}
		for e := b.online.Front(); e != nil && len(b.cached.Names) < overviewNames; e = e.Next() {
			b.cached.Names = append(b.cached.Names, e.Value.(string))
		}
	}
	return b.cached
}

// PublicGames returns a page of the public games, counted from 1.
func (l *Lobby) PublicGames(page int) (archive.Page[*room.Scene], error) {
	return archive.Paged(page, func(skip, count int) ([]*room.Scene, error) {
		l.mu.Lock()
		defer l.mu.Unlock()
		return l.board.games(skip, count), nil
	})
}

func (b *noticeboard) games(skip, count int) []*room.Scene {
	var scenes []*room.Scene
	for _, shelf := range []*list.List{&b.waiting, &b.playing, &b.empty} {
		for e := shelf.Front(); e != nil && len(scenes) < count; e = e.Next() {
			if skip--; skip < 0 {
				scenes = append(scenes, e.Value.(*listing).room.Scene())
			}
		}
	}
	return scenes
}

// Browse says whether the visitor is looking at the overview, and so should be woken when it changes.
func (v *Visitor) Browse(looking bool) {
	if looking {
		v.appear()
	}
	l := v.Lobby
	l.mu.Lock()
	defer l.mu.Unlock()
	if looking && v.presence != nil {
		l.board.readers[v.Viewer] = struct{}{}
	} else {
		delete(l.board.readers, v.Viewer)
	}
}

// post puts a public room in the list where it now belongs, if any. The caller holds l.mu.
func (l *Lobby) post(e *listing, scene *room.Scene) {
	if !scene.Public {
		return
	}
	if e.card != nil {
		e.shelf.Remove(e.card)
		e.card = nil
	}
	if !scene.Closed && !scene.Over() {
		if e.shelf = &l.board.playing; scene.Empty() {
			e.shelf = &l.board.empty
		} else if scene.Waiting() {
			e.shelf = &l.board.waiting
		}
		e.card = e.shelf.PushFront(e)
	}
	l.boardChanged()
}

// boardChanged has the readers woken soon. The caller holds l.mu.
func (l *Lobby) boardChanged() {
	b := &l.board
	b.cached, b.changed = nil, true
	if !b.refreshing && len(b.readers) > 0 {
		b.refreshing = true
		time.AfterFunc(refreshAfter, l.wakeReaders)
	}
}

func (l *Lobby) wakeReaders() {
	b := &l.board
	l.mu.Lock()
	b.changed = false
	crowd := slices.Collect(maps.Keys(b.readers))
	l.mu.Unlock()
	room.WakeCrowd(l.services.Running, crowd, readersAtOnce, readerPause)

	l.mu.Lock()
	defer l.mu.Unlock()
	if b.refreshing = false; b.changed && l.services.Running.Err() == nil {
		l.boardChanged()
	}
}

// presence is the connections of one account. Lobby.mu guards it.
type presence struct {
	account  *account.Account
	visitors []*Visitor
	online   *list.Element // their name on the noticeboard
}

// attend files the visitor under an account, or with nil under none.
func (v *Visitor) attend(a *account.Account) {
	l := v.Lobby
	l.mu.Lock()
	defer l.mu.Unlock()
	if p := v.presence; p != nil {
		if p.visitors = without(p.visitors, v); len(p.visitors) == 0 {
			delete(l.present, p.account)
			if p.online != nil {
				l.board.online.Remove(p.online)
				l.boardChanged()
			}
		}
	}
	if v.presence = nil; a == nil {
		delete(l.board.readers, v.Viewer)
		return
	}
	if l.present[a] == nil {
		l.present[a] = &presence{account: a}
	}
	v.presence = l.present[a]
	v.presence.visitors = append(v.presence.visitors, v)
}

// appear lists the visitor as online, once they have a name that others may see.
func (v *Visitor) appear() {
	l := v.Lobby
	l.mu.Lock()
	defer l.mu.Unlock()
	switch p, name := v.presence, v.Profile().Name; {
	case p == nil || name == "":
	case p.online == nil:
		p.online = l.board.online.PushFront(name)
		l.boardChanged()
	case p.online.Value != name:
		p.online.Value = name
		l.boardChanged()
	}
}

func (l *Lobby) visitorsOf(owner account.ID) []*Visitor {
	a := l.accounts.Live(owner)
	l.mu.Lock()
	defer l.mu.Unlock()
	if p := l.present[a]; p != nil {
		return slices.Clone(p.visitors)
	}
	return nil
}

func (l *Lobby) everyone() (visitors []*Visitor) {
	l.mu.Lock()
	defer l.mu.Unlock()
	for _, p := range l.present {
		visitors = append(visitors, p.visitors...)
	}
	return visitors
}

// renamed shows an account under its new name wherever it appears.
func (l *Lobby) renamed(profile account.Profile) {
	for _, r := range l.roomsOf(profile.ID) {
		r.Rename(profile.ID, profile.Name)
	}
	a := l.accounts.Live(profile.ID)
	l.mu.Lock()
	defer l.mu.Unlock()
	if p := l.present[a]; p != nil && p.online != nil {
		p.online.Value = profile.Name
	}
	l.boardChanged()
}
