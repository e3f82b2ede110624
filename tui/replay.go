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
		return &helpScreen{variant: r.game.Variant}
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
	shown, err := game.After(r.step)
	if err != nil {
		return footer{message{err.Error(), canvas.Warning}, []key.Help{keyBack.Help()}}
	}
	b := board.New()
	b.Show(shown.Position, shown.Moves, game.Marks(&shown))
	b.Labelled = true // the moves are listed as cells
	status := message{fmt.Sprintf("Move %d of %d", r.step, len(game.Moves)), canvas.Bold}
	switch {
	case r.found() && r.step == r.review.Index+1:
		b.Better = r.review.Better
		status = message{fmt.Sprintf("Move %d, %s? Better was %s (+)", r.step, game.Variant.CellName(b.Last), game.Variant.CellName(b.Better)), canvas.Warning | canvas.Bold}
	case r.step == len(game.Moves):
		status.text = wording.PastEnding(game)
	}
	var cards [2]card
	for _, seat := range match.Seats() {
		player := &game.Seats[seat]
		cards[seat] = card{side: shown.SideOf(seat), mark: player.Mark, name: player.Name, onMove: shown.ToAct() == seat && r.step < len(game.Moves)}
		if game.Rated {
			cards[seat].note = fmt.Sprintf("rating %+d", player.Change)
		}
	}
	l := layOut(&b, e.space)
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
	r.drawMoves(c, c.Paragraph(l.log, canvas.Normal, verdict).Below(1))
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

// drawMoves lists the moves in pairs, around the one shown.
func (r *replayScreen) drawMoves(c *canvas.Canvas, a canvas.Area) {
	whole, _ := r.game.After(len(r.game.Moves)) // a game that does not replay is not drawn
	pairs := (len(r.game.Moves) + 1) / 2
	first := max(0, min(r.step/2-a.Height/2, pairs-a.Height))
	for i := 2 * first; i < min(len(whole.Moves), 2*(first+a.Height)); i++ {
		ink, text := board.SideInk(whole.SideOf(whole.Movers[i])), r.game.Variant.CellName(r.game.Moves[i])
		if r.found() && r.review.Index == i {
			text += "?"
		}
		if i+1 == r.step {
			ink |= canvas.Reverse | canvas.Bold
		}
		x, y := a.X+4+i%2*10, a.Y+i/2-first
		c.Right(x, y, canvas.Dim, fmt.Sprintf("%d.", i+1))
		c.Put(x+1, y, ink, text)
	}
}
