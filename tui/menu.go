package tui

import (
	"fmt"
	"slices"
	"strings"

	"tictacssh/engine"
	"tictacssh/lobby"
	"tictacssh/lobby/command"
	"tictacssh/lobby/wording"
	"tictacssh/tui/canvas"
)

// gamesInMenu is how many unfinished games the menu itself lists.
const gamesInMenu = 2

// screens opens the entries of the menu that do not go straight to a room, by their command.
var screens = map[string]func(env) action{
	"join": askRoom("Room code:", lobby.Join), "room": askRoom("The name you both agreed on:", lobby.Meet),
	"rooms": openPublicGames, "menu": openOptions, "leaderboard": openLeaderboard, "history": openHistory,
	"classic": openConsoles, "set": openSettings, "quit": func(env) action { return &Exit{} },
}

// menuEntries are the menu's rows, under the player's own games.
var menuEntries = func() (items []item) {
	for _, c := range command.Menu() {
		row := item{id: c.Name, key: bind(c.Entry.Key, "", ""), label: c.Entry.Label, open: screens[c.Name]}
		if row.open == nil {
			row.open = func(e env) action { return new(e.Request.For(c.Intent)) }
		}
		if c.Entry.Key != "" {
			items = append(items, row)
		}
	}
	return items
}()

func newMenu() *listScreen {
	return &listScreen{isMenu: true, live: true, items: menuItems, changes: "game", change: func(e env, step int) action {
		return stepGame(e.Request.Options, engine.Presets(), step)
	}}
}

func menuItems(e *env) []item {
	items := ownGames(e)
	if len(items) > gamesInMenu {
		items = append(items[:gamesInMenu], item{id: "all", key: keyAllGames, label: fmt.Sprintf("All %d of your games", len(items)), open: func(env) action {
			return &listScreen{title: "Your games", empty: "None.", items: ownGames}
		}})
	}
	items = slices.Grow(items, len(menuEntries))
	for _, row := range menuEntries {
		switch {
		case row.id == "bot":
			row.label += " (" + string(e.Request.Level) + ")"
		case row.id == "history" && e.Visitor.Profile().Guest(): // who has none
			row.label, row.open = "Replay by game id", askReplay
		}
		items = append(items, row)
	}
	return items
}

func ownGames(e *env) (items []item) {
	for _, game := range e.Visitor.Games() {
		items = append(items, item{id: game.Code, label: wording.OwnGame(game), ink: urgentIf(game.YourTurn()), open: func(env) action {
			return &lobby.Request{Intent: lobby.Resume, Target: game.Code}
		}})
	}
	return items
}

// askRoom returns a row's way to prompt for a room's code or name, and to enter that room.
func askRoom(label string, intent lobby.Intent) func(env) action {
	return func(e env) action {
		return newPrompt(label, "go", "", func(target string) action {
			if strings.TrimSpace(target) == "" {
				return nil
			}
			return &lobby.Request{Intent: intent, Target: target, Options: e.Request.Options}
		})
	}
}

// drawMenu draws the logo, the chosen game and who is online, and returns the area left for the entries.
func drawMenu(e *env, c *canvas.Canvas, rows int) canvas.Area {
	const listWidth, presenceWidth = 47, 29
	large := e.space.Height >= rows+7
	height := rows + 3
	if large {
		height = rows + 7
	}
	a := drawLogo(c, e.space.Centred(e.space.Width, height), large)
	if e.MOTD != "" || large {
		c.Centre(a, a.Y, canvas.Warning, e.MOTD)
		a = a.Below(1)
	}
	variant := e.Request.Variant
	game := "‹ " + variant.Title() + " ›"
	if e.Request.Clock.Timed() {
		game += " " + e.Request.Clock.String()
	}
	c.Centre(a, a.Y, canvas.Bold, game)
	if large {
		c.Centre(a, a.Y+1, canvas.Dim, variant.Game.Summary())
		a = a.Below(1)
	}
	a = a.Below(min(2, max(1, a.Height-rows)))
	if a.Width < listWidth+presenceWidth {
		return a.Centred(40, a.Height)
	}
	a = a.Centred(listWidth+presenceWidth, a.Height)
	drawPresence(e.Visitor, c, canvas.Rect(a.X+listWidth, a.Y, presenceWidth, min(a.Height, rows)))
	return canvas.Rect(a.X, a.Y, listWidth-1, a.Height)
}

// drawPresence draws who is online, and the public games.
func drawPresence(visitor *lobby.Visitor, c *canvas.Canvas, a canvas.Area) {
	here := visitor.Lobby.Overview()
	c.Put(c.Put(a.X, a.Y, canvas.Dim, "You are "), a.Y, canvas.Bold, visitor.Profile().Name)
	a = a.Below(2)
	c.Put(a.X, a.Y, canvas.Bold, fmt.Sprintf("%d online", here.Online))
	names := c.Wrap(strings.Join(here.Names()[:min(len(here.People), 8)], ", "), a.Width)
	for _, line := range names[:min(2, len(names))] {
		a = a.Below(1)
		c.Put(a.X, a.Y, canvas.Dim, line)
	}
	a = a.Below(2)
	c.Put(a.X, a.Y, canvas.Bold, fmt.Sprintf("Public games: %d", here.Public))
	for _, scene := range here.Games {
		if a = a.Below(1); a.Height == 0 {
			break
		}
		if scene.Waiting() {
			c.Put(a.X, a.Y, canvas.Accent, c.Fit(wording.Pairing(scene)+" wants "+scene.Variant.Title(), a.Width))
		} else {
			c.Put(a.X, a.Y, canvas.Dim, c.Fit(wording.Pairing(scene), a.Width))
		}
	}
}
