package tui

import (
	"context"
	"fmt"

	"charm.land/bubbles/v2/key"
	tea "charm.land/bubbletea/v2"

	"tictacssh/lobby"
	"tictacssh/lobby/archive"
	"tictacssh/lobby/match"
	"tictacssh/lobby/wording"
	"tictacssh/tui/board"
	"tictacssh/tui/canvas"
)

const reviewing = "Reviewing the game…"

// replayScreen steps through a finished game.
type replayScreen struct {
	game   archive.Record
	step   int             // moves shown
	review *archive.Review // nil until it arrives
	stop   context.CancelFunc
}

func askReplay(e env) action {
	return newPrompt("Game id:", "replay", "", func(id string) action { return loadReplay(e.ctx, e.Visitor, id) })
}

func loadReplay(ctx context.Context, visitor *lobby.Visitor, id string) action {
	return job(func() action {
		game, err := visitor.Replay(ctx, id)
		if err != nil {
			return err
		}
		return openReplay(ctx, visitor, game)
	})
}

// reviewDone hands a finished review to its screen, within Update.
type reviewDone func()

// openReplay shows a game at once, and reviews it without holding keys back.
func openReplay(ctx context.Context, visitor *lobby.Visitor, game archive.Record) action {
	ctx, stop := context.WithCancel(ctx)
	r := &replayScreen{game: game, step: len(game.Moves), stop: stop}
	return []action{r, tea.Cmd(func() tea.Msg {
		defer stop()
		review, err := visitor.Lobby.Archive.Review(ctx, &game)
		if err != nil {
			return nil // the player has left the replay
		}
		return reviewDone(func() { r.review = &review })
	})}
}

// found reports whether the review has arrived and names a mistake.
func (r *replayScreen) found() bool { return r.review != nil && r.review.Found }

func (r *replayScreen) press(_ env, k keyPress) action {
	switch down := k.step(keyUpDown); {
	case k.is(keyBack):
		r.stop()
		return closeScreen{}
	case k.is(keyHelp):
		keys := append([]key.Help{keyAcross.as("step (or h, l, enter)"), keyReview.as("go to the mistake")}, explain(keyFirstMove, keyLastMove, keyBack)...)
		return newHelp(r.game.Variant.Title(), r.game.Variant.Game.Rules(), keys)
	case k.is(keyFirstMove) || down < 0:
		r.step = 0
	case k.is(keyLastMove) || down > 0:
		r.step = len(r.game.Moves)
	case k.is(keyChoose):
		r.step++
	case k.is(keyReview) && r.found():
		r.step = r.review.Index + 1
	}
	r.step = min(max(0, r.step+k.step(keyAcross)), len(r.game.Moves))
	return nil
}

func (r *replayScreen) draw(e *env, c *canvas.Canvas) footer {
	game := &r.game
	whole, err := game.After(len(game.Moves))
	if err != nil {
		return footer{message{err.Error(), canvas.Warning}, []key.Help{keyBack.Help()}}
	}
	shown, _ := game.After(r.step) // a part of what has just replayed
	// The players have the colours that they ended with, so that no stone changes its letter at a swap.
	b, list := board.New(), moveList{variant: game.Variant, moves: game.Moves, marks: game.Marks(&whole), current: r.step}
	if r.found() {
		list.mistake = r.review.Index + 1
	}
	b.Show(shown.Position, shown.Moves, list.marks)
	b.Labelled = true // the moves are listed as cells
	status := message{fmt.Sprintf("Move %d of %d", r.step, len(game.Moves)), canvas.Bold}
	switch {
	case r.found() && r.step == r.review.Index+1:
		b.Better = r.review.Better
		status = message{fmt.Sprintf("Move %d, %s? Better was %s", r.step, game.Variant.CellName(game.Moves[r.step-1]), game.Variant.CellName(b.Better)), canvas.Warning | canvas.Bold}
		if !b.Better.IsChoice() {
			status.text += " (+)"
		}
	case r.step == len(game.Moves):
		status.text = wording.PastEnding(game)
	case r.step > 0 && game.Moves[r.step-1].IsChoice():
		status.text += ": " + game.Variant.CellName(game.Moves[r.step-1])
	}
	var cards [2]card
	for _, seat := range match.Seats() {
		player := &game.Seats[seat]
		cards[seat] = card{side: whole.SideOf(seat), mark: player.Mark, name: player.Name, onMove: shown.ToAct() == seat && r.step < len(game.Moves)}
		if game.Rated {
			cards[seat].note = fmt.Sprintf("rating %+d", player.Change)
		}
	}
	l := layOut(&b, e.space, extras{})
	l.draw(c, &b, wording.Terms(game.Terms, game.Rated), "replay "+game.ID, status, &cards)
	wanted := footer{keys: []key.Help{keyAcross.as("step"), keyUpDown.as("start, end"), keyBack.Help()}}
	if r.found() {
		wanted.keys = []key.Help{wanted.keys[0], keyReview.as("the mistake"), wanted.keys[1], wanted.keys[2]}
	}
	if l.log.Width == 0 {
		wanted.message = message{r.briefVerdict(), canvas.Dim}
		return wanted
	}
	verdict := reviewing
	if r.review != nil {
		verdict = wording.Review(game, *r.review)
	}
	list.draw(c, c.Paragraph(l.log, canvas.Normal, verdict).Below(1), r.step)
	return wanted
}

// briefVerdict fits one row of a narrow window.
func (r *replayScreen) briefVerdict() string {
	if r.review == nil {
		return reviewing
	}
	certainty := " (an estimate)."
	if r.review.Exact {
		certainty = " (exact)."
	}
	if r.review.Found {
		return fmt.Sprintf("Move %d was the mistake%s", r.review.Index+1, certainty)
	}
	return "No move threw it away" + certainty
}
