package server

import (
	"context"
	"log/slog"
	"runtime/debug"
	"sync/atomic"
	"time"

	"tictacssh/lobby"
	"tictacssh/lobby/refusal"
	"tictacssh/lobby/tournament"
	"tictacssh/server/gate"
)

// visit is the life of one session on a connection: an SSH channel, or a browser's socket. It is a lobby.Conn.
type visit struct {
	connection *connection
	ctx        context.Context // its cause is the reason that the player is shown
	end        context.CancelCauseFunc
	lastInput  atomic.Int64                  // Unix nanoseconds
	visitor    atomic.Pointer[lobby.Visitor] // once it has been admitted
}

func (v *visit) begin(c *connection) {
	v.connection = c
	v.ctx, v.end = context.WithCancelCause(c.server.serving)
	v.noteInput()
}

func (v *visit) noteInput() { v.lastInput.Store(time.Now().UnixNano()) }

func (v *visit) endIfIdle() {
	if visitor := v.visitor.Load(); visitor != nil && visitor.FollowsLiveTournament() {
		v.noteInput()
	} else if limit := v.connection.server.config.Timeouts.Idle; time.Since(time.Unix(0, v.lastInput.Load())) >= limit {
		v.end(refusal.Disconnected.Refuse("You were disconnected after %.0f minutes without a key press. Any seat of yours is kept.", limit.Minutes()))
	}
}

// takePlace has the gate count a visitor's session, by what they have to come back to.
func (v *visit) takePlace(visitor *lobby.Visitor, admin bool) (*gate.Session, error) {
	claim := gate.Claim{Account: visitor.Account(), Answers: func(ctx context.Context) bool { return v.connection.answers(ctx, nil) }}
	for _, game := range visitor.Games() {
		if game.BetweenTwo() {
			claim.Priority = gate.Player
		} else if !game.Finished() {
			claim.Priority = max(claim.Priority, gate.Solo)
		}
	}
	for _, view := range visitor.Tournaments() {
		if view.Wanted() && view.Status == tournament.Running {
			claim.Priority = gate.Player
		} else {
			claim.Priority = max(claim.Priority, gate.Solo)
		}
	}
	if admin {
		claim.Priority = gate.Admin
	}
	place, err := v.connection.place.OpenSession(v.ctx, claim)
	if err != nil {
		v.connection.server.metrics.refused.WithLabelValues(refusedSession).Inc()
	}
	return place, err
}

// Lag implements lobby.Conn. Only timed games ask, so only they cost the pings.
func (v *visit) Lag() time.Duration {
	c := v.connection
	c.mu.Lock()
	defer c.mu.Unlock()
	if time.Since(c.pinged) > measureLagEvery {
		c.ping()
	}
	return c.roundTrip
}

// Answers implements lobby.Conn.
func (v *visit) Answers(ctx context.Context) bool {
	return v.connection.answers(ctx, v.ctx.Done())
}

// HangUp implements lobby.Conn.
func (v *visit) HangUp(reason error) { v.end(reason) }

// guarded makes a panic end this session and nothing else.
func (v *visit) guarded(work func()) func() {
	return func() {
		defer func() {
			if cause := recover(); cause != nil {
				slog.Error("panic in a session", "panic", cause, "stack", string(debug.Stack()))
				v.end(errFault)
			}
		}()
		work()
	}
}
