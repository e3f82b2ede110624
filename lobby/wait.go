package lobby

import (
	"context"
	"time"

	"tictacssh/lobby/match"
	"tictacssh/lobby/quota"
	"tictacssh/lobby/refusal"
)

// This file holds the waits that other people can make long, and keeps them from costing a game.

// An address's allowance for long reports, in rows: a line of standings, a game of a tournament or a board of a replay.
const rowBurst, rowsPerSecond = 50_000, 5000

var errGameBegun = match.NotNow.Refuse("That has been stopped, since your next game has begun.")

// UntilNextGame returns a context that ends within a second of a game's start on this connection. A session by lines
// shows nothing while it waits, so other people's use of the computer or of an address's allowance could otherwise cost it that game.
func (v *Visitor) UntilNextGame(ctx context.Context) (context.Context, func()) {
	playing := func() string {
		if here := v.View(); here.Scene != nil && here.Playing() {
			return here.GameID
		}
		return ""
	}
	ctx, cancel := context.WithCancelCause(ctx)
	go func(before string) {
		for ctx.Err() == nil {
			select {
			case <-ctx.Done():
			case <-time.After(time.Second):
				// An entrant is seated only by Updates, which a waiting session does not call.
				paired, _ := v.nextSeat(false)
				if now := playing(); now != "" && now != before || paired != nil && paired.Scene().Playing() {
					cancel(errGameBegun)
				}
			}
		}
	}(playing())
	return ctx, func() { cancel(nil) }
}

// CountRows charges the visitor's address for the rows of a report that is yet to be made.
// It first waits until earlier ones are paid for, or refuses if the visitor's opponent would be kept waiting.
func (v *Visitor) CountRows(ctx context.Context, rows int) error {
	err := v.awaitRows(ctx)
	if err == nil {
		v.oweRows(rows)
	}
	return err
}

func (v *Visitor) awaitRows(ctx context.Context) error {
	if v.Lobby.rows == nil {
		return nil
	}
	bucket := v.Lobby.rows.Bucket(quota.Origin(v.Address))
	if bucket.Tokens() >= 0 {
		return nil
	} else if busy(v.View()) {
		return refusal.Limit.Refuse("Your address has asked for many long reports. Try again after your game.")
	}
	ctx, stop := v.UntilNextGame(ctx)
	defer stop()
	_ = bucket.WaitN(ctx, 0) // fails only when ctx ends
	return context.Cause(ctx)
}

// oweRows charges for rows without waiting. The debt stands even if the visitor hangs up.
func (v *Visitor) oweRows(rows int) {
	if v.Lobby.rows != nil {
		v.Lobby.rows.Bucket(quota.Origin(v.Address)).ReserveN(time.Now(), min(rows, rowBurst))
	}
}
