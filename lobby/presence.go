package lobby

import (
	"container/list"
	"slices"

	"tictacssh/lobby/account"
	"tictacssh/lobby/room"
)

// presence is the connections of one account. Lobby.mu guards it.
type presence struct {
	account  *account.Account
	visitors []*Visitor
	online   *list.Element // their card on the noticeboard
	shown    *Visitor      // the connection whose name is on it
	folded   string        // that name
}

// attend files the visitor under an account, or with nil under none.
func (v *Visitor) attend(a *account.Account) {
	l := v.Lobby
	l.mu.Lock()
	defer l.mu.Unlock()
	if p := v.presence; p != nil {
		if p.visitors = without(p.visitors, v); len(p.visitors) == 0 {
			delete(l.present, p.account)
		}
		if p.shown == v {
			l.show(p, nil)
			if at := slices.IndexFunc(p.visitors, func(other *Visitor) bool { return other.appeared }); at >= 0 {
				l.show(p, p.visitors[at])
			}
		}
	}
	if v.presence = nil; a == nil {
		delete(l.board.readers, v.Viewer)
		v.unfollow()
		v.stopPlaying(func(*director) bool { return true })
		return
	}
	if l.present[a] == nil {
		l.present[a] = &presence{account: a}
	}
	v.presence = l.present[a]
	v.presence.visitors = append(v.presence.visitors, v)
	if v.appeared && v.Profile().Name != "" {
		l.show(v.presence, v)
	}
}

// appear lists the visitor as online, once they have a name that others may see.
func (v *Visitor) appear() {
	l := v.Lobby
	l.mu.Lock()
	defer l.mu.Unlock()
	if v.presence != nil && v.Profile().Name != "" {
		v.appeared = true
		l.show(v.presence, v)
	}
}

// show lists an account under the name of one of its connections, or with nil takes it off the list. The caller holds l.mu.
func (l *Lobby) show(p *presence, v *Visitor) {
	b := &l.board
	unlist(b.names, p.folded, p)
	switch p.shown = v; {
	case v == nil:
		b.online.Remove(p.online)
		p.online = nil
	case p.online == nil:
		p.online = b.online.PushFront(p)
		fallthrough
	default:
		p.folded = account.Fold(v.Profile().Name)
		b.names[p.folded] = append(b.names[p.folded], p)
	}
	l.boardChanged()
}

// called returns a connection of each account that is listed under a name.
func (l *Lobby) called(name string) (visitors []*Visitor) {
	folded := account.Fold(account.CleanText(name))
	l.mu.Lock()
	defer l.mu.Unlock()
	for _, p := range l.board.names[folded] {
		visitors = append(visitors, p.shown)
	}
	return visitors
}

// Person is someone who is online.
type Person struct {
	Name       string
	Bot, Guest bool
	View       room.View // of the room that they are in, if any; only a public one's code and players may be shown
}

// person says what an account is doing: of several things, playing. The caller holds Lobby.mu.
func (p *presence) person() Person {
	profile := p.shown.Profile()
	person := Person{Name: profile.Name, Bot: profile.Bot, Guest: profile.Guest()}
	for _, v := range p.visitors {
		if here := v.View(); here.Scene != nil && !person.View.Seated {
			person.View = here
		}
	}
	return person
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
	for _, r := range slices.Concat(l.roomsOf(profile.ID), roomsIn(l, l.challenged, profile.ID)) {
		r.Rename(profile)
	}
	for _, d := range l.allTournaments() {
		if d.latest.Load().names(profile.ID) {
			d.rename(profile)
		}
	}
	if folded := account.Fold(profile.Name); profile.Stored() { // whoever only used the name gives way, even if they have left
		for _, r := range roomsIn(l, l.seated, folded) {
			for _, player := range r.Scene().Players {
				if other := player.Account; other.ID != profile.ID && !player.Companion && account.Fold(other.Name) == folded {
					_, other.Name = account.Distinct(other.Name, other.Name)
					r.Rename(other)
				}
			}
		}
	}
	a := l.accounts.Live(profile.ID)
	l.mu.Lock()
	defer l.mu.Unlock()
	if p := l.present[a]; p != nil && p.shown != nil {
		l.show(p, p.shown)
	}
}
