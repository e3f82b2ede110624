package account

import (
	"errors"
	"net/netip"
	"slices"
	"strings"
	"time"

	"tictacssh/lobby/quota"
	"tictacssh/lobby/refusal"
	"tictacssh/lobby/store"
)

// Penalty is what a sanction does.
type Penalty = store.Penalty

// The penalties.
const (
	Ban  = store.Ban
	Mute = store.Mute
)

// Sanction is a penalty on a player, on a key that no player holds, or on a network.
type Sanction struct {
	store.Sanction
	Covers []string // the player's keys, or else the target itself
}

// Lasts says until when the sanction holds.
func (s Sanction) Lasts() string {
	if s.Until.IsZero() {
		return "for good"
	}
	return "until " + s.Until.UTC().Format("2006-01-02 15:04 MST")
}

// Sanctions returns those in force.
func (r *Registry) Sanctions() []Sanction {
	return slices.DeleteFunc(slices.Clone(*r.sanctions.Load()), func(s Sanction) bool { return !s.Until.IsZero() && time.Now().After(s.Until) })
}

func (r *Registry) loadSanctions() error {
	stored, err := r.store.Sanctions(time.Now())
	sanctions := make([]Sanction, len(stored))
	for i := 0; i < len(stored) && err == nil; i++ {
		sanctions[i].Sanction = stored[i]
		sanctions[i].Covers, err = r.store.Covered(stored[i].Target)
	}
	if err == nil {
		r.sanctions.Store(&sanctions)
	}
	return err
}

// sanctionsOn returns those that cover any of some keys or networks.
func (r *Registry) sanctionsOn(covered []string) []Sanction {
	return slices.DeleteFunc(r.Sanctions(), func(s Sanction) bool {
		return !slices.ContainsFunc(s.Covers, func(c string) bool { return slices.Contains(covered, c) })
	})
}

// literalTarget reads a fingerprint, an address or a network, and returns "" for anything else.
func literalTarget(typed string) string {
	if strings.HasPrefix(typed, "SHA256:") || strings.HasPrefix(typed, browserPrefix) {
		return typed
	}
	if network := Network(typed); network.IsValid() {
		return network.String()
	}
	return ""
}

// Network reads an address or a network. Anything else gives one that is not valid.
func Network(typed string) netip.Prefix {
	if address, err := netip.ParseAddr(typed); err == nil {
		return quota.Origin(address)
	}
	network, _ := netip.ParsePrefix(typed)
	return network.Masked()
}

// Target reads a player's name, a fingerprint, an address or a network as the target of a sanction. It returns "" for anything else.
func (r *Registry) Target(typed string) (string, error) {
	literal := literalTarget(typed)
	player, err := r.store.PlayerByKey(literal)
	if literal == "" {
		player, err = r.store.PlayerByName(typed)
	}
	if errors.Is(err, store.ErrNotFound) {
		return literal, nil
	}
	return player.ID.Target(), r.store.Refusal(err)
}

// Impose puts a penalty on targets until a time, or for good if that is zero. It returns the keys and networks covered.
func (r *Registry) Impose(penalty Penalty, targets []string, until time.Time, reason string) ([]string, error) {
	var sanctions []store.Sanction
	for _, target := range targets {
		sanctions = append(sanctions, store.Sanction{Penalty: penalty, Target: target, Until: until, Reason: CleanText(reason)})
	}
	covered, err := r.store.Covered(targets...)
	if err != nil {
		return nil, r.store.Refusal(err)
	}
	return covered, r.record(sanctions)
}

// Lift ends a penalty on targets, and returns the keys and networks that it covered.
func (r *Registry) Lift(penalty Penalty, targets []string) (lifted []string, err error) {
	covered, err := r.store.Covered(targets...)
	if err != nil {
		return nil, r.store.Refusal(err)
	}
	var ended []store.Sanction
	for _, s := range r.sanctionsOn(covered) {
		if s.Until = time.Now(); s.Penalty == penalty {
			ended, lifted = append(ended, s.Sanction), append(lifted, s.Covers...)
		}
	}
	if len(ended) == 0 {
		return nil, refusal.UnknownCode.Refuse("No %s is on %s. admin sanctions lists those in force.", penalty, strings.Join(covered, ", "))
	}
	return lifted, r.record(ended)
}

// moveSanctionsToKeys keeps a player from shedding a sanction by erasing themselves.
func (r *Registry) moveSanctionsToKeys(player store.PlayerID) error {
	var changed []store.Sanction
	for _, s := range r.Sanctions() {
		if s.Target == player.Target() {
			changed = append(changed, store.Sanction{Penalty: s.Penalty, Target: s.Target, Until: time.Now()})
			for _, s.Target = range s.Covers {
				changed = append(changed, s.Sanction)
			}
		}
	}
	if len(changed) == 0 {
		return nil
	}
	return r.record(changed)
}

func (r *Registry) record(sanctions []store.Sanction) error {
	r.judging.Lock()
	defer r.judging.Unlock()
	if err := r.store.Impose(sanctions, time.Now()); err != nil {
		return r.store.Refusal(err)
	}
	return r.store.Refusal(r.loadSanctions())
}

// Matches reports whether a typed fingerprint, address or network is the caller's.
func (c Caller) Matches(typed string) bool { return c.coveredBy(literalTarget(typed)) }

func (c Caller) coveredBy(target string) bool {
	network, err := netip.ParsePrefix(target)
	return target != "" && target == c.Key() || err == nil && network.Contains(c.Address.Unmap().WithZone(""))
}

// Sanctioned returns the refusal for a connection under a penalty, or nil. Administrators are exempt, so that none can be locked out.
func (l *Login) Sanctioned(penalty Penalty) error {
	for _, s := range l.registry.Sanctions() {
		if l.Admin || s.Penalty != penalty || !slices.ContainsFunc(s.Covers, l.coveredBy) {
			continue
		}
		text := map[Penalty]string{Ban: "You are banned from this server", Mute: "An administrator has muted you"}[penalty]
		if !s.Until.IsZero() {
			text += " " + s.Lasts()
		}
		if s.Reason != "" {
			text += ": " + strings.TrimSuffix(s.Reason, ".")
		}
		return refusal.Forbidden.Refuse("%s.", text)
	}
	return nil
}
