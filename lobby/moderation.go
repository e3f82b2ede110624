package lobby

import (
	"cmp"
	"errors"
	"maps"
	"net/netip"
	"slices"
	"strconv"
	"strings"
	"time"

	"tictacssh/lobby/account"
	"tictacssh/lobby/quota"
	"tictacssh/lobby/refusal"
	"tictacssh/lobby/room"
	"tictacssh/lobby/secret"
)

// Session is one visitor, with what only an administrator may see.
type Session struct {
	Number  uint64
	Name    string
	Key     string
	Address netip.Addr
	Room    string
	Arrived time.Time
}

// Who lists every session, oldest first.
func (l *Lobby) Who() (all []Session) {
	for _, v := range l.everyone() {
		session := Session{Number: v.Number, Name: v.Profile().Name, Key: v.Key(), Address: v.Address, Arrived: v.arrived}
		if r := v.Room(); r != nil {
			session.Room = r.Scene().Code
		}
		all = append(all, session)
	}
	slices.SortFunc(all, func(a, b Session) int { return cmp.Compare(a.Number, b.Number) })
	return all
}

// Announce tells everyone something, and returns how many were told.
func (l *Lobby) Announce(text string) int {
	everyone, event := l.everyone(), room.Event{Kind: room.Announcement, Text: account.CleanText(text)}
	for _, v := range everyone {
		v.Tell(event)
	}
	return len(everyone)
}

// sessions returns the visitors that a target means: "@12" for a session, or a name, key or address. None is a refusal.
func (l *Lobby) sessions(target string) ([]*Visitor, error) {
	holder, _ := account.Find(l.services.Store, target) // tells apart stored players who look alike
	found := slices.DeleteFunc(l.everyone(), func(v *Visitor) bool {
		p := v.Profile()
		named := target != "" && account.Fold(target) == account.Fold(p.Name) && (!holder.Stored() || strings.EqualFold(holder.Name, p.Name))
		return !named && target != "@"+strconv.FormatUint(v.Number, 10) && !v.Matches(target)
	})
	if len(found) == 0 {
		return nil, refusal.UnknownCode.Refuse("Nobody here is %.60q. Give a name, a session such as @12 from who, a fingerprint or an address.", target)
	}
	return found, nil
}

// Kick ends the sessions that a target means, and returns how many. Their seats wait for them.
func (l *Lobby) Kick(target string) (int, error) {
	kicked, err := l.sessions(target)
	for _, v := range kicked {
		v.hangUp(room.ByDrop, refusal.Disconnected.Refuse("An administrator has disconnected you."))
	}
	return len(kicked), err
}

// Screen ends every session that a check refuses, and tells it the refusal.
func (l *Lobby) Screen(check func(*account.Login) error) {
	for _, v := range l.everyone() {
		if err := check(v.Login); err != nil {
			v.hangUp(room.ByDrop, err)
		}
	}
}

// Rename gives a player, or anyone who is here, another name.
func (l *Lobby) Rename(target, name string) error {
	if login, err := l.accounts.SignInAs(target); err != nil {
		return err
	} else if login != nil {
		defer login.SignOut(func() {})
		return login.Rename(name)
	}
	found, _ := l.sessions(target)
	if len(found) != 1 {
		return refusal.UnknownCode.Refuse("%.40q means %d sessions, not one. Name a player, or a session such as @12 from who.", target, len(found))
	}
	return found[0].Rename(name)
}

// Sanctions returns those in force.
func (l *Lobby) Sanctions() []account.Sanction { return l.accounts.Sanctions() }

// Impose bans or mutes a target until a time, or for good if that is zero. It returns the keys and networks covered.
func (l *Lobby) Impose(penalty account.Penalty, target string, until time.Time, reason string) ([]string, error) {
	targets, err := l.targets(target)
	if err != nil {
		return nil, err
	}
	covered, err := l.accounts.Impose(penalty, targets, until, reason)
	if penalty == account.Ban && err == nil {
		l.Screen(func(login *account.Login) error { return login.Sanctioned(account.Ban) })
		for _, r := range l.roomsAt(target) {
			// One that cannot be closed now closes when its time is up.
			if scene := r.Scene(); scene.Empty() && scene.Players[0].Account.Guest() && scene.Players[1].Account.Guest() {
				_ = r.Close(room.ByAdmin)
			} else {
				_ = r.GiveWay()
			}
		}
	}
	return covered, err
}

// roomsAt returns the room with a code, or those in which someone of a name sits, or those opened from an address.
func (l *Lobby) roomsAt(target string) (rooms []*room.Room) {
	l.mu.Lock()
	listings := slices.Collect(maps.Values(l.rooms))
	l.mu.Unlock()
	code, name, network := secret.Read(target), account.Fold(target), account.Network(target)
	for _, e := range listings {
		if r := e.wait(); r != nil {
			players := r.Scene().Players
			if e.code == code || e.origin.Overlaps(network) || name != "" && (account.Fold(players[0].Account.Name) == name || account.Fold(players[1].Account.Name) == name) {
				rooms = append(rooms, r)
			}
		}
	}
	return rooms
}

// CloseRooms closes the rooms that a code, a name or an address means, and returns how many. Their games are cancelled.
// So are the tournaments with that code or organiser, which count as rooms.
func (l *Lobby) CloseRooms(target string) (int, error) {
	cancelled, err := l.cancelTournaments(target)
	if err != nil {
		return 0, err
	}
	rooms := l.roomsAt(target)
	for _, r := range rooms {
		if err := r.Close(room.ByAdmin); err != nil && !errors.Is(err, room.ErrClosed) {
			return 0, err
		}
	}
	if len(rooms)+cancelled == 0 {
		return 0, refusal.UnknownCode.Refuse("No room is found by %.60q. Give its code, a player's name, an address or a network.", target)
	}
	return len(rooms) + cancelled, nil
}

// Lift ends a target's ban or mute, and returns the keys and networks that it covered.
func (l *Lobby) Lift(penalty account.Penalty, target string) ([]string, error) {
	targets, err := l.targets(target)
	if err != nil {
		return nil, err
	}
	return l.accounts.Lift(penalty, targets)
}

// targets returns what a sanction falls on: a player, a key that is not stored, or a guest's network.
func (l *Lobby) targets(typed string) ([]string, error) {
	if target, err := l.accounts.Target(typed); target != "" || err != nil {
		return []string{target}, err
	}
	found, err := l.sessions(typed)
	targets := make([]string, len(found))
	for i := 0; i < len(found) && err == nil; i++ {
		targets[i], err = l.accounts.Target(cmp.Or(found[i].Key(), quota.Origin(found[i].Address).String()))
	}
	slices.Sort(targets)
	return slices.Compact(targets), err
}
