package archive

import (
	"context"
	"encoding/json"
	"errors"

	"tictacssh/engine/bot"
	"tictacssh/lobby/store"
)

// Review returns the review that was kept of a finished game, or else works it out and keeps it,
// which blocks for some seconds. Allow and progress are those of bot.ReviewRequest.
func (a Archive) Review(ctx context.Context, game *Record, allow bot.Allowance, progress func(done, positions int)) (review bot.Review, err error) {
	kept, err := a.Store.Review(game.ID)
	if err == nil && json.Unmarshal(kept, &review) == nil {
		return review, nil
	} else if !errors.Is(err, store.ErrNotFound) {
		_ = a.Store.Refusal(err) // logs it; the review can be made anew
	}
	review, err = a.Computer.Review(ctx, bot.ReviewRequest{Variant: game.Variant, Moves: game.Moves, Given: game.Given, Allow: allow, Progress: progress})
	if err == nil {
		kept, _ = json.Marshal(review)                         // plain numbers and words
		_ = a.Store.Refusal(a.Store.KeepReview(game.ID, kept)) // a full disk is no reason to withhold it
	}
	return review, err
}
