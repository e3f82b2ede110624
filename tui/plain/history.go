package plain

import (
	"context"
	"fmt"
	"strings"
	"time"

	"tictacssh/engine"
	"tictacssh/lobby"
)

type gameObject struct {
	Type    string        `json:"type"`
	ID      string        `json:"id"`
	Game    engine.Game   `json:"game"`
	Ended   time.Time     `json:"ended"`
	Players [2]seatObject `json:"players"`
	Moves   []string      `json:"moves"`
	Winner  *engine.Side  `json:"winner"`
	Reason  engine.Reason `json:"reason"`
	termsObject
	You        *engine.Side  `json:"you,omitempty"`
	HeadToHead *lobby.Score  `json:"head_to_head,omitempty"`
	Review     *reviewObject `json:"review,omitempty"`
}

type seatObject struct {
	Name   string `json:"name"`
	Mark   string `json:"mark"`
	Change *int   `json:"rating_change,omitempty"`
}

type reviewObject struct {
	Exact   bool   `json:"exact"`
	Mistake *int   `json:"mistake"`
	Better  string `json:"better,omitempty"`
	Text    string `json:"text"`
}

func describeGame(game *lobby.Record) gameObject {
	winner, won := game.Status.Winner()
	object := gameObject{
		Type: "game", ID: game.ID, Game: game.Variant.Game, Ended: game.Ended, Moves: game.Variant.CellNames(game.Moves),
		Winner: when(won, winner), Reason: game.Reason, termsObject: termsOf(game.Terms, game.Rated), HeadToHead: game.HeadToHead,
	}
	for side, seat := range game.Seats {
		object.Players[side] = seatObject{seat.Name, seat.Mark, when(game.Rated, seat.Change)}
	}
	return object
}

// History prints a page of the visitor's finished games.
func (r Report) History(number int) error {
	page, err := r.Visitor.History(number)
	if err != nil {
		return err
	}
	return list(r, page, []string{"Id", "Date", "Game", "Opponent", "Result", "In all"}, "You have not finished a game yet.",
		func(_ int, game lobby.Record) ([]string, gameObject) {
			result, overall := game.Result(), ""
			if game.Rated {
				result += fmt.Sprintf(" %+d", game.Seats[game.You].Change)
			}
			if score := game.HeadToHead; score != nil {
				overall = fmt.Sprintf("%d won, %d drawn, %d lost", score.Wins, score.Draws, score.Losses)
			}
			object := describeGame(&game)
			object.You = &game.You
			return []string{game.ID, game.Ended.Format(time.DateOnly), game.Variant.Title(), game.Seats[game.You.Other()].Name, result, overall}, object
		})
}

// Replay prints a finished game with the computer's review: in JSON whole, and as text a page of its moves.
func (r Report) Replay(ctx context.Context, id string, page int) error {
	game, err := r.Visitor.Replay(ctx, id)
	if err != nil {
		return err
	}
	pages := max(1, (len(game.Moves)+lobby.PageSize-1)/lobby.PageSize)
	if page < 1 || page > pages {
		return engine.BadOption.Refuse("This replay has %s.", lobby.Count(pages, "page"))
	}
	review, err := r.Visitor.Review(ctx, &game)
	if err != nil {
		return err
	}
	if r.JSON {
		object := describeGame(&game)
		object.Review = &reviewObject{Exact: review.Exact, Mistake: when(review.Found, review.Index), Text: review.Text}
		if review.Found {
			object.Review.Better = game.Variant.CellName(review.Better)
		}
		return r.write(encode(object))
	}

	first, second := game.Seats[0], game.Seats[1]
	lines := []string{fmt.Sprintf("%s is %s. %s is %s. %s. Played %s.", first.Name, first.Mark, second.Name, second.Mark, game.Describe(), game.Ended.Format(time.DateOnly))}
	position := game.Variant.Start()
	for i, move := range game.Moves[:min(len(game.Moves), page*lobby.PageSize)] {
		if position, err = position.Play(move); err != nil {
			return err
		}
		if i < (page-1)*lobby.PageSize {
			continue
		}
		line := fmt.Sprintf("Move %d: %s", i+1, moveText(game.Seats[i%2].Name, game.Variant, move))
		if review.Found && review.Index == i {
			line += " A mistake: better was " + game.Variant.CellName(review.Better) + "."
		}
		lines = append(lines, line, boardText(position, [2]string{first.Mark, second.Mark}))
	}
	if page < pages {
		lines = append(lines, fmt.Sprintf("For the next moves, add --page %d.", page+1))
	}
	return r.Say("%s", strings.Join(append(lines, game.Ending(), review.Text), "\n"))
}
