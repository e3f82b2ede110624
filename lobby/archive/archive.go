// Package archive is what is over: finished games, their reviews, and ratings. Its reads never wait for a write.
package archive

import (
	"cmp"
	"errors"

	"tictacssh/engine"
	"tictacssh/engine/bot"
	"tictacssh/lobby/account"
	"tictacssh/lobby/match"
	"tictacssh/lobby/refusal"
	"tictacssh/lobby/secret"
	"tictacssh/lobby/store"
)

// The limits on what is asked for.
const (
	PageSize = 20
	MaxPage  = 500
)

// Archive answers questions about the past.
type Archive struct {
	Store    *store.Store
	Computer *bot.Pool
}

type (
	// Rating is a player's rating in one game.
	Rating = store.Standing
	// Score is one player's results against another.
	Score = store.Score
)

// Page is one page of a list.
type Page[T any] struct {
	Items  []T
	Number int // from 1
	More   bool
}

// Rank returns the place of an item in the whole list, from 1.
func (p Page[T]) Rank(index int) int { return (p.Number-1)*PageSize + index + 1 }

// Paged fetches one page of a list.
func Paged[T any](number int, fetch func(skip, count int) ([]T, error)) (Page[T], error) {
	return PagedBy(PageSize, number, fetch)
}

// PagedBy is Paged for pages of another size.
func PagedBy[T any](size, number int, fetch func(skip, count int) ([]T, error)) (Page[T], error) {
	if number < 1 || number > MaxPage {
		return Page[T]{}, engine.BadOption.Refuse("Pages run from 1 to %d.", MaxPage)
	}
	items, err := fetch((number-1)*size, size+1)
	return Page[T]{Items: items[:min(len(items), size)], Number: number, More: len(items) > size && number < MaxPage}, err
}

// Leaderboard returns a page of the ranking of a game's people.
func (a Archive) Leaderboard(game engine.Game, page int) (Page[Rating], error) {
	return a.ranking(game, store.People, page)
}

// BotLeaderboard is Leaderboard for the accounts that are marked as programs.
func (a Archive) BotLeaderboard(game engine.Game, page int) (Page[Rating], error) {
	return a.ranking(game, store.Bots, page)
}

func (a Archive) ranking(game engine.Game, ranking store.Ranking, page int) (Page[Rating], error) {
	return Paged(page, func(skip, count int) ([]Rating, error) {
		ratings, err := a.Store.Leaderboard(game, ranking, skip, count)
		return ratings, a.Store.Refusal(err)
	})
}

// Ratings returns a player's rating in each game that they have played rated.
func (a Archive) Ratings(player account.ID) ([]Rating, error) {
	ratings, err := a.Store.Standings(player.Player)
	return ratings, a.Store.Refusal(err)
}

// Strike puts a player's ratings back to the start, and returns how many there were.
func (a Archive) Strike(player account.ID) (int, error) {
	count, err := a.Store.Strike(player.Player)
	return count, a.Store.Refusal(err)
}

// Player returns the stored player who holds a name, or a refusal.
func (a Archive) Player(name string) (account.Profile, error) { return account.Find(a.Store, name) }

// Record is a finished game.
type Record struct {
	store.Game
	You        match.Seat // in a history
	HeadToHead *Score     // in a history, against a stored player
	Tournament string     // in a history, the code of the one that it was played in
}

func recordOf(game store.Game) Record {
	seats := &game.Seats
	seats[0].Name, seats[1].Name = account.Distinct(cmp.Or(seats[0].Name, account.FormerPlayer), cmp.Or(seats[1].Name, account.FormerPlayer))
	return Record{Game: game}
}

// Labelled returns the name in a seat, which says if it is a program's.
func (r *Record) Labelled(seat match.Seat) string {
	return account.Labelled(r.Seats[seat].Name, r.Seats[seat].Bot)
}

// After returns the game as it stood after some of its moves.
func (r *Record) After(moves int) (match.Match, error) {
	return match.New(r.Terms, r.Rated, r.Ended).WithMoves(r.Moves[:moves])
}

// Marks returns the players' letters by colour, as of some point in the game.
func (r *Record) Marks(m *match.Match) [2]string {
	return [2]string{r.Seats[m.SeatOf(engine.First)].Mark, r.Seats[m.SeatOf(engine.Second)].Mark}
}

// History returns a page of a player's finished games, newest first.
func (a Archive) History(player account.ID, page int) (Page[Record], error) {
	if player.Guest != "" {
		return Page[Record]{}, account.ErrGuest
	}
	return Paged(page, func(skip, count int) ([]Record, error) {
		records, err := a.history(player.Player, skip, count)
		return records, a.Store.Refusal(err)
	})
}

func (a Archive) history(player store.PlayerID, skip, count int) ([]Record, error) {
	games, err := a.Store.History(player, skip, count)
	if err != nil {
		return nil, err
	}
	records := make([]Record, len(games))
	for i, game := range games {
		records[i] = recordOf(game)
		if records[i].Tournament, err = a.Store.TournamentOf(game.ID); err != nil {
			return nil, err
		}
		if game.Seats[match.Opener].Player != player {
			records[i].You = match.Responder
		}
		if opponent := game.Seats[records[i].You.Other()].Player; opponent != 0 && opponent != player {
			score, err := a.Store.HeadToHead(player, opponent)
			if err != nil {
				return nil, err
			}
			records[i].HeadToHead = &score
		}
	}
	return records, nil
}

// Game returns a finished game. Knowing its id is the right to see it.
func (a Archive) Game(id string) (Record, error) {
	game, err := a.Store.Game(secret.Read(id))
	if errors.Is(err, store.ErrNotFound) {
		return Record{}, refusal.UnknownCode.Refuse("No finished game has the id %.30q. The history command lists yours.", secret.Read(id))
	}
	return recordOf(game), a.Store.Refusal(err)
}
