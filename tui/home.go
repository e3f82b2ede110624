package tui

import (
	"fmt"
	"slices"
	"strings"

	"charm.land/bubbles/v2/key"

	"tictacssh/engine"
	"tictacssh/lobby"
	"tictacssh/lobby/command"
)

// To put a feature on the home screen, give its row of the command table an Entry with a key and a label, and
// name its screen in screens. A row with an Intent needs no screen. It becomes one of the links at the bottom,
// in the Entry's order, and the links that do not fit stand behind "More", so the screen never grows.
//
// To show a line under "waits for you", add a function to waitLines.
var (
	screens = map[string]func(env) action{
		"join": askRoom("Room code:", lobby.Join), "room": askRoom("The name you both agreed on:", lobby.Meet),
		"rooms": openPublicGames, "menu": openOptions, "leaderboard": openLeaderboard, "history": openHistory,
		"classic": openConsoles, "set": openSettings, "quit": func(env) action { return &Exit{} },
		"challenge": askOpponent, "who": openOnline, "profile": openOwnProfile, "puzzle": openPuzzles,
		"tournament": openTournaments, "analyse": openEmptyAnalysis,
	}
	// waitLines are called for every frame, so they must not wait. The most pressing come first.
	waitLines = []func(*env) []item{challengeLines, gameLines, tournamentLines}
)

// What the home screen has room for.
const (
	maxWaits = 3
	maxLinks = 8
)

// entries are the command table's entries, by their place on the home screen.
var entries = func() (e struct{ all, choices, presence, links []item }) {
	for _, c := range command.Menu() {
		row := item{id: c.Name, key: bind(c.Entry.Key, "", ""), label: c.Entry.Label, open: screens[c.Name]}
		if row.open == nil {
			row.open = func(e env) action { return new(e.Request.For(c.Intent)) }
		}
		if c.Entry.Key != "" {
			e.all = append(e.all, row)
		}
	}
	rest := slices.Clone(e.all)
	take := func(names ...string) (taken []item) {
		for _, name := range names {
			at := slices.IndexFunc(rest, func(row item) bool { return row.id == name })
			taken = append(taken, rest[at])
			rest = slices.Delete(rest, at, at+1)
		}
		return taken
	}
	e.choices, e.presence = take("new", "bot", "quick", "challenge"), append(take("who", "rooms"), dailyItem)
	take("quit") // it is in the help bar, and in a list its key goes back
	rare := take("analyse", "profile", "menu", "room", "classic")
	rest = append(rest, rare...)
	e.links = append(rest[:maxLinks-1:maxLinks-1], item{key: keyMore, label: "More…", open: func(env) action {
		return &listScreen{title: "More", items: func(e *env) []item { return forVisitor(e, slices.Clone(rest[maxLinks-1:])) }}
	}})
	return e
}()

// forVisitor changes the entries that a guest has no use for.
func forVisitor(e *env, items []item) []item {
	for i := range items {
		if items[i].id == "history" && e.Visitor.Profile().Guest() {
			items[i].label, items[i].open = "Replay by id", askReplay
		}
	}
	return items
}

// homeScreen is the first screen. Its keys are a list's, and its rows are laid out as a page where the window has room.
type homeScreen struct{ listScreen }

func newHome() *homeScreen {
	return &homeScreen{listScreen{
		live: true, fallback: entries.choices[0].id, items: func(e *env) []item { return new(homeRows).fill(e).all },
		change: func(e env, step int) action { return stepGame(e.Request.Options, step) },
	}}
}

// homeRows is what can be selected on the home screen: all of it in the order of the arrow keys, and its parts.
type homeRows struct{ all, waits, choices, options, presence, links []item }

func (r *homeRows) fill(e *env) *homeRows {
	waits := allWaits(e)
	if len(waits) > maxWaits {
		waits = append(waits[:maxWaits-1], item{id: "all", key: keyAllGames, label: fmt.Sprintf("All %d that wait for you", len(waits)), open: openWaits})
	}
	o := e.Request.Options
	options := append(make([]item, 0, 4), levelItem(&o), clockItem(&o), bestOfItem(&o))
	if o.Variant.Game == engine.Custom {
		options = append(options, boardItem(&o))
	}
	r.all = r.all[:0]
	for _, part := range [...][]item{waits, entries.choices, options, entries.presence, entries.links} {
		r.all = append(r.all, part...)
	}
	rest := forVisitor(e, r.all)
	cut := func(like []item) (part []item) {
		part, rest = rest[:len(like)], rest[len(like):]
		return part
	}
	r.waits, r.choices, r.options, r.presence, r.links = cut(waits), cut(entries.choices), cut(options), cut(entries.presence), rest
	return r
}

func allWaits(e *env) (items []item) {
	for _, lines := range waitLines {
		items = append(items, lines(e)...)
	}
	return items
}

func openWaits(env) action {
	return &listScreen{title: "Waiting for you", empty: "Nothing.", items: allWaits}
}

// holdSelection keeps the selection on its row, so that a line which arrives above it does not take the next Enter.
// With none yet, it starts on what waits.
func (h *homeScreen) holdSelection(e *env) {
	if h.selected == "" {
		h.selected = h.items(e)[0].identity()
	}
}

func (h *homeScreen) press(e env, k keyPress) action {
	shortcut := func(row item) bool { return k.is(row.key) }
	switch at := slices.IndexFunc(entries.all, shortcut); {
	case at >= 0 && !slices.ContainsFunc(h.items(&e), shortcut):
		return forVisitor(&e, []item{entries.all[at]})[0].open(e)
	case k.is(keyAllGames):
		return openWaits(e)
	case k.is(keyNextLevel):
		return playNextLevel(e)
	case k.is(keyHelp):
		keys := []key.Help{keyUpDown.explained(), keyChoose.as("choose (or space)"), keyAcross.as("change game or option")}
		for _, row := range forVisitor(&e, slices.Clone(entries.all)) {
			keys = append(keys, row.key.as(row.label))
		}
		return newHelp(e.Request.Variant.Title(), e.Request.Variant.Game.Rules(), append(keys, explain(keyDaily, keyNextLevel, keyAllGames, keyMouse)...))
	case k.is(keyBack) && at < 0:
		return nil
	}
	return h.listScreen.press(e, k)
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
