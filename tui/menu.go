package tui

import (
	"fmt"
	"slices"
	"strings"

	"tictacssh/engine"
	"tictacssh/lobby"
	"tictacssh/lobby/archive"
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
		items = append(items, item{id: game.Code, label: wording.OwnGame(game), urgent: game.YourTurn(), open: func(env) action {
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

func openPublicGames(env) action {
	return &listScreen{title: "Public games", empty: "None just now. Start one from the menu!", live: true, items: func(e *env) (items []item) {
		here := e.Visitor.Lobby.Overview()
		for _, scene := range here.Games {
			verb, intent := "Watch ", lobby.Watch
			if scene.Waiting() {
				verb, intent = "Join ", lobby.Join
			}
			items = append(items, item{id: scene.Code, label: verb + wording.Pairing(scene), detail: wording.Game(scene), urgent: scene.Waiting(), open: func(env) action {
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
	names := canvas.Wrap(strings.Join(here.Names()[:min(len(here.People), 8)], ", "), a.Width)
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
			c.Put(a.X, a.Y, canvas.Accent, canvas.Fit(wording.Pairing(scene)+" wants "+scene.Variant.Title(), a.Width))
		} else {
			c.Put(a.X, a.Y, canvas.Dim, canvas.Fit(wording.Pairing(scene), a.Width))
		}
	}
}

// page is the action that fills a list with rows, and opens the list if it is not on top already.
type page struct {
	list  *listScreen
	items []item
}

// loadPage fetches a page of a list, and makes a row of each value.
func loadPage[T any](list *listScreen, number int, fetch func(int) (archive.Page[T], error), row func(rank int, value T) item) action {
	turn := func(b *binding, to int) item {
		return item{key: b, label: b.Help().Desc, open: func(env) action { return loadPage(list, to, fetch, row) }}
	}
	return job(func() action {
		loaded, err := fetch(number)
		var items []item
		for i, value := range loaded.Items {
			items = append(items, row(loaded.Rank(i), value))
		}
		if loaded.More {
			items = append(items, turn(bind("n", "Next page", ""), number+1))
		}
		if number > 1 {
			items = append(items, turn(bind("p", "Previous page", ""), number-1))
		}
		return orError(&page{list, items}, err)
	})
}

func openLeaderboard(e env) action {
	game := e.Request.Variant.Game
	list := &listScreen{empty: "No rated game has been played yet.", changes: "game"}
	list.change = func(e env, step int) action {
		game = cycle(engine.Presets(), game, step)
		list.title = "Leaderboard: ‹ " + game.Variant().Title() + " ›"
		shown, own := game, e.Visitor.Profile().Name
		return loadPage(list, 1,
			func(number int) (archive.Page[archive.Rating], error) {
				return e.Visitor.Lobby.Archive.Leaderboard(shown, number)
			},
			func(rank int, s archive.Rating) item {
				detail := fmt.Sprintf("%4d  %s", s.Rating, wording.Count(s.Games, "game"))
				if s.Provisional {
					detail += ", provisional"
				}
				return item{label: fmt.Sprintf("%2d. %s", rank, s.Name), detail: detail, urgent: s.Name == own}
			})
	}
	return list.change(e, 0)
}

func openHistory(e env) action {
	list := &listScreen{title: "Your games, newest first", empty: "You have not finished a game yet.", extra: item{key: bind("i", "replay by id", ""), open: askReplay}}
	history := func(number int) (archive.Page[archive.Record], error) {
		return e.Visitor.Lobby.Archive.History(e.Visitor.Profile().ID, number)
	}
	return loadPage(list, 1, history, func(_ int, game archive.Record) item {
		detail := game.Ended.Format("Jan 2") + ", " + game.Variant.Title()
		if game.Rated {
			detail += fmt.Sprintf(", %+d", game.Seats[game.You].Change)
		}
		if score := game.HeadToHead; score != nil {
			detail += fmt.Sprintf(", in all %dW %dD %dL", score.Wins, score.Draws, score.Losses)
		}
		return item{
			id: game.ID, label: fmt.Sprintf("%-7s %s", wording.Result(&game), game.Seats[game.You.Other()].Name), detail: detail,
			open: func(env) action { return openReplay(e.ctx, e.Visitor, game) },
		}
	})
}
