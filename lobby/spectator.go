package lobby

import (
	"maps"
	"slices"
	"time"
)

// Spectators are woken a moment after the players, and some at a time.
const (
	spectatorsAtOnce = 128
	spectatorPause   = time.Millisecond
)

// recountAfter gathers spectators' comings and goings, so that a crowd does not repaint once for each of its members.
const recountAfter = 500 * time.Millisecond

func (r *room) watch(v *Visitor) error {
	if len(r.spectators) >= MaxSpectators {
		return Limit.Refuse("This game has %d spectators, which is the limit.", MaxSpectators)
	}
	if r.spectators == nil {
		r.spectators = map[*Visitor]struct{}{}
	}
	r.spectators[v] = struct{}{}
	v.show(r, View{Scene: r.scene.Load()})
	r.greet(v, r.guestHint(v, ""))
	r.recountSoon()
	return nil
}

func (r *room) tellSpectators(update Update) { r.tellSome(update, func(*Visitor) bool { return true }) }

func (r *room) tellSome(update Update, may func(spectator *Visitor) bool) {
	for v := range r.spectators {
		if may(v) {
			v.post(update)
		}
	}
	if len(r.spectators) == 0 || r.rousing {
		return
	}
	r.rousing = true
	time.AfterFunc(spectatorPause, func() {
		r.mu.Lock()
		r.rousing = false
		crowd := slices.Collect(maps.Keys(r.spectators))
		r.mu.Unlock()
		r.lobby.rouse(crowd, spectatorsAtOnce, spectatorPause)
	})
}

func (r *room) recountSoon() {
	if r.recount != nil {
		return
	}
	r.recount = time.AfterFunc(recountAfter, r.guarded(func() {
		r.recount = nil
		if r.scene.Load().Spectators != len(r.spectators) {
			r.publish()
		}
	}))
}
