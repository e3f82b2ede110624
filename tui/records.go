package tui

import (
	"fmt"
	"strconv"

	"tictacssh/engine"
	"tictacssh/lobby/account"
	"tictacssh/lobby/archive"
	"tictacssh/lobby/match"
	"tictacssh/lobby/wording"
	"tictacssh/tui/canvas"
)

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
	game, programs := e.Request.Variant.Game, false
	list := &listScreen{
		empty: "No rated game has been played yet.", changes: "game",
		columns: []column{{heading: "    Player"}, {heading: "Rating", numbers: true}, {heading: "Games", numbers: true}, {}},
	}
	list.change = func(e env, step int) action {
		game = cycle(engine.Presets(), game, step)
		title, other, fetch := "Leaderboard", "programs", e.Visitor.Lobby.Archive.Leaderboard
		if programs {
			title, other, fetch = "Programs", "people", e.Visitor.Lobby.Archive.BotLeaderboard
		}
		list.title = title + ": ‹ " + game.Variant().Title() + " ›"
		list.extra = item{key: bind(keyPrograms.name(), other, ""), open: func(e env) action {
			programs = !programs
			return list.change(e, 0)
		}}
		shown, own := game, e.Visitor.Profile().Name
		return loadPage(list, 1,
			func(number int) (archive.Page[archive.Rating], error) { return fetch(shown, number) },
			func(rank int, s archive.Rating) item {
				cells := []message{{strconv.Itoa(s.Rating), canvas.Bold}, {text: strconv.Itoa(s.Games)}}
				if s.Provisional {
					cells = append(cells, message{"provisional", canvas.Dim})
				}
				row := item{label: fmt.Sprintf("%2d. %s", rank, account.Labelled(s.Name, s.Bot)), cells: cells, person: s.Name}
				if s.Name == own {
					row.label, row.ink = row.label+" (you)", urgentInk
				}
				return row
			})
	}
	return list.change(e, 0)
}

func openHistory(e env) action {
	list := &listScreen{title: "Your games, newest first", empty: "You have not finished a game yet.", extra: item{key: bind("i", "replay by id", ""), open: askReplay}}
	list.changes, list.change = "tournaments", func(e env, _ int) action { return openPlacings(e) }
	list.columns = []column{{heading: "Result"}, {heading: "Opponent"}, {heading: "Game"}, {heading: "Rating", numbers: true}, {heading: "Date"}, {heading: "In all"}}
	history := func(number int) (archive.Page[archive.Record], error) {
		return e.Visitor.Lobby.Archive.History(e.Visitor.Profile().ID, number)
	}
	return loadPage(list, 1, history, func(_ int, game archive.Record) item {
		ink := map[match.Result]canvas.Ink{game.You.Win(): canvas.Good, game.You.Other().Win(): canvas.Bad, match.Undecided: canvas.Dim}[game.Result]
		var change, score string
		if game.Rated {
			change = fmt.Sprintf("%+d", game.Seats[game.You].Change)
		}
		if s := game.HeadToHead; s != nil {
			score = fmt.Sprintf("%dW %dD %dL", s.Wins, s.Draws, s.Losses)
		}
		var person string
		if opponent := game.Seats[game.You.Other()]; opponent.Player != 0 && opponent.Player != game.Seats[game.You].Player {
			person = opponent.Name
		}
		return item{
			person: person, id: game.ID, label: wording.Result(&game), ink: ink | canvas.Bold,
			cells: []message{{text: game.Labelled(game.You.Other())}, {text: game.Variant.Title()}, {change, ink}, {game.Ended.Format("Jan 2"), canvas.Dim}, {score, canvas.Dim}},
			open:  func(env) action { return openReplay(e.ctx, e.Visitor, game) },
		}
	})
}
