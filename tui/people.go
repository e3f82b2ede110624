package tui

import (
	"fmt"
	"strings"

	"tictacssh/lobby"
	"tictacssh/lobby/account"
	"tictacssh/lobby/wording"
)

func personName(p *lobby.Person) string { return account.Labelled(p.Name, p.Bot) }

func openOnline(env) action {
	return &listScreen{title: "Who is online", live: true, extra: item{key: bind("n", "by name", ""), open: askProfile}, items: func(e *env) (items []item) {
		here := e.Visitor.Lobby.Overview()
		for _, person := range here.People {
			row := item{label: personName(&person), detail: wording.Doing(person.View), person: person.Name}
			if person.Name == e.Visitor.Profile().Name {
				row.label, row.ink = row.label+" (you)", urgentInk
			}
			items = append(items, row)
		}
		if more := here.Online - len(here.People); more > 0 {
			items = append(items, item{id: "more", label: fmt.Sprintf("%d more: find one by name", more), open: askProfile})
		}
		return items
	}}
}

// askName returns a prompt for a player's name.
func askName(label, verb string, then func(name string) action) action {
	return newPrompt(label, verb, "", func(name string) action {
		if strings.TrimSpace(name) == "" {
			return nil
		}
		return then(name)
	})
}

func askProfile(e env) action {
	return askName("Player:", "show", func(name string) action { return openProfile(e, name) })
}

// askOpponent challenges by name, at the game that the home screen shows.
func askOpponent(e env) action {
	return askName("Challenge whom?", "send", func(name string) action { return challenge(name, e.Request.Options) })
}

func challenge(name string, o lobby.Options) action {
	return &lobby.Request{Intent: lobby.Challenge, Target: name, Options: o}
}

// openChallenge shows the terms of a challenge before it is sent.
func openChallenge(name string) action {
	send := item{label: "Send the challenge", ink: urgentInk, open: func(e env) action { return challenge(name, e.Request.Options) }}
	return &listScreen{title: "Challenge " + name, items: func(e *env) []item { return append([]item{send}, termsItems(e.Request.Options)...) }}
}

// setBlock blocks a player by name, or unblocks them.
func setBlock(visitor *lobby.Visitor, name string, blocked bool) action {
	return job(func() action {
		change := visitor.Unblock
		if blocked {
			change = visitor.Block
		}
		name, err := change(name)
		return orError(say(wording.Block(name, blocked)), err)
	})
}

func openBlocked(env) action {
	add := item{key: keyBlock, label: "Block a player", open: func(e env) action {
		return askName("Block whom?", "block", func(name string) action { return setBlock(e.Visitor, name, true) })
	}}
	return &listScreen{title: "Blocked players", items: func(e *env) []item {
		items := []item{add}
		for _, other := range e.Visitor.Profile().Blocked() {
			items = append(items, item{label: other.Name, detail: "choose to unblock", open: func(e env) action { return setBlock(e.Visitor, other.Name, false) }})
		}
		return items
	}}
}
