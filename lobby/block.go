package lobby

import (
	"slices"

	"tictacssh/engine"
	"tictacssh/lobby/account"
	"tictacssh/lobby/refusal"
)

// Block keeps someone's challenges, pairings and chat from the visitor, and returns their name. They are not told.
// A name that no player holds means every guest who is here under it, or who left it on a challenge or in the visitor's room.
func (v *Visitor) Block(name string) (string, error) {
	others, err := v.bearers(name)
	for i := 0; i < len(others) && err == nil; i++ {
		if err = v.SetBlock(others[i], true); err == nil {
			v.declineAll("", func(sender account.ID) bool { return sender == others[i].ID })
			name = others[i].Name
		}
	}
	return name, err
}

func (v *Visitor) bearers(name string) (others []account.Profile, err error) {
	found, err := v.findPerson(name)
	if engine.CodeOf(err) != refusal.UnknownCode {
		return []account.Profile{found}, err
	}
	scenes := v.Challenges()
	if r := v.Room(); r != nil {
		scenes = append(scenes, r.Scene())
	}
	for _, scene := range scenes {
		others = append(others, scene.Players[0].Account, scene.Players[1].Account)
	}
	for _, other := range v.Lobby.called(name) {
		others = append(others, account.Profile{ID: other.Handle(), Name: other.Profile().Name})
	}
	if others = slices.DeleteFunc(others, func(p account.Profile) bool {
		return p.ID == account.ID{} || v.Is(p.ID) || account.Fold(p.Name) != account.Fold(name)
	}); len(others) == 0 {
		return nil, err
	}
	return others, nil
}

// Unblock undoes Block.
func (v *Visitor) Unblock(name string) (string, error) {
	found, _ := v.findPerson(name) // a guest who has left is found by the name that they were blocked under
	for _, other := range v.Profile().Blocked() {
		if other.ID == found.ID || account.Fold(other.Name) == account.Fold(name) {
			return other.Name, v.SetBlock(other, false)
		}
	}
	return "", refusal.UnknownCode.Refuse("You have not blocked %.30q. The block command lists those you have.", account.CleanText(name))
}
