package lobby

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"time"

	"tictacssh/lobby/match"
	"tictacssh/lobby/store"
)

// LinkLasts is how long a link code can be used.
const LinkLasts = 10 * time.Minute

// link lets one more key become a player.
type link struct {
	player  store.PlayerID // who asked for it
	key     string
	expires time.Time
}

var errUnknownKey = NeedsKey.Refuse("This server has nothing stored for your key yet. Play a game or choose a name first.")

// stored returns the visitor's profile, if the server knows their key.
func (v *Visitor) stored() (Profile, error) {
	profile := v.Profile()
	switch {
	case profile.Guest():
		return profile, errGuest
	case !profile.Stored():
		return profile, errUnknownKey
	}
	return profile, nil
}

// OfferLink returns a one-use code that adds another key to this player. It replaces their earlier one.
func (v *Visitor) OfferLink() (string, error) {
	profile, err := v.stored()
	if err != nil {
		return "", err
	}
	l, now, code := v.lobby, time.Now(), newSecret(linkLength)
	l.mu.Lock()
	defer l.mu.Unlock()
	maps.DeleteFunc(l.links, func(_ string, old link) bool { return old.player == profile.owner.Player || now.After(old.expires) })
	l.links[code] = link{player: profile.owner.Player, key: profile.Key, expires: now.Add(LinkLasts)}
	return code, nil
}

// LinkSteps says how to use a link code, with the command on a line of its own.
func (v *Visitor) LinkSteps(code string) string {
	return fmt.Sprintf("Run this on your other machine within %.0f minutes. It works once:\n%s link %s", LinkLasts.Minutes(), v.caller.Door.Command(""), code)
}

// AcceptLink adds the visitor's key to the player who made the code.
func (v *Visitor) AcceptLink(ctx context.Context, typed string) error {
	if err := v.beforeGuess(ctx); err != nil {
		return err
	}
	return v.changeProfile(func() error {
		l, code, profile := v.lobby, readSecret(typed), v.Profile()
		if profile.Guest() {
			return errGuest
		}
		l.mu.Lock()
		offer := l.links[code]
		l.mu.Unlock()
		player, err := l.store.PlayerByKey(offer.key)
		if err != nil && !errors.Is(err, store.ErrNotFound) {
			return l.fault(err)
		}
		if time.Now().After(offer.expires) || player.ID != offer.player {
			return v.missed("That link code is wrong, used or expired. Run link on your other machine for a new one.")
		}
		if err := v.mayJoin(player); err != nil {
			return err
		}
		if err := l.store.AddKey(player.ID, profile.Key, profile.owner.Player); err != nil {
			return l.fault(err)
		}
		l.mu.Lock()
		delete(l.links, code)
		l.mu.Unlock()
		v.dismiss(profile.owner, "This key was linked to another player. Connect again.")
		v.become(profile.of(player))
		return nil
	})
}

// mayJoin checks that linking the visitor's key to a player loses nothing but a name.
func (v *Visitor) mayJoin(player store.Player) error {
	l, profile := v.lobby, v.Profile()
	if profile.owner.Player == player.ID {
		return match.NotNow.Refuse("This key is already %s's. Use the code on your other machine.", player.Name)
	}
	keys, err := l.store.Keys(player.ID)
	if err != nil {
		return l.fault(err)
	}
	if len(keys) >= MaxKeys {
		return Limit.Refuse("A player can have at most %d keys.", MaxKeys)
	}
	if slices.ContainsFunc(l.Sanctions(), func(s Sanction) bool { return slices.Contains(keys, s.Target) }) {
		return Forbidden.Refuse("No key can be added to %s while they are banned or muted.", player.Name)
	}
	if keys, err = l.store.Keys(profile.owner.Player); err != nil {
		return l.fault(err)
	} else if len(keys) > 1 {
		return match.NotNow.Refuse("This key shares the player %s with other keys, which linking would cut off. Run forget first.", profile.Name)
	}
	games, err := l.store.History(profile.owner.Player, 0, 1)
	if err != nil {
		return l.fault(err)
	}
	if len(games) > 0 || len(l.seatsOf(profile.owner)) > 0 {
		return match.NotNow.Refuse("This key has games of its own as %s, which linking would lose. Run forget first to erase them.", profile.Name)
	}
	return nil
}
