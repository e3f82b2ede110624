package tui

import (
	"cmp"
	"slices"
	"time"

	"tictacssh/lobby"
	"tictacssh/lobby/archive"
	"tictacssh/lobby/tournament"
	"tictacssh/lobby/wording"
	"tictacssh/tui/canvas"
)

// What the arrow keys step through. A command can ask for others.
var (
	formats      = []tournament.Format{tournament.League, tournament.Knockout, tournament.Arena}
	arenaLengths = []time.Duration{5 * time.Minute, 10 * time.Minute, 20 * time.Minute, tournament.DefaultLength, 45 * time.Minute, time.Hour, 2 * time.Hour}
	startDelays  = []time.Duration{0, 2 * time.Minute, 5 * time.Minute, 10 * time.Minute, 30 * time.Minute, time.Hour, 24 * time.Hour}
)

// tournamentItem leads to a page. Only an entrant who is playing is made ready for games by it: anyone else enters from there.
func tournamentItem(v tournament.View) item {
	request := &lobby.Request{Intent: lobby.Watch, Target: v.Code}
	if v.Self().State == tournament.Active {
		request.Intent = lobby.Join
	}
	status := wording.TournamentStatus(v.Page, timeLeft)
	return item{
		id: v.Code, label: wording.TournamentTitle(v.Page), detail: status, ink: urgentIf(v.Wanted() && v.Status == tournament.Running),
		open: func(env) action { return request },
	}
}

func tournamentLines(e *env) (items []item) {
	for _, view := range e.waiting.tournaments {
		items = append(items, tournamentItem(view))
	}
	return items
}

// publicTournaments leaves out the visitor's own.
func publicTournaments(e *env) (items []item) {
	for _, page := range e.Visitor.Lobby.Overview().Tournaments {
		if !slices.ContainsFunc(e.waiting.tournaments, func(own tournament.View) bool { return own.Code == page.Code }) {
			row := tournamentItem(tournament.View{Page: page})
			row.detail = wording.TournamentTerms(page) + " · " + wording.Count(len(page.Standings), "entrant") + " · " + row.detail
			items = append(items, row)
		}
	}
	return items
}

func openTournaments(env) action {
	return &listScreen{title: "Tournaments", live: true, items: func(e *env) []item {
		items := slices.Concat([]item{{key: bind("n", "", ""), label: "Open a tournament", ink: urgentInk, open: openNewTournament}}, tournamentLines(e), publicTournaments(e))
		if e.Visitor.Profile().Stored() {
			items = append(items, item{key: bind("f", "", ""), label: "Your finished ones", open: openPlacings})
		}
		return items
	}}
}

func openPlacings(e env) action {
	list := &listScreen{
		title: "Your tournaments, newest first", empty: "You have not finished a tournament yet.",
		columns: []column{{heading: "Place"}, {heading: "Tournament"}, {heading: "Points", numbers: true}, {heading: "Date"}},
	}
	fetch := func(number int) (archive.Page[archive.Placing], error) {
		return e.Visitor.Lobby.Archive.Placings(e.Visitor.Profile().ID, number)
	}
	return loadPage(list, 1, fetch, placingItem)
}

func placingItem(_ int, p archive.Placing) item {
	row := item{id: p.Code, label: wording.Place(p), ink: canvas.Bold, cells: []message{
		{text: wording.PlacingTitle(p)}, {text: wording.Points(p.Points)}, {time.UnixMilli(p.Ended).UTC().Format("Jan 2"), canvas.Dim},
	}}
	if p.Rank < len(medals) {
		row.ink |= medals[p.Rank]
	}
	row.open = func(env) action { return &lobby.Request{Intent: lobby.Watch, Target: p.Code} }
	return row
}

// openNewTournament shows the terms of a tournament before it is opened. Its game and its clock are the home screen's.
func openNewTournament(env) action {
	t, length := lobby.TournamentOptions{Format: tournament.League}, tournament.DefaultLength
	open := item{label: "Open it", ink: urgentInk, open: func(e env) action {
		request := e.Request.For(lobby.Organise)
		if request.Tournament = t; t.Format == tournament.Arena {
			request.Tournament.Length = length
		}
		return &request
	}}
	return &listScreen{title: "A new tournament", items: func(e *env) []item {
		o := e.Request.Options
		game := formatItems(o.For(lobby.Organise).Options)
		items := slices.Concat([]item{open, stepItem("Format", string(t.Format), &t.Format, formats)}, game[:len(game)-1])
		if t.Format == tournament.Arena {
			items = append(items, stepItem("Lasts", timeLeft(length), &length, arenaLengths))
		}
		starts := either(t.StartsIn == 0, "when you say", "in "+timeLeft(t.StartsIn))
		return append(items,
			stepItem("Starts", starts, &t.StartsIn, startDelays),
			stepItem("You play", onOff(!t.NoPlay), &t.NoPlay, []bool{false, true}),
			optionItem("Casual (unrated)", onOff(o.Casual), &o, &o.Casual, []bool{false, true}),
			optionItem("Listed in public", onOff(o.Public), &o, &o.Public, []bool{false, true}),
			item{label: "Title", detail: cmp.Or(t.Title, "none"), open: func(env) action {
				return newPrompt("Title:", "save", t.Title, func(title string) action {
					t.Title = title
					return nil
				})
			}},
		)
	}}
}

// stepItem is optionItem for a value that a screen keeps to itself.
func stepItem[T comparable](label, shown string, value *T, choices []T) item {
	return item{label: label, detail: shown, change: func(step int) action {
		*value = cycle(choices, *value, step)
		return nil
	}}
}
