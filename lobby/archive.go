package lobby

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"

	"tictacssh/engine"
	"tictacssh/engine/bot"
	"tictacssh/lobby/store"
)

const reviewFor = 3 * time.Second

// Standing is a player's rating in one game.
type Standing = store.Standing

// Score is one player's results against another.
type Score = store.Score

// Page is one page of a list.
type Page[T any] struct {
	Items  []T
	Number int // from 1
	More   bool
}

// Rank returns the place of an item in the whole list, from 1.
func (p Page[T]) Rank(index int) int { return (p.Number-1)*PageSize + index + 1 }

func paged[T any](number int, fetch func(skip, count int) ([]T, error)) (Page[T], error) {
	if number < 1 || number > MaxPage {
		return Page[T]{}, engine.BadOption.Refuse("Pages run from 1 to %d.", MaxPage)
	}
	items, err := fetch((number-1)*PageSize, PageSize+1)
	return Page[T]{Items: items[:min(len(items), PageSize)], Number: number, More: len(items) > PageSize && number < MaxPage}, err
}

// Leaderboard returns a page of a game's ranking.
func (v *Visitor) Leaderboard(game engine.Game, page int) (Page[Standing], error) {
	return paged(page, func(skip, count int) ([]Standing, error) {
		standings, err := v.lobby.store.Leaderboard(game, skip, count)
		return standings, v.lobby.fault(err)
	})
}

// Standings returns the visitor's own ratings.
func (v *Visitor) Standings() ([]Standing, error) {
	standings, err := v.lobby.store.Standings(v.Profile().owner.Player)
	return standings, v.lobby.fault(err)
}

// Record is a finished game.
type Record struct {
	store.Game
	You        engine.Side // in a history
	HeadToHead *Score      // in a history, against an opponent with a key
}

func record(game store.Game) Record {
	seats := &game.Seats
	seats[0].Name, seats[1].Name = distinct(cmp.Or(seats[0].Name, formerPlayer), cmp.Or(seats[1].Name, formerPlayer))
	return Record{Game: game}
}

// Ending says how the game ended.
func (r *Record) Ending() string {
	return ending([2]string{r.Seats[0].Name, r.Seats[1].Name}, r.Status, r.Reason, len(r.Moves))
}

// Describe names the game and its terms.
func (r *Record) Describe() string { return describe(r.Terms, r.Rated) }

// Result returns "won", "lost", "drawn" or "aborted", for the player whose history this is.
func (r *Record) Result() string {
	switch r.Status {
	case r.You.Win():
		return "won"
	case engine.Tie:
		return "drawn"
	case engine.Ongoing:
		return "aborted"
	}
	return "lost"
}

// History returns a page of the visitor's finished games, newest first.
func (v *Visitor) History(page int) (Page[Record], error) {
	profile := v.Profile()
	if profile.Guest() {
		return Page[Record]{}, errGuest
	}
	return paged(page, func(skip, count int) ([]Record, error) {
		records, err := v.lobby.history(profile.owner.Player, skip, count)
		return records, v.lobby.fault(err)
	})
}

func (l *Lobby) history(player store.PlayerID, skip, count int) ([]Record, error) {
	games, err := l.store.History(player, skip, count)
	if err != nil {
		return nil, err
	}
	records := make([]Record, len(games))
	for i, game := range games {
		records[i] = record(game)
		if game.Seats[0].Player != player {
			records[i].You = engine.Second
		}
		if opponent := game.Seats[records[i].You.Other()].Player; opponent != 0 && opponent != player {
			score, err := l.store.HeadToHead(player, opponent)
			if err != nil {
				return nil, err
			}
			records[i].HeadToHead = &score
		}
	}
	return records, nil
}

// Replay returns a finished game. Knowing its id is the right to see it.
func (v *Visitor) Replay(ctx context.Context, id string) (Record, error) {
	if err := v.beforeGuess(ctx); err != nil {
		return Record{}, err
	}
	game, err := v.lobby.store.Game(readSecret(id))
	if errors.Is(err, store.ErrNotFound) {
		return Record{}, v.missed("No finished game has the id %.30q. The history command lists yours.", readSecret(id))
	}
	return record(game), v.lobby.fault(err)
}

// Review is the computer's verdict on a finished game.
type Review struct {
	bot.Review
	Text string
}

// Review finds the move that threw a finished game's result away. It blocks for up to a few seconds.
func (v *Visitor) Review(ctx context.Context, game *Record) (Review, error) {
	found, err := v.lobby.computer.Review(ctx, game.Variant, game.Moves, reviewFor)
	if err != nil {
		return Review{}, err
	}
	label := "Review (an estimate)"
	if found.Exact {
		label = "Review (exact)"
	}
	if !found.Found {
		return Review{found, label + ": no move threw the result away."}, nil
	}
	side := engine.Side(found.Index % 2)
	worth := map[engine.Status]string{side.Win(): "a win", engine.Tie: "a draw", side.Other().Win(): "a loss", engine.Ongoing: "an open game"}
	before := worth[found.Before]
	if found.Before == engine.Tie && !found.Exact {
		before = worth[engine.Ongoing] // a short search that sees no win has not found a draw
	}
	return Review{found, fmt.Sprintf("%s: move %d, %s by %s, turned %s into %s. Better was %s.", label, found.Index+1,
		game.Variant.CellName(game.Moves[found.Index]), game.Seats[side].Name, before, worth[found.After],
		game.Variant.CellName(found.Better))}, nil
}
