package lobby

import (
	"cmp"
	"errors"

	"tictacssh/lobby/store"
)

var nobody store.Owner

// Profile is who a visitor is.
type Profile struct {
	Name     string // empty until a first-time visitor has accepted one
	Mark     string // empty for the default
	Key      string // the key's fingerprint; empty for a guest
	Settings Settings
	owner    store.Owner // nobody for a key that has not been stored
	token    string
}

func guest(token string) Profile {
	return Profile{token: token, owner: store.Owner{Guest: hashToken(token)}}
}

// Guest reports whether the visitor came without a key.
func (p Profile) Guest() bool { return p.Key == "" }

// Stored reports whether the server knows this key from before.
func (p Profile) Stored() bool { return p.owner.Player != 0 }

func (p Profile) of(player store.Player) Profile {
	p.Name, p.Mark, p.Settings, p.owner = player.Name, player.Mark, player.Settings, store.Owner{Player: player.ID}
	return p
}

// Profile returns who the visitor is now.
func (v *Visitor) Profile() Profile {
	v.mu.Lock()
	defer v.mu.Unlock()
	return v.profile
}

// changeProfile is step for a change that involves the stored player.
func (v *Visitor) changeProfile(change func() error) error {
	return v.step(func() error { return v.withProfile(change) })
}

// withProfile runs a function while the visitor's profile is up to date and nobody else can rename, link or erase it.
func (v *Visitor) withProfile(do func() error) error {
	v.lobby.profiles.Lock()
	defer v.lobby.profiles.Unlock()
	if v.ended.Load() {
		return errEnded
	}
	if err := v.catchUp(); err != nil {
		return err
	}
	return do()
}

// catchUp notices that another connection has stored this key since this one arrived.
func (v *Visitor) catchUp() error {
	before := v.Profile()
	if before.Guest() || before.Stored() {
		return nil
	}
	player, err := v.lobby.store.PlayerByKey(before.Key)
	if errors.Is(err, store.ErrNotFound) {
		return nil
	} else if err != nil {
		return v.lobby.fault(err)
	}
	profile := before.of(player)
	profile.Name, profile.Mark = cmp.Or(before.Name, player.Name), cmp.Or(before.Mark, player.Mark)
	v.become(profile)
	return nil
}

// Use sets a name and a mark for this connection, and stores nothing. One left empty stays as it is,
// except that a visitor with no name is given one.
func (v *Visitor) Use(name, mark string) error {
	return v.changeProfile(func() error {
		current := v.Profile()
		if name == "" && current.Name == "" {
			name = v.inventName()
		}
		profile, err := v.named(cmp.Or(name, current.Name), cmp.Or(mark, current.Mark))
		if err == nil {
			v.become(profile)
		}
		return err
	})
}

// Keep sets the visitor's name and mark, and stores them if the visitor has a key.
func (v *Visitor) Keep(name, mark string) error { return v.keep(&name, &mark) }

// KeepName is Keep for the name alone. A mark that holds for this connection only stays so.
func (v *Visitor) KeepName(name string) error { return v.keep(&name, nil) }

// KeepMark is Keep for the mark alone.
func (v *Visitor) KeepMark(mark string) error { return v.keep(nil, &mark) }

func (v *Visitor) keep(name, mark *string) error {
	return v.changeProfile(func() error {
		current := v.Profile()
		profile, err := v.named(*cmp.Or(name, &current.Name), *cmp.Or(mark, &current.Mark))
		switch {
		case err != nil:
			return err
		case !profile.Stored():
			return v.register(profile)
		}
		return v.amend(func(p *store.Player) {
			if name != nil {
				p.Name = profile.Name
			}
			if mark != nil {
				p.Mark = profile.Mark
			}
		})
	})
}

// named returns the visitor's profile under another name and mark.
func (v *Visitor) named(name, mark string) (profile Profile, err error) {
	profile = v.Profile()
	if profile.Mark, err = CleanMark(mark); err != nil {
		return profile, err
	}
	// A guest whose name a key has since taken must still get back to their seat.
	if name == "" || name != profile.Name {
		profile.Name, err = v.freeName(name)
	}
	return profile, err
}
