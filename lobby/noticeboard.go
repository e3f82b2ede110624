package lobby

import (
	"cmp"
	"container/list"
	"maps"
	"slices"
	"time"

	"tictacssh/lobby/account"
	"tictacssh/lobby/archive"
	"tictacssh/lobby/room"
	"tictacssh/lobby/tournament"
)

// An overview shows a bounded number of games and names, so that its cost does not grow with the server.
const (
	overviewGames = 50
	overviewNames = 30
)

// Readers are woken a moment after a change, always in the same order, so that none waits longer than one round.
const (
	refreshAfter = 20 * time.Millisecond
	readerPace   = time.Millisecond // for each reader, until a round would take longer than roundWithin
	roundWithin  = 820 * time.Millisecond
)

// Overview is what anyone may see of the server. It never changes.
type Overview struct {
	Games       []*room.Scene // public ones: those that want a player, then those under way, then those with nobody in them
	Public      int           // how many there are in all
	People      []Person      // some of those who are online, newest first
	Online      int
	Tournaments []*tournament.Page // some public ones
}

// noticeboard lists the public games and who is online, and knows who is reading it. Lobby.mu guards it.
type noticeboard struct {
	waiting, playing, empty list.List              // of *listing
	online                  list.List              // of *presence
	names                   map[string][]*presence // by folded name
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
		b.cached.People, b.cached.Tournaments = b.people(0, overviewNames), l.publicTournaments()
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

// Online returns a page of those who are online, counted from 1.
func (l *Lobby) Online(page int) (archive.Page[Person], error) {
	return archive.Paged(page, func(skip, count int) ([]Person, error) {
		l.mu.Lock()
		defer l.mu.Unlock()
		return l.board.people(skip, count), nil
	})
}

func (b *noticeboard) people(skip, count int) (people []Person) {
	for e := b.online.Front(); e != nil && len(people) < count; e = e.Next() {
		if skip--; skip < 0 {
			people = append(people, e.Value.(*presence).person())
		}
	}
	return people
}

// Names returns the names of some who are online, as they are shown.
func (o *Overview) Names() (names []string) {
	for _, person := range o.People {
		names = append(names, account.Labelled(person.Name, person.Bot))
	}
	return names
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
	slices.SortFunc(crowd, func(a, b *room.Viewer) int { return cmp.Compare(a.Number, b.Number) })
	room.WakeCrowd(l.services.Running, crowd, min(readerPace, roundWithin/time.Duration(max(1, len(crowd)))))

	l.mu.Lock()
	defer l.mu.Unlock()
	if b.refreshing = false; b.changed && l.services.Running.Err() == nil {
		l.boardChanged()
	}
}
