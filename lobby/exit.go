package lobby

import "time"

// exit is how a visitor comes to leave a room.
type exit int8

const (
	byChoice exit = iota
	byDrop
	asGhost // a drop that went unnoticed, so they may have missed the ending
)

// Leave goes back to the menu. A seat stays its owner's, but a new connection is not brought to it unasked.
func (v *Visitor) Leave() {
	v.steps.Lock()
	defer v.steps.Unlock()
	v.leave(byChoice)
}

// Lost says, before Depart, that the connection died unnoticed some time ago. An ending then waits to be seen.
func (v *Visitor) Lost() { v.leave(asGhost) }

func (v *Visitor) leave(how exit) {
	_ = v.inRoom(func(r *room) error { // being in no room is as good
		r.remove(v, how)
		return nil
	})
}

// hangUp frees the visitor's seat at once, and asks the server to end their session.
func (v *Visitor) hangUp(how exit, why error) {
	v.ended.Store(true)
	v.caller.Link.HangUp(why)
	v.leave(how)
}

// remove takes a visitor out of the room. A seat stays its owner's, except in the queue.
func (r *room) remove(v *Visitor, how exit) {
	v.show(nil, View{})
	view := r.scene.Load().seenBy(v)
	if !view.Seated {
		delete(r.spectators, v)
		r.recountSoon()
		r.shutIfDone()
		return
	}
	next, now := r.state, time.Now()
	parked := how == byChoice || how == byDrop && r.Match.Over()
	for _, side := range sides {
		if r.holders[side] == v {
			next.holders[side], next.Seats[side].Parked, next.Match = nil, parked, next.Match.Leave(side, now)
		}
	}
	next.rematch, r.claimTold = [2]bool{}, false
	name := view.Players[view.You].Name
	switch {
	case r.seeking():
		r.state = next
		r.shut(name + " has stopped waiting.")
	case r.waiting():
		next.Match.Since, next.Match.Frozen = now, time.Time{}
		r.force(next)
	case r.Match.Over():
		r.force(next, event("%s has left.", name))
		r.shutIfDone()
	default:
		r.force(next, event("%s is away. The seat is kept for them.", name))
	}
}
