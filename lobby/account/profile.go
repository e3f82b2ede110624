package account

import (
	"cmp"
	"errors"

	"tictacssh/lobby/refusal"
	"tictacssh/lobby/store"
)

// Profile is who someone is at one moment.
type Profile struct {
	ID       ID
	Name     string // empty until a first-time visitor has accepted one
	Mark     string // empty for the default
	Settings store.Settings
	Bot      bool       // marked as a program
	blocked  *[]Profile // never changed, only replaced
	renames  int        // of the account while it has been live
}

func profileOf(player store.Player) Profile {
	return Profile{ID: ID{Player: player.ID}, Name: player.Name, Mark: player.Mark, Settings: player.Settings, Bot: player.Bot}
}

func (p Profile) player() store.Player {
	return store.Player{ID: p.ID.Player, Name: p.Name, Mark: p.Mark, Settings: p.Settings}
}

// Guest reports whether nothing can be kept for this person.
func (p Profile) Guest() bool { return p.ID.Guest != "" }

// Stored reports whether the server knows this person from before.
func (p Profile) Stored() bool { return p.ID.Player != 0 }

// Keep sets the account's name, its mark or both, and stores them unless it is a guest's. Nil leaves one as it is.
func (l *Login) Keep(name, mark *string) error {
	return l.Hold(func() (err error) {
		next, alias := *l.Account().profile.Load(), *l.alias.Load()
		if !next.Stored() {
			next = l.Profile()
		}
		if mark != nil {
			if next.Mark, err = CleanMark(*mark); err != nil {
				return err
			}
			alias.mark = ""
		}
		if name != nil || next.Name == "" {
			if next.Name, err = l.freeName(*cmp.Or(name, &next.Name)); err != nil {
				return err
			}
			alias.name = ""
		}
		if err := l.save(next); err != nil {
			return err
		}
		return l.setAlias(alias)
	})
}

// Register stores a new key under the name that it is using, since it is about to have something to keep. It needs Hold.
func (l *Login) Register() error {
	profile := l.Profile()
	if profile.ID != (ID{}) {
		return nil
	}
	if _, err := CleanName(profile.Name); err != nil { // it gave way to a player's, and has a suffix
		profile.Name = l.inventName()
		l.alias.Store(&alias{name: profile.Name, mark: profile.Mark, renames: profile.renames})
	}
	return l.save(profile)
}

// save gives the account a profile, and adds a player for a new key.
func (l *Login) save(next Profile) error {
	r := l.registry
	if next.ID != (ID{}) {
		return r.update(l.Account(), next)
	}
	if !r.newPlayers.Allow(l.Address) { // a neighbour may have used the allowance up, so they play all the same
		next.ID = l.Credential().Guest()
		r.publish(l.Account(), next)
		return nil
	}
	player, err := r.store.AddPlayer(next.player(), l.Credential().Value)
	if err != nil {
		return r.refuse(err, next.Name)
	}
	next.ID.Player = player.ID
	r.publish(l.Account(), next)
	r.renamed(next)
	r.reclaim(next.Name)
	return nil
}

var errTooOften = refusal.Limit.Refuse("You are changing your name or settings too often. Wait a few seconds.")

// update changes an account, in the store too if it is there. The caller holds a.mu.
func (r *Registry) update(a *Account, next Profile) error {
	if next == *a.profile.Load() {
		return nil
	}
	if next.ID != (ID{}) && !r.updates.Bucket(next.ID).Allow() {
		return errTooOften
	}
	if next.Stored() {
		if err := r.store.UpdatePlayer(next.player()); err != nil {
			return r.refuse(err, next.Name)
		}
	}
	renamed := next.Name != a.profile.Load().Name
	if renamed {
		next.renames++
	}
	r.publish(a, next)
	if renamed {
		r.renamed(next)
	}
	if renamed && next.Stored() {
		r.reclaim(next.Name)
	}
	return nil
}

func (r *Registry) refuse(err error, name string) error {
	if errors.Is(err, store.ErrTaken) {
		return nameTaken(name)
	}
	return r.store.Refusal(err)
}

// Settings is a player's switches.
type Settings = store.Settings

// Setting names one of a player's switches, as the set command does.
type Setting string

// The settings.
const (
	Plain     Setting = "plain"
	Brief     Setting = "brief"
	ASCII     Setting = "ascii"
	NoColor   Setting = "no-color"
	MuteChat  Setting = "mute"
	KnownOnly Setting = "known-only"

	BriefOffered Setting = "brief-offered" // set by line mode, not by the player
)

func (s Setting) in(all *store.Settings) *bool {
	return map[Setting]*bool{
		Plain: &all.Plain, Brief: &all.Brief, ASCII: &all.ASCII, NoColor: &all.NoColor, MuteChat: &all.MuteChat,
		KnownOnly: &all.KnownOnly, BriefOffered: &all.BriefOffered,
	}[s]
}

// Has reports whether a setting is on.
func (p Profile) Has(setting Setting) bool { return *setting.in(&p.Settings) }

// Switch turns a setting on or off, and stores that if the account is stored.
func (l *Login) Switch(setting Setting, on bool) error {
	return l.Hold(func() error {
		next := *l.Account().profile.Load()
		*setting.in(&next.Settings) = on
		return l.registry.update(l.Account(), next)
	})
}

// Remember keeps what a stored player has just asked for. Starting games has its own limit, which bounds these writes. It needs Hold.
func (l *Login) Remember(last store.Choices) {
	next := *l.Account().profile.Load()
	if next.Stored() && next.Settings.Last != last {
		next.Settings.Last = last
		if l.registry.store.Refusal(l.registry.store.UpdatePlayer(next.player())) == nil { // the game matters more than this
			l.registry.publish(l.Account(), next)
		}
	}
}
