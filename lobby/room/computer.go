package room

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
func (r *Room) think(before *Scene) {
	seat := r.Match.ToAct()
	level := bot.Level(r.Seats[seat].Level)
	wanted := level != "" && !r.Match.Over() && r.holders[seat.Other()] != nil && r.retryAt.IsZero() && !r.stopping()
	if !wanted || before != nil && before.Stamp != r.stamp {
		r.stopThinking()
	}
	if !wanted || r.thinking != nil {
		return
	}
	request := bot.Request{Position: r.Match.Position, Level: level, Seed: rand.Uint64(), Budget: thinkFor}
	if r.Match.Running() {
		left := r.Match.Left(seat, time.Now())
		request.Budget = min(thinkFor, left/20+r.Match.Clock.Increment/2, left/2)
	}
	ctx, cancel := context.WithCancel(r.services.Running)
	r.thinking = cancel
	r.services.Searches.Go(func() {
		defer logPanic()
		move, err := r.services.Computer.Choose(ctx, request)
		r.background(func() {
			// Any change of board cancels ctx under the lock, so a stale move never gets past this.
			if now := time.Now(); err == nil && ctx.Err() == nil && r.expire(now) == nil {
				_ = r.play(seat, move, now) // a failed write pauses the room, and the search runs again after it
			}
		})
	})
}

func (r *Room) stopThinking() {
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

// Hint searches for the viewer's best move, in a game against the computer. It blocks for under a second.
func (v *Viewer) Hint(ctx context.Context) (Advice, error) {
	var (
		scene    *Scene
		computer *bot.Pool
	)
	err := v.act(Hint, func(r *Room, view View, _ time.Time) error {
		scene, computer = view.Scene, r.services.Computer
		if r.Aided {
			return nil
		}
		aided := r.Room // stored without a new scene, since nobody sees it
		aided.Aided = true
		err := r.services.Store.SaveRoom(&aided)
		r.Aided = err == nil
		return r.services.Store.Refusal(err)
	})
	if err != nil {
		return Advice{}, err
	}
	move, err := computer.Choose(ctx, bot.Request{Position: scene.Position, Level: bot.Hard, Seed: rand.Uint64(), Budget: thinkFor})
	return Advice{Move: move, Stamp: scene.Stamp}, err
}

// levelBeaten returns the level of a computer that has lost a preset game, from its start and to a player with no aid, or else 0.
func (s *state) levelBeaten() int {
	winner, won := s.Match.Result.Winner()
	if !won || s.Aided || s.Match.Given > 0 || !s.Match.Variant.Game.Preset() {
		return 0
	}
	return bot.Level(s.Seats[winner.Other()].Level).Number()
}
