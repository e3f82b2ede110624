package tui

import (
	"fmt"
	"strings"

	tea "charm.land/bubbletea/v2"

	"tictacssh/engine"
	"tictacssh/lobby"
)

// gamesInMenu is how many unfinished games the menu itself lists.
const gamesInMenu = 2

func newMenu() *listScreen {
	return &listScreen{live: true, items: menuItems, frame: drawMenu, changes: "game", change: func(m *Model, step int) tea.Cmd {
		m.Request.Variant = cycle(engine.Presets(), m.Request.Variant.Game, step).Variant()
		return nil
	}}
}

func menuItems(m *Model) []item {
	items := ownGames(m)
	if len(items) > gamesInMenu {
		items = append(items[:gamesInMenu], item{id: "all", key: "u", label: fmt.Sprintf("All %d of your games", len(items)), open: func() tea.Cmd {
			return m.push(&listScreen{title: "Your games", empty: "None.", items: ownGames})
		}})
	}
	start := func(way lobby.Way) func() tea.Cmd {
		return func() tea.Cmd { return m.enter(m.Request.FromMenu(way)) }
	}
	visit := func(open func(*Model) tea.Cmd) func() tea.Cmd { return func() tea.Cmd { return open(m) } }
	past := item{key: "y", label: "History and replays", open: visit(openHistory)}
	if m.Visitor.Profile().Guest() { // who has no history
		past.label, past.open = "Replay by game id", visit(askReplay)
	}
	return append(items,
		item{key: "f", label: "Play a friend", open: start(lobby.Open)},
		item{id: "bot", key: "b", label: "Play the computer (" + string(m.Request.Level) + ")", open: start(lobby.Computer)},
		item{key: "p", label: "Quick match with anyone", open: start(lobby.Quick)},
		item{key: "2", label: "Two at one keyboard", open: start(lobby.Local)},
		item{key: "i", label: "Join by code", open: visit(askCode)},
		item{key: "n", label: "Meet by room name", open: visit(askRoomName)},
		item{key: "w", label: "Public games", open: visit(openPublicGames)},
		item{key: "o", label: "Game options", open: visit(openOptions)},
		item{key: "t", label: "Leaderboard", open: visit(openLeaderboard)},
		past,
		item{key: "x", label: "Classic consoles", open: visit(openConsoles)},
		item{key: "s", label: "Settings", open: visit(openSettings)},
		item{key: "q", label: "Quit", open: func() tea.Cmd { return tea.Quit }},
	)
}

func ownGames(m *Model) []item {
	var items []item
	for _, game := range m.Visitor.Games() {
		items = append(items, item{id: game.Code, label: game.Standing(), urgent: game.YourTurn(), open: func() tea.Cmd {
			return m.enter(lobby.Request{Way: lobby.Resume, Target: game.Code})
		}})
	}
	return items
}

func askCode(m *Model) tea.Cmd     { return askTarget(m, "Room code:", lobby.Join) }
func askRoomName(m *Model) tea.Cmd { return askTarget(m, "The name you both agreed on:", lobby.Meet) }

func askTarget(m *Model, label string, way lobby.Way) tea.Cmd {
	return m.request(label, "go", "", func(target string) (tea.Cmd, error) {
		if strings.TrimSpace(target) == "" {
			return nil, nil
		}
		return m.enter(lobby.Request{Way: way, Target: target, Options: m.Request.Options}), nil
	})
}

func openPublicGames(m *Model) tea.Cmd {
	return m.push(&listScreen{title: "Public games", empty: "None just now. Start one from the menu!", live: true, items: func(m *Model) []item {
		var items []item
		hall := m.Visitor.Hall()
		for _, scene := range hall.Games {
			verb, way := "Watch ", lobby.Watch
			if scene.Waiting() {
				verb, way = "Join ", lobby.Join
			}
			items = append(items, item{id: scene.Code, label: verb + scene.Pairing(), detail: scene.Describe(), urgent: scene.Waiting(), open: func() tea.Cmd {
				return m.enter(lobby.Request{Way: way, Target: scene.Code})
			}})
		}
		if more := hall.Public - len(hall.Games); more > 0 {
			items = append(items, item{id: "more", label: fmt.Sprintf("The rooms command lists %d more", more)})
		}
		return items
	}})
}

func openConsoles(m *Model) tea.Cmd {
	return m.push(&listScreen{title: "Classic consoles, two at one keyboard", items: func(m *Model) []item {
		var items []item
		for _, console := range m.Consoles {
			items = append(items, item{label: console.Name, detail: console.Summary, open: func() tea.Cmd { return m.quit(Exit{Console: console.Name}) }})
		}
		return items
	}})
}

// drawMenu draws the logo, the chosen game and the hall, and returns the area left for the entries.
func drawMenu(m *Model, c *canvas, space area, rows int) area {
	const listWidth, hallWidth = 47, 29
	large := space.height >= rows+7
	height := rows + 3
	if large {
		height = rows + 7
	}
	a := c.logo(space.centred(space.width, height), large)
	if m.MOTD != "" || large {
		c.centre(a, a.y, warning, m.MOTD)
		a = a.below(1)
	}
	variant := m.Request.Variant
	game := "‹ " + variant.Title() + " ›"
	if m.Request.Clock.Timed() {
		game += " " + m.Request.Clock.String()
	}
	c.centre(a, a.y, bold, game)
	if large {
		c.centre(a, a.y+1, dim, variant.Game.Summary())
		a = a.below(1)
	}
	a = a.below(min(2, max(1, a.height-rows)))
	if a.width < listWidth+hallWidth {
		return a.centred(40, a.height)
	}
	a = a.centred(listWidth+hallWidth, a.height)
	drawHall(m, c, area{a.x + listWidth, a.y, hallWidth, min(a.height, rows)})
	return area{a.x, a.y, listWidth - 1, a.height}
}

func drawHall(m *Model, c *canvas, a area) {
	hall := m.Visitor.Hall()
	c.put(c.put(a.x, a.y, dim, "You are "), a.y, bold, m.Visitor.Profile().Name)
	a = a.below(2)
	c.put(a.x, a.y, bold, fmt.Sprintf("%d online", hall.Online))
	names := wrap(strings.Join(hall.Names[:min(len(hall.Names), 8)], ", "), a.width)
	for _, line := range names[:min(2, len(names))] {
		a = a.below(1)
		c.put(a.x, a.y, dim, line)
	}
	a = a.below(2)
	c.put(a.x, a.y, bold, fmt.Sprintf("Public games: %d", hall.Public))
	for _, scene := range hall.Games {
		if a = a.below(1); a.height == 0 {
			break
		}
		if scene.Waiting() {
			c.put(a.x, a.y, accent, fit(scene.Pairing()+" wants "+scene.Variant.Title(), a.width))
		} else {
			c.put(a.x, a.y, dim, fit(scene.Pairing(), a.width))
		}
	}
}
