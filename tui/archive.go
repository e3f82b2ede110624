package tui

import (
	"fmt"

	tea "charm.land/bubbletea/v2"

	"tictacssh/engine"
	"tictacssh/lobby"
)

// loadPage fills a list with a page, and opens the list if it is not on top already.
func loadPage[T any](m *Model, list *listScreen, number int, fetch func(int) (lobby.Page[T], error), row func(rank int, value T) item) tea.Cmd {
	var page lobby.Page[T]
	return m.wait(func() (err error) {
		page, err = fetch(number)
		return err
	}, func(err error) tea.Cmd {
		if err != nil {
			return m.report(err)
		}
		turn := func(key, label string, to int) item {
			return item{key: key, label: label, open: func() tea.Cmd { return loadPage(m, list, to, fetch, row) }}
		}
		var items []item
		for i, value := range page.Items {
			items = append(items, row(page.Rank(i), value))
		}
		if page.More {
			items = append(items, turn("n", "Next page", number+1))
		}
		if number > 1 {
			items = append(items, turn("p", "Previous page", number-1))
		}
		list.items, list.selected = func(*Model) []item { return items }, ""
		if m.top() != list && m.room == nil {
			m.push(list)
		}
		return nil
	})
}

func openLeaderboard(m *Model) tea.Cmd {
	game := m.Request.Variant.Game
	list := &listScreen{empty: "No rated game has been played yet.", changes: "game"}
	list.change = func(m *Model, step int) tea.Cmd {
		game = cycle(engine.Presets(), game, step)
		list.title = "Leaderboard: ‹ " + game.Variant().Title() + " ›"
		shown, own := game, m.Visitor.Profile().Name
		return loadPage(m, list, 1,
			func(page int) (lobby.Page[lobby.Standing], error) { return m.Visitor.Leaderboard(shown, page) },
			func(rank int, s lobby.Standing) item {
				detail := fmt.Sprintf("%4d  %s", s.Rating, lobby.Count(s.Games, "game"))
				if s.Provisional {
					detail += ", provisional"
				}
				return item{label: fmt.Sprintf("%2d. %s", rank, s.Name), detail: detail, urgent: s.Name == own}
			})
	}
	return list.change(m, 0)
}

func openHistory(m *Model) tea.Cmd {
	list := &listScreen{title: "Your games, newest first", empty: "You have not finished a game yet.", extra: keyAction{keyHelp{"i", "replay by id"}, askReplay}}
	return loadPage(m, list, 1, m.Visitor.History, func(_ int, game lobby.Record) item {
		detail := game.Ended.Format("Jan 2") + ", " + game.Variant.Title()
		if game.Rated {
			detail += fmt.Sprintf(", %+d", game.Seats[game.You].Change)
		}
		if score := game.HeadToHead; score != nil {
			detail += fmt.Sprintf(", in all %dW %dD %dL", score.Wins, score.Draws, score.Losses)
		}
		return item{
			id: game.ID, label: fmt.Sprintf("%-7s %s", game.Result(), game.Seats[game.You.Other()].Name), detail: detail,
			open: func() tea.Cmd { return m.openReplay(game) },
		}
	})
}
