package account

import (
	"errors"
	"maps"
	"time"

	"tictacssh/lobby/match"
	"tictacssh/lobby/refusal"
	"tictacssh/lobby/secret"
	"tictacssh/lobby/store"
)

// The limits on linking keys.
const (
	LinkLasts = 10 * time.Minute
	MaxKeys   = 10 // of one player
)

// ErrGuest refuses a guest what only a stored player can have.
var ErrGuest = refusal.NeedsKey.Refuse("You came without an SSH key, so nothing is kept for you. Make one with ssh-keygen and connect again.")

var errWrongLink = refusal.UnknownCode.Refuse("That link code is wrong, used or expired. Run link on your other machine for a new one.")

// linkOffer lets one more key become a player.
type linkOffer struct {
	player  store.PlayerID
	key     string // one of theirs
	expires time.Time
}

func (p Profile) needsStored() error {
	switch {
	case p.Guest():
		return ErrGuest
	case !p.Stored():
		return refusal.NeedsKey.Refuse("This server has nothing stored for your key yet. Play a game or choose a name first.")
	}
	return nil
}

// OfferLink returns a one-use code that adds another key to this player. It replaces their earlier one.
func (l *Login) OfferLink() (string, error) {
	profile := l.Profile()
	if err := profile.needsStored(); err != nil {
		return "", err
	}
	r, now, code := l.registry, time.Now(), secret.New(secret.LinkCode)
	r.mu.Lock()
	defer r.mu.Unlock()
	maps.DeleteFunc(r.links, func(_ string, old linkOffer) bool { return old.player == profile.ID.Player || now.After(old.expires) })
	r.links[code] = linkOffer{player: profile.ID.Player, key: l.Credential().Value, expires: now.Add(LinkLasts)}
	return code, nil
}

// AcceptLink adds the connection's key to the player who made the code, in place of its own account.
// That is refused if the account is seated in a game. It needs Hold.
func (l *Login) AcceptLink(typed string, seated bool) (err error) {
	r, code, profile := l.registry, secret.Read(typed), l.Profile()
	if profile.Guest() {
		return ErrGuest
	}
	// The code is taken out while it is tried, so that two keys cannot both use it.
	r.mu.Lock()
	offer, offered := r.links[code]
	delete(r.links, code)
	r.mu.Unlock()
	defer func() {
		if r.mu.Lock(); err != nil && offered {
			r.links[code] = offer
		}
		r.mu.Unlock()
	}()
	player, err := r.store.PlayerByKey(offer.key)
	if err != nil && !errors.Is(err, store.ErrNotFound) {
		return r.store.Refusal(err)
	}
	if time.Now().After(offer.expires) || player.ID != offer.player {
		return errWrongLink
	}
	if err := r.mayMerge(profile, seated, player); err != nil {
		return err
	}
	return l.replace(func() error { return r.store.AddKey(player.ID, l.Credential().Value, profile.ID.Player) })
}

// mayMerge checks that linking an account's key to a player loses nothing but a name.
func (r *Registry) mayMerge(profile Profile, seated bool, player store.Player) error {
	theirs, theirsErr := r.store.Keys(player.ID)
	own, ownErr := r.store.Keys(profile.ID.Player)
	games, gamesErr := r.store.History(profile.ID.Player, 0, 1)
	switch err := errors.Join(theirsErr, ownErr, gamesErr); {
	case err != nil:
		return r.store.Refusal(err)
	case profile.ID.Player == player.ID:
		return match.NotNow.Refuse("This key is already %s's. Use the code on your other machine.", player.Name)
	case len(theirs) >= MaxKeys:
		return refusal.Limit.Refuse("A player can have at most %d keys.", MaxKeys)
	case len(r.sanctionsOn(theirs)) > 0:
		return refusal.Forbidden.Refuse("No key can be added to %s while they are banned or muted.", player.Name)
	case len(own) > 1:
		return match.NotNow.Refuse("This key shares the player %s with other keys, which linking would cut off. Run forget first.", profile.Name)
	case len(games) > 0 || seated:
		return match.NotNow.Refuse("This key has games of its own as %s, which linking would lose. Run forget first to erase them.", profile.Name)
	}
	return nil
}

// Erase removes the player from the store, once prepare has succeeded. The connection is then a new key. It needs Hold.
func (l *Login) Erase(prepare func(ID) error) error {
	profile := l.Profile()
	if err := profile.needsStored(); err != nil {
		return err
	}
	if err := prepare(profile.ID); err != nil {
		return err
	}
	return l.replace(func() error { return l.registry.store.Forget(profile.ID.Player) })
}

// replace makes a write that ends the login's account, and signs in again.
func (l *Login) replace(write func() error) error {
	r := l.registry
	if err := r.moveSanctionsToKeys(l.Profile().ID.Player); err != nil {
		return err
	}
	if err := write(); errors.Is(err, store.ErrNotFound) { // the player to link to was erased a moment ago
		return errWrongLink
	} else if err != nil {
		return r.store.Refusal(err)
	}
	r.retire(l.Account())
	return l.attach()
}
