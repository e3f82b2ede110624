package room

import (
	"cmp"
	"context"
	"slices"
	"sync"
	"time"

	"golang.org/x/time/rate"

	"tictacssh/lobby/account"
	"tictacssh/lobby/refusal"
	"tictacssh/lobby/tournament"
)

// What can wait for a viewer to fetch it. Once they are behind, only a change of board takes another
// place, so nothing that others do short of moves can have them dropped.
const (
	MaxBacklog   = 1024 // updates
	behind       = 32
	mergedEvents = 16 // in one update
)

// Viewer is one connection's place in at most one room, and its inbox.
type Viewer struct {
	*account.Login
	Number uint64 // unique while the server runs
	Route  string // a guest's, for their seats; set before they take one
	lag    func() time.Duration
	chat   *rate.Limiter

	mu      sync.Mutex // taken last, after a room's
	room    *Room
	inbox   []Update
	board   board // of the last view that was queued
	lagging bool
	wake    func()
	awake   bool // a call of Updates is on its way
}

// NewViewer returns a viewer who is in no room yet. Lag gives their last measured round trip, and must not block.
func (s *Services) NewViewer(login *account.Login, lag func() time.Duration) *Viewer {
	return &Viewer{Login: login, lag: lag, Number: s.serial.Add(1), chat: rate.NewLimiter(rate.Every(ChatEvery), ChatBurst)}
}

// Room returns the room that the viewer is in, or nil.
func (v *Viewer) Room() *Room {
	v.mu.Lock()
	defer v.mu.Unlock()
	return v.room
}

// View returns how the viewer's room stands now, which may be ahead of their updates. Outside a room it is zero.
func (v *Viewer) View() View {
	if r := v.Room(); r != nil {
		return r.Scene().SeenBy(v)
	}
	return View{}
}

var errNoRoom = refusal.NotSeated.Refuse("You are not in a room.")

// inRoom runs a function under the lock of the viewer's room.
func (v *Viewer) inRoom(do func(*Room) error) error {
	r := v.Room()
	if r == nil {
		return errNoRoom
	}
	r.mu.Lock()
	if v.Room() != r { // moved while waiting for the lock
		r.mu.Unlock()
		return v.inRoom(do)
	}
	defer r.unlock()
	if r.closed { // on the way from the queue to a game
		return errNotStarted
	}
	return do(r)
}

// Updates returns what has changed since the last call, oldest first. A viewer who falls too far
// behind is refused from then on, and so never misses a change without knowing.
func (v *Viewer) Updates() ([]Update, error) {
	v.mu.Lock()
	defer v.mu.Unlock()
	v.awake = false
	return v.drain()
}

// Pending is Updates for a second look. A wake-up that has come since the first still stands.
func (v *Viewer) Pending() ([]Update, error) {
	v.mu.Lock()
	defer v.mu.Unlock()
	return v.drain()
}

func (v *Viewer) drain() ([]Update, error) {
	if v.lagging {
		return nil, refusal.TooSlow.Refuse("Your connection fell too far behind the game. Connect again to catch up.")
	}
	updates := v.inbox
	v.inbox = nil
	return updates, nil
}

// show puts the viewer in a room, or with nil in none, and tells them how it looks.
func (v *Viewer) show(r *Room, view View, events ...Event) {
	v.mu.Lock()
	v.room = r
	v.queue(Update{View: view, Events: events})
	v.mu.Unlock()
	v.Wake()
}

// Tell gives the viewer events, wherever they are.
func (v *Viewer) Tell(events ...Event) {
	v.post(Update{Events: events, Aside: true})
	v.Wake()
}

// ShowTournament gives the viewer a tournament's page, and does not wake them.
func (v *Viewer) ShowTournament(page tournament.View) { v.post(Update{Page: &page, Aside: true}) }

// post leaves an update without waking the viewer.
func (v *Viewer) post(update Update) {
	v.mu.Lock()
	defer v.mu.Unlock()
	v.queue(update)
}

func (v *Viewer) queue(update Update) {
	if slices.ContainsFunc(update.Events, v.ignores) {
		update.Events = slices.DeleteFunc(slices.Clone(update.Events), v.ignores)
	}
	before := v.board
	if !update.Aside {
		v.board = boardOf(update.View.Scene)
	}
	switch {
	case len(v.inbox) >= behind && v.board == before:
		v.inbox[len(v.inbox)-1].merge(update)
	case v.lagging || len(v.inbox) >= MaxBacklog:
		v.lagging, v.inbox = true, nil
	default:
		v.inbox = append(v.inbox, update)
	}
}

func (v *Viewer) ignores(e Event) bool {
	return e.Kind == Chat && !v.Is(e.sender.Handle()) && (v.Profile().Settings.MuteChat || v.Profile().Blocks(e.sender.Handles()...))
}

// board is the part of a scene of which no change may be missed.
type board struct {
	stamp Stamp
	over  bool
}

func boardOf(scene *Scene) board {
	if scene == nil {
		return board{}
	}
	return board{scene.Stamp, scene.Over()}
}

// merge folds a later update of the same board into u. Of too many events it drops the oldest, and personal ones last.
func (u *Update) merge(later Update) {
	if !later.Aside {
		u.View, u.Aside = later.View, false
	}
	u.Page = cmp.Or(later.Page, u.Page)
	u.Events = slices.Concat(u.Events, later.Events) // a copy, since viewers share the slices
	for len(u.Events) > mergedEvents {
		at := max(0, slices.IndexFunc(u.Events, func(e Event) bool { return !e.Personal() }))
		u.Events = slices.Delete(u.Events, at, at+1)
	}
}

// OnWake sets the function to call when there may be something new to show. It is called under
// locks and must not block. It is not called again until Updates has been.
func (v *Viewer) OnWake(wake func()) {
	v.mu.Lock()
	defer v.mu.Unlock()
	v.wake = wake
}

// Attend promises a call of Updates, which spares the wake-up for what the viewer is about to do.
func (v *Viewer) Attend() {
	v.mu.Lock()
	defer v.mu.Unlock()
	v.awake = true
}

// Wake has the viewer's interface look again.
func (v *Viewer) Wake() {
	v.mu.Lock()
	defer v.mu.Unlock()
	if !v.awake && v.wake != nil {
		v.awake = true
		v.wake()
	}
}

// WakeCrowd wakes viewers at a pace. All at once, they would fill the scheduler's queues ahead of everyone's moves.
// A pause that lasts too long is made up for, so the whole takes as long as planned.
func WakeCrowd(ctx context.Context, crowd []*Viewer, each time.Duration) {
	start := time.Now()
	for i, v := range crowd {
		if early := time.Duration(i)*each - time.Since(start); early > 0 {
			select {
			case <-ctx.Done():
				return
			case <-time.After(max(early, time.Millisecond/2)):
			}
		}
		v.Wake()
	}
}
