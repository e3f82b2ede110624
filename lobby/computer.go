package lobby

import (
	"context"
	"math/rand/v2"
	"time"

	"tictacssh/engine"
	"tictacssh/engine/bot"
)

// thinkFor leaves a margin within the second in which the computer answers.
const thinkFor = 800 * time.Millisecond

// think starts the computer's search when it is to move and its opponent is here, and stops it otherwise.
func (r *room) think(before *Scene) {
	side := r.Match.Turn()
	level := Level(r.Seats[side].Level)
	wanted := level != "" && !r.Match.Over() && r.holders[side.Other()] != nil && r.retryAt.IsZero() && r.lobby.open.Err() == nil
	if !wanted || before != nil && before.Stamp != r.stamp {
		r.stopThinking()
	}
	if !wanted || r.thinking != nil {
		return
	}
	request := bot.Request{Position: r.Match.Position, Level: level, Seed: rand.Uint64(), Budget: thinkFor}
	if r.Match.Running() {
		left := r.Match.Left(side, time.Now())
		request.Budget = min(thinkFor, left/20+r.Match.Clock.Increment/2, left/2)
	}
	ctx, cancel := context.WithCancel(r.lobby.open)
	r.thinking = cancel
	r.lobby.thinkers.Go(func() {
		defer survive()
		move, err := r.lobby.computer.Choose(ctx, request)
		r.guarded(func() {
			// Any change of board cancels ctx under the lock, so a stale move never gets past this.
			if now := time.Now(); err == nil && ctx.Err() == nil && r.expire(now) == nil {
				_ = r.play(side, move, now) // a failed write pauses the room, and the search runs again after it
			}
		})()
	})
}

func (r *room) stopThinking() {
	if r.thinking != nil {
		r.thinking()
		r.thinking = nil
	}
}

// Advice is a good move for the board that its stamp names.
type Advice struct {
	Move  engine.Move
	Stamp Stamp
}

// Hint searches for the visitor's best move, in a game against the computer. It blocks for under a second.
func (v *Visitor) Hint(ctx context.Context) (Advice, error) {
	var scene *Scene
	err := v.act(Hint, func(_ *room, view View, _ time.Time) error {
		scene = view.Scene
		return nil
	})
	if err != nil {
		return Advice{}, err
	}
	move, err := v.lobby.computer.Choose(ctx, bot.Request{Position: scene.Position, Level: bot.Hard, Seed: rand.Uint64(), Budget: thinkFor})
	return Advice{Move: move, Stamp: scene.Stamp}, err
}
