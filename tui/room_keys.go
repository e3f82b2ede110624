package tui

import (
	"slices"

	"charm.land/bubbles/v2/key"

	"tictacssh/engine"
	"tictacssh/lobby"
	"tictacssh/lobby/match"
	"tictacssh/tui/canvas"
)

// keys is the help bar. It is the same on and off turn, so that a move does not repaint it.
func (r *roomScreen) keys(c *canvas.Canvas, guest bool) []key.Help {
	view := &r.view
	keys := c.Keys[:0]
	add := func(wanted bool, help key.Help) {
		if wanted {
			keys = append(keys, help)
		}
	}
	playing, computer := view.Seated && view.Playing(), view.Opponent().Computer
	asked, digits := playing && view.Awaits(view.You), r.board.TakesDigits()
	for _, row := range actionKeys {
		add(row.accept != "" && asked && view.Offer == row.action, row.key.as(row.accept))
		add(row.accept == "" && view.Can(row.action), row.key.Help())
	}
	add(r.offers(engine.Swap), keySwap.Help())
	add(r.offers(engine.Add), keyAdd.Help())
	add(view.Over(), keyReview.Help())
	add(r.mayPropose(), keyPropose.Help())
	add(playing && digits, keyDigit.Help())
	add(playing && !digits, keyChoose.as("play"))
	add(playing && !digits, keyCell.Help())
	add(true, keyHelp.Help())
	add(!view.Solo, keyChat.Help())
	add(playing && computer, keyHint.Help())
	for _, row := range slices.Backward(actionKeys) {
		add(row.accept != "" && playing && !asked && (row.action != match.Draw || !computer) && (row.action != match.Undo || !view.NoTakebacks), row.key.Help())
	}
	add(playing && guest, keyWayBack.Help())
	return append(keys, keyLeave.Help())
}

// bindings lists the keys that do something in this room, for the help screen.
func (r *roomScreen) bindings() (all []*binding) {
	view := &r.view
	add := func(wanted bool, bindings ...*binding) {
		if wanted {
			all = append(all, bindings...)
		}
	}
	player := view.Seated && !view.Waiting()
	add(view.Seated && view.Waiting(), keyComputer, keyPuzzle)
	add(lobby.LessonFits(*view), keyLesson)
	add(!view.Waiting(), keyAim)
	add(player, keyChoose, keyCell)
	add(player && r.board.TakesDigits(), keyDigit)
	add(player && r.hasOpening(), keySwap, keyAdd)
	for _, row := range actionKeys {
		add(player, row.key)
	}
	add(player && !view.NoRematches, keyPropose)
	add(player && view.Opponent().Computer, keyHint)
	add(!view.Waiting(), keyReview, keyScrollChat, keyMouse)
	add(view.Seated && !view.Seeking(), keyWayBack)
	return append(all, keyChat, keyMute, keyCopy, keyLeave)
}
