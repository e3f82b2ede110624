package lobby

import (
	"cmp"
	"errors"
	"maps"
	"net/netip"
	"slices"
	"strconv"
	"strings"
	"time"

	"tictacssh/lobby/quota"
	"tictacssh/lobby/store"
)

// Penalty is what a sanction does.
type Penalty = store.Penalty

// Sanction is a penalty on a key or an address.
type Sanction = store.Sanction

// The penalties.
const (
	Ban  = store.Ban
	Mute = store.Mute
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
		return target != "@"+strconv.FormatUint(v.id, 10) && fold(target) != fold(v.Profile().Name) && !covers(subject, v.caller)
	})
}

// Kick ends the sessions that a target means, and returns how many. Their seats wait for them.
func (l *Lobby) Kick(target string) (int, error) {
	kicked := l.sessions(target)
	if len(kicked) == 0 {
		return 0, unknownTarget(target)
	}
	for _, v := range kicked {
		v.hangUp("An administrator has disconnected you.")
	}
	return len(kicked), nil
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
	l.rename(profile.owner, name)
	return nil
}

// Impose bans or mutes a target until a time, or for good if that is zero. A time in the past lifts the
// sanction. It returns the keys and addresses concerned.
func (l *Lobby) Impose(penalty Penalty, target string, until time.Time, reason string) ([]string, error) {
	l.profiles.Lock()
	defer l.profiles.Unlock()
	subjects, err := l.subjects(target)
	if err != nil {
		return nil, err
	}
	var sanctions []Sanction
	for _, subject := range subjects {
		sanctions = append(sanctions, Sanction{Penalty: penalty, Target: subject, Until: until, Reason: CleanText(reason)})
	}
	now := time.Now()
	if err := l.store.Impose(sanctions, now); err != nil {
		return nil, l.fault(err)
	}
	if sanctions, err = l.store.Sanctions(now); err != nil {
		return nil, l.fault(err)
	}
	l.mu.Lock()
	l.sanctions = sanctions
	l.mu.Unlock()
	for _, v := range l.everyone() {
		if err := l.sanctioned(Ban, v.caller); err != nil {
			v.hangUp(err.Error())
		}
	}
	return subjects, nil
}

// Sanctions returns those in force.
func (l *Lobby) Sanctions() []Sanction {
	l.mu.Lock()
	defer l.mu.Unlock()
	return slices.DeleteFunc(slices.Clone(l.sanctions), func(s Sanction) bool { return !s.Until.IsZero() && time.Now().After(s.Until) })
}

// subjects returns what a sanction on a target falls on: all of a player's keys, or a guest's address.
func (l *Lobby) subjects(target string) ([]string, error) {
	if subject := literalSubject(target); subject != "" {
		return []string{subject}, nil
	}
	player, err := l.store.PlayerByName(fold(target))
	if err == nil {
		keys, err := l.store.Keys(player.ID)
		return keys, l.fault(err)
	} else if !errors.Is(err, store.ErrNotFound) {
		return nil, l.fault(err)
	}
	var subjects []string
	for _, v := range l.sessions(target) {
		subjects = append(subjects, cmp.Or(v.caller.Key, quota.Origin(v.caller.Address).String()))
	}
	if len(subjects) == 0 {
		return nil, unknownTarget(target)
	}
	slices.Sort(subjects)
	return slices.Compact(subjects), nil
}

// literalSubject reads a fingerprint, an address or a network, and returns "" for anything else.
func literalSubject(target string) string {
	if strings.HasPrefix(target, "SHA256:") {
		return target
	}
	if address, err := netip.ParseAddr(target); err == nil {
		return quota.Origin(address).String()
	}
	if network, err := netip.ParsePrefix(target); err == nil {
		return network.Masked().String()
	}
	return ""
}

func covers(subject string, caller Caller) bool {
	network, err := netip.ParsePrefix(subject)
	return subject == caller.Key || err == nil && network.Contains(caller.Address)
}

// sanctioned returns the refusal for a caller under a penalty, or nil. Administrators are exempt, so none can lock them out.
func (l *Lobby) sanctioned(penalty Penalty, caller Caller) error {
	for _, sanction := range l.Sanctions() {
		if caller.Admin || sanction.Penalty != penalty || !covers(sanction.Target, caller) {
			continue
		}
		text := map[Penalty]string{Ban: "You are banned from this server", Mute: "An administrator has muted you"}[penalty]
		if !sanction.Until.IsZero() {
			text += " until " + sanction.Until.Format("2006-01-02 15:04 MST")
		}
		if sanction.Reason != "" {
			text += ": " + strings.TrimSuffix(sanction.Reason, ".")
		}
		return Forbidden.Refuse("%s.", text)
	}
	return nil
}

func unknownTarget(target string) error {
	return UnknownCode.Refuse("Nobody here is %.60q. Give a name, a session such as @12 from who, a fingerprint or an address.", target)
}
