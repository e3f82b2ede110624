package lobby

import (
	"cmp"
	"maps"
	"net/netip"
	"slices"
	"strconv"
	"time"

	"tictacssh/lobby/store"
)

// Presence is one session, with what only an administrator may see.
type Presence struct {
	ID      uint64
	Name    string
	Key     string
	Address netip.Addr
	Room    string
	Arrived time.Time
}

func (l *Lobby) everyone() []*Visitor {
	l.mu.Lock()
	defer l.mu.Unlock()
	return slices.Collect(maps.Keys(l.visitors))
}

// Who lists every session, oldest first.
func (l *Lobby) Who() []Presence {
	var all []Presence
	for _, v := range l.everyone() {
		presence := Presence{ID: v.id, Name: v.Profile().Name, Key: v.caller.Key, Address: v.caller.Address, Arrived: v.arrived}
		if r := v.currentRoom(); r != nil {
			presence.Room = r.code
		}
		all = append(all, presence)
	}
	slices.SortFunc(all, func(a, b Presence) int { return cmp.Compare(a.ID, b.ID) })
	return all
}

// Announce tells everyone something, and returns how many were told.
func (l *Lobby) Announce(text string) int {
	everyone, news := l.everyone(), notice("Announcement: "+CleanText(text))
	for _, v := range everyone {
		v.tell(news)
	}
	return len(everyone)
}

// sessions returns the visitors that a target means: "@12" for a session, or a name, key or address.
func (l *Lobby) sessions(target string) []*Visitor {
	subject := cmp.Or(literalSubject(target), "none")
	return slices.DeleteFunc(l.everyone(), func(v *Visitor) bool {
		named := target != "" && fold(target) == fold(v.Profile().Name)
		return !named && target != "@"+strconv.FormatUint(v.id, 10) && !covers(subject, v.caller)
	})
}

// Kick ends the sessions that a target means, and returns how many. Their seats wait for them.
func (l *Lobby) Kick(target string) (int, error) {
	kicked := l.sessions(target)
	if len(kicked) == 0 {
		return 0, unknownTarget(target)
	}
	for _, v := range kicked {
		v.hangUp(byDrop, Disconnected.Refuse("An administrator has disconnected you."))
	}
	return len(kicked), nil
}

// Screen ends every session that a check refuses, and tells it the refusal.
func (l *Lobby) Screen(check func(Caller) error) {
	for _, v := range l.everyone() {
		if err := check(v.caller); err != nil {
			v.hangUp(byDrop, err)
		}
	}
}

// Rename gives a player, or a guest who is here, another name.
func (l *Lobby) Rename(target, typed string) error {
	name, err := CleanName(typed)
	if err != nil {
		return err
	}
	l.profiles.Lock()
	defer l.profiles.Unlock()
	if player, err := l.store.PlayerByName(fold(target)); err == nil {
		return l.amend(player, func(p *store.Player) { p.Name = name })
	}
	if _, err := l.store.PlayerByName(fold(name)); err == nil {
		return nameTaken(name)
	}
	found := l.sessions(target)
	if len(found) != 1 {
		return UnknownCode.Refuse("%.40q means %d sessions, not one. Name a player, or a session such as @12 from who.", target, len(found))
	}
	profile := found[0].Profile()
	if player, err := l.store.PlayerByKey(profile.Key); err == nil {
		if err := l.amend(player, func(p *store.Player) { p.Name = name }); err != nil {
			return err
		}
	}
	found[0].rename(name) // a key that is not stored yet has no owner to be found by
	l.rename(profile.owner, name)
	return nil
}

func unknownTarget(target string) error {
	return UnknownCode.Refuse("Nobody here is %.60q. Give a name, a session such as @12 from who, a fingerprint or an address.", target)
}
