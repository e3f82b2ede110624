package tui

import (
	"fmt"

	"tictacssh/lobby"
	"tictacssh/lobby/wording"
)

func openPublicGames(env) action {
	return &listScreen{title: "Public games", empty: "None just now. Start one from the menu!", live: true, items: func(e *env) (items []item) {
		here := e.Visitor.Lobby.Overview()
		items = publicTournaments(e)
		for _, scene := range here.Games {
			verb, intent := "Watch ", lobby.Watch
			if scene.Waiting() {
				verb, intent = "Join ", lobby.Join
			}
			items = append(items, item{id: scene.Code, label: verb + wording.Pairing(scene), detail: wording.Game(scene), ink: urgentIf(scene.Waiting()), open: func(env) action {
				return &lobby.Request{Intent: intent, Target: scene.Code}
			}})
		}
		if more := here.Public - len(here.Games); more > 0 {
			items = append(items, item{id: "more", label: fmt.Sprintf("The rooms command lists %d more", more)})
		}
		return items
	}}
}

func openConsoles(env) action {
	return &listScreen{title: "Classic consoles, two at one keyboard", items: func(e *env) (items []item) {
		for _, console := range e.Consoles {
			items = append(items, item{label: console.Name, detail: console.Summary, open: func(env) action { return &Exit{Console: console.Name} }})
		}
		return items
	}}
}
