package tui

import (
	"context"
	"fmt"

	tea "charm.land/bubbletea/v2"

	"tictacssh/engine"
	"tictacssh/lobby"
)

// replayScreen steps through a finished game.
type replayScreen struct {
	game   lobby.Record
	step   int           // moves shown
	review *lobby.Review // nil until it arrives
	stop   context.CancelFunc
}

func askReplay(m *Model) tea.Cmd {
	return m.request("Game id:", "replay", "", func(id string) (tea.Cmd, error) { return m.loadReplay(id), nil })
}

func (m *Model) loadReplay(id string) tea.Cmd {
	var game lobby.Record
	return m.wait(func() (err error) {
		game, err = m.Visitor.Replay(m.ctx, id)
		return err
	}, func(err error) tea.Cmd {
		if err != nil {
			return m.report(err)
		}
		return m.openReplay(game)
	})
}

func (m *Model) openReplay(game lobby.Record) tea.Cmd {
	ctx, stop := context.WithCancel(m.ctx)
	r := &replayScreen{game: game, step: len(game.Moves), stop: stop}
	m.push(r)
	return func() tea.Msg {
		defer stop()
		review, err := m.Visitor.Review(ctx, &game)
		if err != nil {
			return nil // the player has left the replay
		}
		return done(func() tea.Cmd {
			r.review = &review
			return nil
		})
	}
}

// found reports whether the review has arrived and names a mistake.
func (r *replayScreen) found() bool { return r.review != nil && r.review.Found }

func (r *replayScreen) press(m *Model, key string) tea.Cmd {
	step := steps[key]
	switch {
	case key == "q" || key == "esc":
		r.stop()
		return m.pop()
	case key == "?":
		return m.push(&helpScreen{variant: r.game.Variant})
	case key == "home" || step.down < 0:
		r.step = 0
	case key == "end" || step.down > 0:
		r.step = len(r.game.Moves)
	case key == "space" || key == "enter":
		r.step++
	case key == "v" && r.found():
		r.step = r.review.Index + 1
	}
	r.step = min(max(0, r.step+step.across), len(r.game.Moves))
	return nil
}

func (r *replayScreen) draw(_ *Model, c *canvas, space area) footer {
	game, moves := &r.game, r.game.Moves[:r.step]
	position, err := game.Variant.Replay(moves)
	if err != nil {
		return footer{message{err.Error(), warning}, []keyHelp{{"q", "back"}}}
	}
	b := newBoard(position, moves, [2]string{game.Seats[0].Mark, game.Seats[1].Mark})
	b.labelled = true // the moves are listed as cells
	status := message{fmt.Sprintf("Move %d of %d", r.step, len(game.Moves)), bold}
	switch {
	case r.found() && r.step == r.review.Index+1:
		b.better = r.review.Better
		status = message{fmt.Sprintf("Move %d, %s? Better was %s (+)", r.step, game.Variant.CellName(b.last), game.Variant.CellName(b.better)), warning | bold}
	case r.step == len(game.Moves):
		status.text = game.Ending()
	}
	l := layOut(&b, space)
	drawHeader(c, l.header, game.Describe(), "replay "+game.ID)
	l.drawStatus(c, status)
	b.draw(c, &l.grid)

	verdict := "Reviewing the game…"
	if r.review != nil {
		verdict = r.review.Text
	}
	var cards [2]card
	for side, seat := range game.Seats {
		cards[side] = card{side: engine.Side(side), mark: seat.Mark, name: seat.Name, onMove: r.step%2 == side && r.step < len(game.Moves)}
		if game.Rated {
			cards[side].note = fmt.Sprintf("rating %+d", seat.Change)
		}
	}
	l.drawCards(c, cards)
	wanted := footer{keys: []keyHelp{{"←→", "step"}, {"↑↓", "start, end"}, {"q", "back"}}}
	if r.found() {
		wanted.keys = []keyHelp{wanted.keys[0], {"v", "the mistake"}, wanted.keys[1], wanted.keys[2]}
	}
	if l.log.width == 0 {
		wanted.message = message{r.briefVerdict(), dim}
		return wanted
	}
	r.drawMoves(c, c.paragraph(l.log, normal, verdict).below(1))
	return wanted
}

// briefVerdict fits one row of a narrow window.
func (r *replayScreen) briefVerdict() string {
	if r.review == nil {
		return "Reviewing the game…"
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
func (r *replayScreen) drawMoves(c *canvas, a area) {
	pairs := (len(r.game.Moves) + 1) / 2
	first := max(0, min(r.step/2-a.height/2, pairs-a.height))
	for i := 2 * first; i < min(len(r.game.Moves), 2*(first+a.height)); i++ {
		ink, text := sideInk(engine.Side(i%2)), r.game.Variant.CellName(r.game.Moves[i])
		if r.found() && r.review.Index == i {
			text += "?"
		}
		if i+1 == r.step {
			ink |= reverse | bold
		}
		x, y := a.x+4+i%2*10, a.y+i/2-first
		c.right(x, y, dim, fmt.Sprintf("%d.", i+1))
		c.put(x+1, y, ink, text)
	}
}
