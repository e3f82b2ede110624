package lobby

import (
	"cmp"
	"errors"

	"tictacssh/lobby/store"
)

// Settings is a player's display choices.
type Settings = store.Settings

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

// SuggestName returns the login name if that is personal and free, and otherwise makes one up.
func (v *Visitor) SuggestName() string {
	if !impersonal.MatchString(v.caller.Login) {
		if name, err := v.freeName(v.caller.Login); err == nil {
			return name
		}
	}
	return v.inventName()
}

func (v *Visitor) inventName() string {
	name := madeUpName()
	for range 10 {
		if _, err := v.freeName(name); err == nil {
			break
		}
		name = madeUpName()
	}
	return name
}

// freeName cleans a name and checks that it belongs to no other player.
func (v *Visitor) freeName(typed string) (string, error) {
	name, err := CleanName(typed)
	if err != nil {
		return "", err
	}
	holder, err := v.lobby.store.PlayerByName(fold(name))
	switch {
	case errors.Is(err, store.ErrNotFound):
		return name, nil
	case err == nil && holder.ID != v.Profile().owner.Player:
		return "", nameTaken(name)
	}
	return name, v.lobby.fault(err)
}

func nameTaken(name string) error {
	return NameTaken.Refuse("The name %s belongs to another player. Choose a different one.", name)
}

// changeProfile is step for a change that involves the stored player.
func (v *Visitor) changeProfile(change func() error) error {
	return v.step(func() error {
		v.lobby.profiles.Lock()
		defer v.lobby.profiles.Unlock()
		if err := v.catchUp(); err != nil {
			return err
		}
		return change()
	})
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
func (v *Visitor) Keep(name, mark string) error {
	return v.changeProfile(func() error {
		profile, err := v.named(name, mark)
		switch {
		case err != nil:
			return err
		case profile.Stored():
			return v.amend(func(p *store.Player) { p.Name, p.Mark = profile.Name, profile.Mark })
		}
		return v.register(profile)
	})
}

// Configure sets the visitor's display choices, and stores them if their key is stored.
func (v *Visitor) Configure(settings Settings) error {
	return v.changeProfile(func() error {
		profile := v.Profile()
		if profile.Stored() {
			return v.amend(func(p *store.Player) { p.Settings = settings })
		}
		profile.Settings = settings
		v.become(profile)
		return nil
	})
}

// named returns the visitor's profile under another name and mark.
func (v *Visitor) named(name, mark string) (profile Profile, err error) {
	profile = v.Profile()
	if profile.Mark, err = CleanMark(mark); err != nil {
		return profile, err
	}
	profile.Name, err = v.freeName(name)
	return profile, err
}

// register adopts a profile, and stores it first if it has a key that is not stored yet.
func (v *Visitor) register(profile Profile) error {
	if !profile.Guest() && !profile.Stored() {
		if !v.lobby.limits.newPlayers.Allow(v.caller.Address) {
			return Limit.Refuse("Too many new players have come from your address. Try again in a minute.")
		}
		player, err := v.lobby.store.AddPlayer(
			store.Player{Name: profile.Name, Folded: fold(profile.Name), Mark: profile.Mark, Settings: profile.Settings}, profile.Key)
		if errors.Is(err, store.ErrTaken) {
			return nameTaken(profile.Name)
		} else if err != nil {
			return v.lobby.fault(err)
		}
		profile = profile.of(player)
	}
	v.become(profile)
	return nil
}

// amend changes the visitor's stored player, and drops what Use had set where the change covers it.
func (v *Visitor) amend(change func(*store.Player)) error {
	profile := v.Profile()
	player, err := v.lobby.store.PlayerByKey(profile.Key)
	if err != nil {
		return v.lobby.fault(err)
	}
	if err := v.lobby.amend(player, change); err != nil {
		return err
	}
	shown := store.Player{ID: player.ID, Name: profile.Name, Mark: profile.Mark, Settings: profile.Settings}
	change(&shown)
	v.become(profile.of(shown))
	return nil
}

// amend changes a stored player. A new name reaches all their connections and seats at once.
func (l *Lobby) amend(player store.Player, change func(*store.Player)) error {
	oldName := player.Name
	change(&player)
	player.Folded = fold(player.Name)
	if err := l.store.UpdatePlayer(player); errors.Is(err, store.ErrTaken) {
		return nameTaken(player.Name)
	} else if err != nil {
		return l.fault(err)
	}
	if player.Name != oldName {
		l.rename(store.Owner{Player: player.ID}, player.Name)
	}
	return nil
}

// rename shows an owner under a new name wherever they appear.
func (l *Lobby) rename(owner store.Owner, name string) {
	held := l.holdings(owner)
	for _, v := range held.visitors {
		profile := v.Profile()
		profile.Name = name
		v.become(profile)
	}
	for _, r := range held.rooms {
		r.reseat(owner, func(seat *store.Seat) { seat.Name = name })
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	if reg := l.regulars[owner]; reg != nil && reg.online != nil {
		reg.online.Value = name
		l.hallChanged()
	}
}
