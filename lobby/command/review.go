package command

import (
	"fmt"
	"strings"
	"time"

	"tictacssh/engine/bot"
	"tictacssh/lobby/archive"
	"tictacssh/lobby/match"
	"tictacssh/lobby/wording"
)

// progressEvery is the least time between two reports of a review's progress, and before the first.
const progressEvery = time.Second / 2

type reviewObject struct {
	Exact   bool         `json:"exact"`
	Mistake *int         `json:"mistake"`
	Better  string       `json:"better,omitempty"`
	Text    string       `json:"text"`
	Chances []float64    `json:"chances"`
	Marks   []markObject `json:"marks"`
}

type markObject struct {
	Move   int      `json:"move"`
	Kind   bot.Kind `json:"kind"`
	Better string   `json:"better"`
	Line   []string `json:"line"`
	Text   string   `json:"text"`
}

type progressObject struct {
	Type  string `json:"type"`
	Done  int    `json:"done"`
	Total int    `json:"total"`
}

var progressOption = &Option{Name: "--progress", Help: "report a review's progress, even to a program"}

func describeReview(game *archive.Record, review bot.Review) *reviewObject {
	v := game.Variant
	object := &reviewObject{Exact: review.Exact, Text: wording.Review(game, review), Chances: review.Chances, Marks: []markObject{}}
	if mark, found := review.Decisive(); found {
		object.Mistake, object.Better = &mark.Index, v.CellName(mark.Better)
	}
	for _, mark := range review.Marks {
		object.Marks = append(object.Marks, markObject{mark.Index, mark.Kind, v.CellName(mark.Better), v.CellNames(mark.Line), wording.Reason(game, mark)})
	}
	return object
}

// review reviews a game, and meanwhile says how far it has come. A program is told only if it asks, since it expects one object.
func (c *Call) review(game *archive.Record) (bot.Review, error) {
	told, wanted := time.Now(), c.has(progressOption) || !c.Display.JSON && (c.Interactive || c.Visitor.Person)
	return c.Visitor.Review(c.ctx, game, func(done, total int) {
		if !wanted || c.Meanwhile == nil || time.Since(told) < progressEvery {
			return
		}
		progress := report{text: func() string { return wording.Reviewing(done, total) }}
		if told = time.Now(); c.has(progressOption) {
			progress.objects = []any{progressObject{"progress", done, total}}
		}
		c.Meanwhile(progress)
	})
}

// reviewInRoom lists the marks of the game that has just ended.
func reviewInRoom(c *Call) (Result, error) {
	if !c.View.Over() {
		return nil, match.NotNow.Refuse("A game can be reviewed once it is over.")
	}
	game, err := c.Visitor.Replay(c.ctx, c.View.GameID)
	if err != nil {
		return nil, err
	}
	review, err := c.review(&game)
	if err != nil {
		return nil, err
	}
	lines := []string{wording.Review(&game, review)}
	for _, mark := range review.Marks {
		lines = append(lines, moveOf(&game, mark.Index)+" "+wording.Mark(&game, mark))
	}
	return Notice(strings.Join(lines, "\n")), nil
}

func moveOf(game *archive.Record, index int) string {
	if index < game.Given {
		return fmt.Sprintf("Move %d: %s was given.", index+1, game.Variant.CellName(game.Moves[index]))
	}
	before, _ := game.After(index) // the review has vouched for the moves
	return fmt.Sprintf("Move %d: %s", index+1, wording.Move(game.Seats[before.ToAct()].Name, game.Variant, game.Moves[index]))
}
