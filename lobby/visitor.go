package lobby

import (
	"context"
	"errors"
	"slices"
	"sync/atomic"
	"time"

	"tictacssh/engine"
	"tictacssh/lobby/account"
	"tictacssh/lobby/archive"
	"tictacssh/lobby/refusal"
	"tictacssh/lobby/room"
)

// Conn is a visitor's connection.
type Conn interface {
	// Answers reports whether the far end replies before ctx ends.
	Answers(ctx context.Context) bool
	// Lag returns the last measured round trip. It does not wait.
	Lag() time.Duration
	// HangUp ends the session, with a reason to show. It does not wait.
	HangUp(reason error)
}

// Visitor is one session in the lobby. Its Viewer acts in a room, and that viewer's Login is who it is.
type Visitor struct {
	*room.Viewer
	Lobby    *Lobby
	Person   bool // someone is at a terminal, so their choices are remembered
	conn     Conn
	study    study
	arrived  time.Time
	presence *presence // guarded by Lobby.mu; nil after Depart
	appeared bool      // guarded by Lobby.mu; the visit is more than a report

	page    atomic.Pointer[director] // of the tournament that they follow
	entered atomic.Pointer[[]entry]  // both change under Lobby.mu
	visited atomic.Bool              // they have been to a page
	eager   atomic.Bool              // they have asked for their games, even one that they left

	// Only the goroutine that calls Updates uses these.
	linger      *time.Timer
	interrupted bool
}

// Arrive admits a caller, and stores nothing. The visitor must Depart.
func (l *Lobby) Arrive(ctx context.Context, caller account.Caller, conn Conn) (*Visitor, error) {
	login, err := l.accounts.SignIn(caller)
	if err != nil {
		return nil, err
	}
	v := &Visitor{Viewer: l.services.NewViewer(login, conn.Lag), Lobby: l, conn: conn, arrived: time.Now()}
	// Listed before the check, so that a ban imposed at the same moment either finds the visitor or is found.
	v.attend(v.Account())
	err = v.Sanctioned(account.Ban)
	if returning := len(caller.Credentials) > 0 && v.Credential().Kind == account.GuestToken; returning && err == nil {
		if err = v.guess(ctx, v.recall); err == nil {
			v.dismiss(slices.DeleteFunc(l.visitorsOf(v.Profile().ID), func(other *Visitor) bool { return other.Credential().Kind != account.SameRoute }),
				"The guest whose seat this is has come back with their token.")
		}
	} else if err == nil && v.Profile().ID == (account.ID{}) && l.keepsPlaceFor(v.Credential().Guest()) {
		err = v.returnAs(v.Credential().Guest())
	}
	if err != nil {
		v.Depart()
		return nil, err
	}
	return v, nil
}

// Depart ends the visit. It counts as a drop: a seat waits for its owner.
func (v *Visitor) Depart() {
	v.SignOut(func() {
		v.Leave(room.ByDrop)
		v.attend(nil)
		if id := v.Handle(); id.Player == 0 && len(v.Lobby.visitorsOf(id)) == 0 && !v.Lobby.keepsPlaceFor(id) {
			v.declineAll(room.Gone, anyone) // nothing is kept of them, so nobody could answer
		}
	})
}

// hangUp frees the visitor's seat at once, and has their session ended.
func (v *Visitor) hangUp(how room.Exit, why error) {
	v.End()
	v.conn.HangUp(why)
	v.Leave(how)
}

// pingWithin is how long a connection has to show that it is not a ghost.
const pingWithin = 2 * time.Second

// replies reports whether the visitor's connection is alive.
func (v *Visitor) replies(ctx context.Context) bool {
	deadline, cancel := context.WithTimeout(ctx, pingWithin)
	defer cancel()
	return v.conn.Answers(deadline) || ctx.Err() != nil
}

// answers is replies, and frees the seat of a connection that does not.
func (v *Visitor) answers(ctx context.Context) bool {
	if v.replies(ctx) {
		return true
	}
	v.hangUp(room.AsGhost, refusal.Disconnected.Refuse("This connection went silent, so it has given up its place."))
	return false
}

// guess runs a look-up by a secret that may be a guess. An address that has missed too often waits first:
// afterwards, a guesser would read the delay as a miss and hang up. The wait is short, so its neighbours still get in.
func (v *Visitor) guess(ctx context.Context, lookUp func() error) error {
	if v.Lobby.misses.Spent(v.Address) {
		select {
		case <-ctx.Done():
			return context.Cause(ctx)
		case <-time.After(guessDelay):
		}
	}
	err := lookUp()
	if engine.CodeOf(err) == refusal.UnknownCode {
		v.Lobby.misses.Allow(v.Address)
	}
	return err
}

// Replay returns a finished game by its id.
func (v *Visitor) Replay(ctx context.Context, id string) (game archive.Record, err error) {
	err = v.guess(ctx, func() (err error) {
		game, err = v.Lobby.Archive.Game(id)
		return err
	})
	return game, err
}

// Link adds the visitor's key to the player who made a link code.
func (v *Visitor) Link(ctx context.Context, code string) error {
	return v.guess(ctx, func() error {
		return v.Hold(func() error {
			before := v.Profile().ID
			others, challenges := v.Lobby.visitorsOf(before), v.challengeRooms()
			if err := v.AcceptLink(code, v.Lobby.keepsPlaceFor(before)); err != nil {
				return err
			}
			v.dismiss(others, "This key was linked to another player. Connect again.")
			for _, r := range challenges {
				_ = r.Decline(room.Gone) // one that stays closes when its time is up
			}
			v.attend(v.Account())
			return nil
		})
	})
}

// Forget erases the player: name, keys, ratings and history. It resigns their unfinished games.
func (v *Visitor) Forget() error {
	return v.Hold(func() error {
		defer func() { v.attend(v.Account()) }()
		return v.Erase(func(id account.ID) error {
			v.Leave(room.ByChoice)
			v.declineAll(room.Gone, anyone)
			v.dismiss(v.Lobby.visitorsOf(id), "This player was erased from another connection.")
			if err := v.leaveTournaments(id); err != nil {
				return err
			}
			for _, r := range v.Lobby.roomsOf(id) {
				if err := r.Forget(id); err != nil && !errors.Is(err, room.ErrClosed) {
					return err
				}
			}
			return nil
		})
	})
}

// dismiss hangs up on the other connections of an account that is going.
func (v *Visitor) dismiss(visitors []*Visitor, why string) {
	for _, other := range without(visitors, v) {
		other.hangUp(room.ByDrop, refusal.Disconnected.Refuse("%s", why))
	}
}
