package lobby

import (
	"errors"

	"tictacssh/lobby/store"
)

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
		v.rename(name)
	}
	for _, r := range held.rooms {
		r.reseat(owner, func(seat *store.Seat) { seat.Name = name })
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	if reg := l.regulars[owner]; reg != nil && reg.online != nil {
		reg.online.Value = name
	}
	l.hallChanged()
}

func (v *Visitor) rename(name string) {
	profile := v.Profile()
	profile.Name = name
	v.become(profile)
}
