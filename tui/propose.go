package tui

import (
	"tictacssh/lobby"
	"tictacssh/lobby/room"
)

// openProposal lets a player offer another game, clock or match in the same room. The home screen's options stay as they are.
func openProposal(view room.View) action {
	o := lobby.Options{Variant: view.Variant, Clock: view.Clock, BestOf: view.BestOf}
	send := item{label: "Propose it", ink: urgentInk, open: func(e env) action {
		return orError(closeScreen{}, e.Visitor.Propose(room.Format{Variant: o.Variant, Clock: o.Clock, BestOf: o.BestOf}))
	}}
	if view.Solo {
		send.label = "Play it"
	}
	return &listScreen{title: "The next game in this room", items: func(*env) []item {
		items := []item{send}
		for _, row := range formatItems(o) {
			change := row.change
			row.change = func(step int) action {
				result := change(step)
				if changed, ok := result.(*lobby.Options); ok {
					o, result = *changed, nil
				}
				return result
			}
			items = append(items, row)
		}
		return items
	}}
}
