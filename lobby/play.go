package lobby

import (
	"time"

	"tictacssh/engine"
	"tictacssh/lobby/match"
)

// Play makes a move on the board that the stamp names. It returns once the move is stored.
func (v *Visitor) Play(stamp Stamp, move engine.Move) error {
	return v.act(match.Move, func(r *room, view View, now time.Time) error {
		if stamp != view.Stamp {
			return Stale.Refuse("The board changed before your move arrived. Look again.")
		}
		return r.play(view.You, move, now)
	})
}

// Do takes any action but a move or a hint.
func (v *Visitor) Do(action match.Action) error {
	return v.act(action, func(r *room, view View, now time.Time) error {
		switch {
		case action == Cancel:
			return r.withdraw("The invite is withdrawn.")
		case action == Rematch:
			return r.offerRematch(v, view)
		case view.Over():
			r.rematch = [2]bool{}
			r.publish(event("%s declines the rematch.", view.Players[view.You].Name))
			return nil
		}
		after, err := r.Match.Do(view.actor(action), action, now)
		if err != nil {
			return err
		}
		return r.commit(r.played(after), announce(view, action, &after)...)
	})
}

// act runs an action if it is open to the visitor, once the clocks have had their say.
func (v *Visitor) act(action match.Action, do func(*room, View, time.Time) error) error {
	return v.inRoom(func(r *room) error {
		if r.lobby.open.Err() != nil {
			return errStopping
		}
		now := time.Now()
		if err := r.expire(now); err != nil {
			return err
		}
		view := r.scene.Load().seenBy(v)
		if err := view.check(action, now); err != nil {
			return err
		}
		return do(r, view, now)
	})
}

func (r *room) play(side engine.Side, move engine.Move, now time.Time) error {
	after, err := r.Match.Play(side, move, now)
	if err != nil {
		return err
	}
	if err := r.commit(r.played(after)); err != nil {
		return err
	}
	r.lobby.moves.Add(1)
	return nil
}

func (r *room) offerRematch(v *Visitor, view View) error {
	if err := v.mayStartGame(); err != nil {
		return err
	}
	if view.Solo || view.Opponent().WantsRematch {
		return r.start(r.swapped(), "Rematch: %s starts, as %s.")
	}
	r.rematch[view.You] = true
	r.publish(event("%s offers a rematch.", view.Players[view.You].Name))
	return nil
}
