package lobby

import (
	"errors"

	"tictacssh/lobby/store"
)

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
