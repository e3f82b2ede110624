package tui

import (
	"context"
	"fmt"
	"slices"

	"charm.land/bubbles/v2/key"
	tea "charm.land/bubbletea/v2"

	"tictacssh/engine/bot"
	"tictacssh/lobby"
	"tictacssh/lobby/archive"
	"tictacssh/lobby/command"
	"tictacssh/lobby/match"
	"tictacssh/lobby/wording"
	"tictacssh/tui/board"
	"tictacssh/tui/canvas"
)

var (
	keyAnalyse      = bind(keyOf(command.Outside, "analyse"), "analyse", "analyse this position")
	keyWhy          = bind("w", "why", "step through a mark's line")
	keyGraph        = bind("g", "graph", "the graph alone, or back")
	keyRetryMove    = bind(keyRetry.name(), "retry", "try a marked move again")
	keyNextMark     = bind("n", "next mark", "the next marked move")
	keyPreviousMark = bind("p", "previous mark", "the marked move before")
)

// replayScreen steps through a finished game and its review.
type replayScreen struct {
	game    archive.Record
	step    int         // moves shown
	review  *bot.Review // nil until it arrives
	wait    string      // stands in for it until then
	graphed bool        // the graph has the board's place
	settled bool        // the review has arrived or failed
	stop    context.CancelFunc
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

// openReplay shows a game at once, and its review when that is ready.
func openReplay(ctx context.Context, visitor *lobby.Visitor, game archive.Record) action {
	ctx, stop := context.WithCancel(ctx)
	r := &replayScreen{game: game, step: len(game.Moves), wait: wording.Reviewing(0, 1), stop: stop}
	progress := make(chan string, 1)
	return []action{r, r.await(progress), tea.Cmd(func() tea.Msg {
		defer close(progress)
		review, err := visitor.Review(ctx, &game, func(done, positions int) {
			select {
			case progress <- wording.Reviewing(done, positions):
			default:
			}
		})
		return arrived(func() action {
			if stop(); err != nil {
				r.wait = err.Error()
			} else {
				r.review = &review
			}
			r.settled = true
			return nil
		})
	})}
}

// await shows each report of the review's progress.
func (r *replayScreen) await(progress <-chan string) tea.Cmd {
	return func() tea.Msg {
		text, more := <-progress
		return arrived(func() action {
			if !more || r.settled {
				return nil
			}
			r.wait = text
			return r.await(progress)
		})
	}
}

func (r *replayScreen) stopWork() { r.stop() }

// found returns the review, which is empty until it arrives.
func (r *replayScreen) found() bot.Review {
	if r.review == nil {
		return bot.Review{}
	}
	return *r.review
}

func (r *replayScreen) press(e env, k keyPress) action {
	marks := r.found().Marks
	switch down := k.step(keyUpDown); {
	case k.is(keyBack):
		return closeScreen{}
	case k.is(keyHelp):
		keys := append([]key.Help{keyAcross.as("step (or h, l, enter)"), keyUpDown.as("the start, the end"), keyReview.as("the move that decided it")},
			explain(keyNextMark, keyPreviousMark, keyWhy, keyRetryMove, keyGraph, keyAnalyse, keyPlayOn, keySGF, keyFirstMove, keyLastMove, keyMouse, keyBack)...)
		for _, kind := range []bot.Kind{bot.Mistake, bot.Blunder, bot.MissedWin} {
			keys = append(keys, key.Help{Key: markSigns[kind], Desc: "marks a " + wording.MarkKind(kind)})
		}
		return newHelp(r.game.Variant.Title(), r.game.Variant.Game.Rules(), keys)
	case k.is(keyAnalyse), k.is(keyWhy), k.is(keyPlayOn), k.is(keyRetryMove):
		return r.study(e, k)
	case k.is(keyGraph):
		r.graphed = !r.graphed && r.review != nil
	case k.is(keySGF):
		return exportSGF(r.game.SGF())
	case k.is(keyMouse):
		return toggleMouse{}
	case k.is(keyFirstMove) || down < 0:
		r.step = 0
	case k.is(keyLastMove) || down > 0:
		r.step = len(r.game.Moves)
	case k.is(keyChoose):
		r.step++
	case k.is(keyReview):
		if mark, found := r.found().Decisive(); found {
			r.step = mark.Index + 1
		}
	case k.is(keyNextMark) && marks != nil: // both keys go round
		r.step = marks[max(0, slices.IndexFunc(marks, func(m bot.Mark) bool { return m.Index >= r.step }))].Index + 1
	case k.is(keyPreviousMark) && marks != nil:
		next := max(0, slices.IndexFunc(marks, func(m bot.Mark) bool { return m.Index+1 >= r.step }))
		r.step = marks[(next+len(marks)-1)%len(marks)].Index + 1
	}
	r.step = min(max(0, r.step+k.step(keyAcross)), len(r.game.Moves))
	return nil
}

// study takes the position shown, or the start of its mark's line, to an analysis board or to a game against the computer.
func (r *replayScreen) study(e env, k keyPress) action {
	tree, err := r.game.Tree()
	if err != nil {
		return err
	}
	tree.Seek(r.step)
	switch mark, marked := r.found().MarkOf(r.step - 1); {
	case k.is(keyPlayOn):
		return new(e.Request.PlayOn(tree))
	case k.is(keyRetryMove) && !marked:
		return say("Go to a marked move first, with " + keyNextMark.name() + ".")
	case k.is(keyRetryMove): // playing on from after it would be to take the other side
		tree.Seek(mark.Index)
		return new(e.Request.PlayOn(tree))
	case k.is(keyWhy) && marked:
		tree.Seek(mark.Index)
		err = tree.Play(mark.Line...)
		tree.Seek(r.step)
	}
	return orError(openAnalysis(e, tree), err)
}

func (r *replayScreen) click(e env, x, y int) action { //nolint:unparam // the signature is clickable's
	if whole, err := r.game.After(len(r.game.Moves)); err == nil && r.review != nil {
		b := r.board(&whole)
		_, g := r.layOut(&b, &whole, e.space)
		if step, hit := g.stepAt(x, y); hit {
			r.step = step
		}
	}
	return nil
}

// board gives the players the colours that they ended with, so that no stone changes its letter at a swap.
func (r *replayScreen) board(whole *match.Match) board.Board {
	shown, _ := r.game.Variant.Replay(whole.Moves[:r.step]) // a part of what has just replayed
	b := board.New()
	b.Show(shown, whole.Moves[:r.step], r.game.Marks(whole))
	b.Labelled = true // the moves are listed as cells
	if mark, marked := r.found().MarkOf(r.step - 1); marked {
		b.Better = mark.Better
	}
	return b
}

// layOut puts the graph at the top of the panel, or in a narrow window beside the board if there is room.
func (r *replayScreen) layOut(b *board.Board, whole *match.Match, space canvas.Area) (*layout, graph) {
	l := layOut(b, space, extras{moves: true})
	g := graph{review: r.review, side: whole.SideOf(match.Opener)}
	if l.log.Width == 0 { // a reason takes two rows of the footer
		l = layOut(b, space.Top(space.Height-1), extras{})
	}
	switch {
	case r.graphed:
		g.Area = canvas.Rect(1, 2, space.Width-2, (space.Height-4)|1)
	case l.log.Width > 0:
		g.Area = l.log.Top(min(13, max(3, (l.log.Height+3)/3|1)))
		l.log = l.log.Below(g.Height + g.Height/9)
	case space.Width-l.Width >= 16 && l.Height >= 3:
		l.X = 0
		g.Area = canvas.Rect(l.Width+1, l.Y, space.Width-l.Width-1, min(9, l.Height-1|1))
	}
	g.X, g.Width = g.X+2, g.Width-2
	return l, g
}

func (r *replayScreen) draw(e *env, c *canvas.Canvas) footer {
	game, review := &r.game, r.found()
	whole, err := game.After(len(game.Moves))
	if err != nil {
		return footer{message{err.Error(), canvas.Warning}, []key.Help{keyBack.Help()}}
	}
	b := r.board(&whole)
	l, g := r.layOut(&b, &whole, e.space)
	if status := r.status(); r.graphed {
		c.Centre(e.space, 0, status.ink, status.text)
		l.log.Width = 0
	} else {
		l.draw(c, &b, wording.Terms(game.Terms, game.Rated), "replay "+game.ID, status, r.cards(&whole))
	}
	if r.review != nil {
		g.draw(c, r.step, game.Marks(&whole))
	}
	wanted := footer{keys: []key.Help{keyAcross.as("step")}}
	mark, marked := review.MarkOf(r.step - 1)
	if marked {
		wanted.keys = append(wanted.keys, keyWhy.Help())
	} else if _, found := review.Decisive(); found {
		wanted.keys = append(wanted.keys, keyReview.as("the mistake"))
	}
	if r.review != nil && (g.Height == 0 || r.graphed) {
		wanted.keys = append(wanted.keys, keyGraph.Help())
	}
	if review.Marks != nil {
		wanted.keys = append(wanted.keys, keyNextMark.Help())
	}
	wanted.keys = append(wanted.keys, keyAnalyse.Help())
	if marked {
		wanted.keys = append(wanted.keys, keyRetryMove.Help())
	} else if r.step < len(game.Moves) || !whole.Position.Outcome().Over() {
		wanted.keys = append(wanted.keys, keyPlayOn.as("play on"))
	}
	wanted.keys = append(wanted.keys, keyHelp.Help(), keyBack.Help())

	verdict, ink := r.wait, canvas.Normal
	switch narrow := l.log.Width == 0; {
	case marked && narrow:
		verdict = wording.Reason(game, mark)
	case marked:
		verdict = wording.Reason(game, mark) + " Line: " + wording.Moves(game.Variant, mark.Line) + "."
	case r.review != nil && narrow:
		verdict, ink = briefVerdict(review), canvas.Dim
	case r.review != nil:
		verdict = wording.Review(game, review)
	}
	if l.log.Width == 0 {
		wanted.message = message{verdict, ink}
		return wanted
	}
	if rest := c.Paragraph(l.log, ink, verdict).Below(1); l.moves.Height == 0 {
		l.moves = rest
	}
	list := moveList{variant: game.Variant, moves: game.Moves, marks: game.Marks(&whole), current: r.step, review: review}
	list.draw(c, l.moves, r.step)
	return wanted
}

func (r *replayScreen) status() message {
	v, text := r.game.Variant, fmt.Sprintf("Move %d of %d", r.step, len(r.game.Moves))
	switch mark, marked := r.found().MarkOf(r.step - 1); {
	case marked:
		text = fmt.Sprintf("%d. %s: %s. Better was %s", r.step, v.CellName(r.game.Moves[mark.Index]), wording.MarkKind(mark.Kind), v.CellName(mark.Better))
		if !mark.Better.IsChoice() {
			text += " (+)"
		}
		return message{text, canvas.Warning | canvas.Bold}
	case r.step == len(r.game.Moves):
		text = wording.PastEnding(&r.game)
	case r.step > 0 && r.step <= r.game.Given:
		text += ", given"
	case r.step > 0 && r.game.Moves[r.step-1].IsChoice():
		text += ": " + v.CellName(r.game.Moves[r.step-1])
	}
	return message{text, canvas.Bold}
}

func (r *replayScreen) cards(whole *match.Match) *[2]card {
	var cards [2]card
	shown, _ := r.game.After(r.step)
	for _, seat := range match.Seats() {
		player := &r.game.Seats[seat]
		cards[seat] = card{side: whole.SideOf(seat), mark: player.Mark, name: r.game.Labelled(seat), onMove: shown.ToAct() == seat && r.step < len(whole.Moves)}
		if r.game.Rated {
			cards[seat].note = fmt.Sprintf("rating %+d", player.Change)
		}
		if r.review != nil {
			chances := r.review.Chances[r.step]
			cards[seat].clock = wording.Percent([2]float64{chances, 1 - chances}[seat])
		}
	}
	return &cards
}

// briefVerdict fits one row of a narrow window.
func briefVerdict(review bot.Review) string {
	certainty := " (an estimate)."
	if review.Exact {
		certainty = " (exact)."
	}
	if mark, found := review.Decisive(); found {
		return fmt.Sprintf("Move %d was the mistake%s", mark.Index+1, certainty)
	}
	return "No move threw it away" + certainty
}
