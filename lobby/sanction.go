package lobby

import (
	"cmp"
	"errors"
	"net/netip"
	"slices"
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

// Impose bans or mutes a target until a time, or for good if that is zero. It returns the keys and addresses concerned.
func (l *Lobby) Impose(penalty Penalty, target string, until time.Time, reason string) ([]string, error) {
	l.profiles.Lock()
	defer l.profiles.Unlock()
	subjects, err := l.subjects(target)
	if err != nil {
		return nil, err
	}
	return subjects, l.record(Sanction{Penalty: penalty, Until: until, Reason: CleanText(reason)}, subjects)
}

// Lift ends a target's ban or mute, and returns the keys and addresses that were under it.
func (l *Lobby) Lift(penalty Penalty, target string) ([]string, error) {
	l.profiles.Lock()
	defer l.profiles.Unlock()
	subjects, err := l.subjects(target)
	if err != nil {
		return nil, err
	}
	var lifted []string
	for _, sanction := range l.Sanctions() {
		if sanction.Penalty == penalty && slices.Contains(subjects, sanction.Target) {
			lifted = append(lifted, sanction.Target)
		}
	}
	if len(lifted) == 0 {
		return nil, UnknownCode.Refuse("No %s is on %s. admin sanctions lists those in force.", penalty, strings.Join(subjects, ", "))
	}
	return lifted, l.record(Sanction{Penalty: penalty, Until: time.Now()}, lifted)
}

// record stores a sanction on each subject, and enforces what is then in force.
func (l *Lobby) record(sanction Sanction, subjects []string) error {
	var sanctions []Sanction
	for _, sanction.Target = range subjects {
		sanctions = append(sanctions, sanction)
	}
	now := time.Now()
	err := l.store.Impose(sanctions, now)
	if err == nil {
		sanctions, err = l.store.Sanctions(now)
	}
	if err != nil {
		return l.fault(err)
	}
	l.mu.Lock()
	l.sanctions = sanctions
	l.mu.Unlock()
	l.Screen(func(caller Caller) error { return l.sanctioned(Ban, caller) })
	return nil
}

// Until says how long a sanction lasts.
func Until(end time.Time) string {
	if end.IsZero() {
		return "for good"
	}
	return "until " + end.UTC().Format("2006-01-02 15:04 MST")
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
	return subject == caller.Key || err == nil && network.Contains(caller.Address.Unmap().WithZone(""))
}

// sanctioned returns the refusal for a caller under a penalty, or nil. Administrators are exempt, so none can lock them out.
func (l *Lobby) sanctioned(penalty Penalty, caller Caller) error {
	for _, sanction := range l.Sanctions() {
		if caller.Admin || sanction.Penalty != penalty || !covers(sanction.Target, caller) {
			continue
		}
		text := map[Penalty]string{Ban: "You are banned from this server", Mute: "An administrator has muted you"}[penalty]
		if !sanction.Until.IsZero() {
			text += " " + Until(sanction.Until)
		}
		if sanction.Reason != "" {
			text += ": " + strings.TrimSuffix(sanction.Reason, ".")
		}
		return Forbidden.Refuse("%s.", text)
	}
	return nil
}
