package command

import (
	"fmt"
	"strings"
	"time"

	"tictacssh/engine"
	"tictacssh/engine/bot"
	"tictacssh/lobby/archive"
	"tictacssh/lobby/match"
	"tictacssh/lobby/refusal"
	"tictacssh/lobby/wording"
)

var historyCommands = []Command{
	{Name: "history", Help: "list your finished games", Options: []*Option{pageOption}, Entry: Entry{10, "y", "History", true}, run: history},
	{Name: "replay", Args: "ID...", Help: "show a finished game, with a review", Options: []*Option{pageOption, progressOption, positionsOption, sgfOption}, run: replay},
}

type gameObject struct {
	Type    string        `json:"type"`
	ID      string        `json:"id"`
	Game    engine.Game   `json:"game"`
	Ended   time.Time     `json:"ended"`
	Players [2]seatObject `json:"players"`
	Moves   []string      `json:"moves"`
	Given   int           `json:"given,omitempty"`
	Winner  *match.Seat   `json:"winner"`
	Reason  engine.Reason `json:"reason"`
	TermsObject
	You        *match.Seat    `json:"you,omitempty"`
	HeadToHead *archive.Score `json:"head_to_head,omitempty"`
	Tournament string         `json:"tournament,omitempty"`
	Review     *reviewObject  `json:"review,omitempty"`
	*positionsObject
}

type seatObject struct {
	Name   string `json:"name"`
	Mark   string `json:"mark"`
	Change *int   `json:"rating_change,omitempty"`
	Bot    bool   `json:"bot,omitempty"`
}

func describeGame(game *archive.Record) gameObject {
	winner, won := game.Result.Winner()
	object := gameObject{
		Type: "game", ID: game.ID, Game: game.Variant.Game, Ended: game.Ended, Moves: game.Variant.CellNames(game.Moves),
		Given: game.Given, Winner: When(won, winner), Reason: game.Reason, TermsObject: TermsOf(game.Terms, game.Rated), HeadToHead: game.HeadToHead,
		Tournament: game.Tournament,
	}
	for i, seat := range game.Seats {
		object.Players[i] = seatObject{seat.Name, seat.Mark, When(game.Rated, seat.Change), seat.Bot}
	}
	return object
}

func history(c *Call) (Result, error) {
	page, err := c.Visitor.Lobby.Archive.History(c.Visitor.Profile().ID, c.number(pageOption, 1))
	var placings archive.Page[archive.Placing]
	if page.Number == 1 && err == nil {
		placings, err = c.Visitor.Lobby.Archive.Placings(c.Visitor.Profile().ID, 1)
	}
	games := list(page, []string{"Id", "Date", "Game", "Opponent", "Result", "In all"}, "You have not finished a game yet.",
		func(_ int, game archive.Record) ([]string, gameObject) {
			result, overall := wording.Result(&game), ""
			if game.Rated {
				result += fmt.Sprintf(" %+d", game.Seats[game.You].Change)
			}
			if game.Given > 0 {
				result += " from a position"
			}
			if score := game.HeadToHead; score != nil {
				overall = wording.Score(*score)
			}
			object := describeGame(&game)
			object.You = &game.You
			return []string{game.ID, game.Ended.Format(time.DateOnly), game.Variant.Title(), game.Labelled(game.You.Other()), result, overall}, object
		})
	return report{func() string { return games.Text() + latestPlacings(placings.Items) }, games.objects}, err
}

// replay reports a finished game with the computer's review: in JSON whole, and as text a page of its moves.
func replay(c *Call) (Result, error) {
	game, err := c.Visitor.Replay(c.ctx, c.arg(0))
	if err != nil {
		return nil, err
	}
	if c.has(sgfOption) {
		return sgfReport(game.SGF())
	}
	page, pages := c.number(pageOption, 1), max(1, (len(game.Moves)+archive.PageSize-1)/archive.PageSize)
	if page < 1 || page > pages {
		return nil, engine.BadOption.Refuse("This replay has %s.", wording.Count(pages, "page"))
	}
	object := describeGame(&game)
	if c.has(positionsOption) {
		if err := c.Visitor.CountRows(c.ctx, len(game.Moves)+1); err != nil {
			return nil, err
		}
		object.positionsObject = positionsOf(&game)
	}
	review, err := c.review(&game)
	switch {
	case engine.CodeOf(err) == refusal.Forbidden: // the moves are still theirs to see
		object.Review = &reviewObject{Text: err.Error(), Chances: []float64{}, Marks: []markObject{}}
	case err != nil:
		return nil, err
	default:
		object.Review = describeReview(&game, review)
	}
	return report{objects: []any{object}, text: func() string {
		lines := movesOnPage(&game, review, page)
		if page < pages {
			lines = append(lines, fmt.Sprintf("For the next moves, add --page %d.", page+1))
		}
		return strings.Join(append(lines, wording.PastEnding(&game), object.Review.Text), "\n")
	}}, nil
}

func movesOnPage(game *archive.Record, review bot.Review, page int) []string {
	lines := []string{fmt.Sprintf("%s is %s. %s is %s. %s. Played %s.",
		game.Labelled(match.Opener), game.Seats[match.Opener].Mark, game.Labelled(match.Responder), game.Seats[match.Responder].Mark,
		wording.Terms(game.Terms, game.Rated), game.Ended.Format(time.DateOnly))}
	for i := (page - 1) * archive.PageSize; i < min(len(game.Moves), page*archive.PageSize); i++ {
		after, _ := game.After(i + 1) // the review has vouched for the moves
		line := moveOf(game, i)
		if mark, marked := review.MarkOf(i); marked {
			line += " " + wording.Mark(game, mark)
		}
		if review.Chances != nil {
			line += fmt.Sprintf(" Chances for %s: %s.", game.Seats[match.Opener].Name, wording.Percent(review.Chances[i+1]))
		}
		lines = append(lines, line, wording.Board(after.Position, game.Marks(&after)))
	}
	return lines
}
