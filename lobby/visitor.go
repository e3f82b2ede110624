package lobby

import (
	"context"
	"errors"
	"net/netip"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/time/rate"

	"tictacssh/lobby/store"
)

// Caller is what the server knows of a new session.
type Caller struct {
	Key     string // the key's fingerprint; empty for a guest
	Login   string
	Token   string // a guest's resume token, as typed
	Address netip.Addr
	Admin   bool
	Door    Door
	Link    Link
}

// Link is a visitor's connection.
type Link interface {
	// Answers reports whether the far end replies before ctx ends.
	Answers(ctx context.Context) bool
	// HangUp ends the session, with a reason to show. It does not wait.
	HangUp(reason error)
}

// Visitor is one session in the lobby. It is in at most one room at a time.
type Visitor struct {
	lobby   *Lobby
	id      uint64
	caller  Caller
	arrived time.Time
	chat    *rate.Limiter

	steps sync.Mutex  // orders coming, going and changes of profile
	ended atomic.Bool // by departing or being hung up on

	mu      sync.Mutex
	profile Profile
	room    *room
	inbox   []Update
	lagging bool
	wake    func()
	awake   bool // a call of Updates is on its way
}

// Arrive admits a caller, and stores nothing. The visitor must Depart.
func (l *Lobby) Arrive(ctx context.Context, caller Caller) (*Visitor, error) {
	v := &Visitor{
		lobby: l, id: l.serial.Add(1), caller: caller, arrived: time.Now(),
		chat: rate.NewLimiter(rate.Every(chatEvery), chatBurst),
	}
	if caller.Token != "" {
		if err := v.beforeGuess(ctx); err != nil {
			return nil, err
		}
	}
	l.profiles.Lock()
	defer l.profiles.Unlock()
	if err := l.sanctioned(Ban, caller); err != nil {
		return nil, err
	}
	profile, err := v.identify()
	if err != nil {
		return nil, err
	}
	l.mu.Lock()
	l.visitors[v] = struct{}{}
	l.mu.Unlock()
	v.become(profile)
	return v, nil
}

func (v *Visitor) identify() (Profile, error) {
	switch {
	case v.caller.Token != "":
		return v.identifyGuest()
	case v.caller.Key == "":
		return guest(newSecret(tokenLength)), nil
	}
	player, err := v.lobby.store.PlayerByKey(v.caller.Key)
	if errors.Is(err, store.ErrNotFound) {
		return Profile{Key: v.caller.Key}, nil
	}
	return Profile{Key: v.caller.Key}.of(player), v.lobby.fault(err)
}

// identifyGuest finds the guest who holds a token. A token counts even if the caller has a key by now.
func (v *Visitor) identifyGuest() (Profile, error) {
	profile := guest(readSecret(v.caller.Token))
	for _, seat := range v.lobby.seatsOf(profile.owner) {
		if player := seat.player(); !player.companion {
			profile.Name, profile.Mark = player.chosen, player.wish
			return profile, nil
		}
	}
	return Profile{}, v.missed("No game is waiting for that resume token. To start a new one: %s", v.caller.Door.Command(""))
}

// become changes the visitor's profile, and with it whose seats are theirs.
func (v *Visitor) become(profile Profile) {
	l := v.lobby
	l.mu.Lock()
	defer l.mu.Unlock()
	v.mu.Lock()
	before := v.profile.owner
	v.profile = profile
	v.mu.Unlock()
	if before != profile.owner && before != nobody {
		reg := l.regular(before)
		reg.visitors = without(reg.visitors, v)
		l.prune(before)
	}
	if before != profile.owner && profile.owner != nobody {
		reg := l.regular(profile.owner)
		reg.visitors = append(reg.visitors, v)
	}
}

// Depart ends the visit. It counts as a drop: a seat waits for its owner.
func (v *Visitor) Depart() {
	v.steps.Lock()
	defer v.steps.Unlock()
	v.ended.Store(true)
	v.leave(byDrop)
	l := v.lobby
	l.mu.Lock()
	delete(l.visitors, v)
	delete(l.hall.browsers, v)
	l.mu.Unlock()
	l.profiles.Lock()
	defer l.profiles.Unlock()
	profile := v.Profile() // kept, so that a farewell can still show a guest's way back
	profile.owner = nobody
	v.become(profile)
}

// step runs a change of place or profile, unless the visit has ended meanwhile.
func (v *Visitor) step(change func() error) error {
	v.steps.Lock()
	defer v.steps.Unlock()
	if v.ended.Load() {
		return errEnded
	}
	return change()
}

// inRoom runs a function under the lock of the visitor's room.
func (v *Visitor) inRoom(do func(*room) error) error {
	for {
		r := v.currentRoom()
		if r == nil {
			return errNoRoom
		}
		// The queue may move the visitor to another room before the lock is ours.
		if moved, err := r.ifHosting(v, do); !moved {
			return err
		}
	}
}

func (r *room) ifHosting(v *Visitor, do func(*room) error) (moved bool, err error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if v.currentRoom() != r {
		return true, nil
	}
	return false, do(r)
}

func (v *Visitor) currentRoom() *room {
	v.mu.Lock()
	defer v.mu.Unlock()
	return v.room
}
