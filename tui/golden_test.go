package tui

import (
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/charmbracelet/x/exp/golden"

	"tictacssh/engine"
	"tictacssh/lobby"
	"tictacssh/lobby/match"
	"tictacssh/lobby/room"
	"tictacssh/lobby/tournament"
)

var ticTac = [2]string{"Tic", "Tac"}

// after returns the first player's client after some moves.
func after(options lobby.Options, cells, keys string) func(*testing.T, *lobby.Lobby) *client {
	return func(t *testing.T, l *lobby.Lobby) *client {
		first, second := pair(t, l, ticTac, options)
		alternate(first, second, cells)
		second.keys("tgood luck\r")
		first.keys(keys)
		return first
	}
}

func atMenu(keys string) func(*testing.T, *lobby.Lobby) *client {
	return func(t *testing.T, l *lobby.Lobby) *client {
		d := sit(t, l, "Tic", lobby.Request{})
		d.keys(keys)
		return d
	}
}

// afterRatedGame has Tic win a rated game, whoever gets the toss, and go back to the menu.
func afterRatedGame(keys string) func(*testing.T, *lobby.Lobby) *client {
	return func(t *testing.T, l *lobby.Lobby) *client {
		tic, tac := pair(t, l, ticTac, lobby.DefaultOptions())
		if tic.room.view.YourTurn() {
			alternate(tic, tac, "a1 b1")
		} else {
			alternate(tac, tic, "a1 b1")
		}
		tac.keys("qr")
		tic.keys("q" + keys)
		return tic
	}
}

func timed(g engine.Game) lobby.Options {
	options := game(g)
	options.Clock = match.Clock{Initial: 5 * time.Minute, Increment: 3 * time.Second}
	return options
}

// scenes is every screen, and every game.
var scenes = map[string]func(*testing.T, *lobby.Lobby) *client{
	"welcome":       func(t *testing.T, l *lobby.Lobby) *client { return sit(t, l, "", lobby.Request{}) },
	"menu":          atMenu(""),
	"home_gomoku":   atMenu("→→→→"),
	"home_ultimate": atMenu("→→→↓↓↓↓↓→"),
	"options":       atMenu("o←"),
	"settings":      atMenu("s"),
	"consoles":      atMenu("x"),
	"rules":         atMenu("→→→?"),
	"invite":        atMenu("f"),
	"queue":         atMenu("p"),
	"leaderboard":   afterRatedGame("t"),
	"history":       afterRatedGame("y"),
	"classic":       after(game(engine.Classic), "b2 a1", "→"),
	"leaving":       after(game(engine.Classic), "b2 a1", "q"),
	"won":           after(game(engine.Classic), "b2 b1 a1 c3 a3 c1 a2", ""),
	"replay":        after(game(engine.Classic), "b2 b1 a1 c3 a3 c1 a2", "vv"),
	"analysis":      atMenu("a51,9"),
	"graph":         after(game(engine.Classic), "b2 b1 b3 c3 a3 c1 a2", "vng"),
	"variations":    after(game(engine.Classic), "b2 b1 a1 c3 a3 c1 a2", "vvw"),
	"misere":        after(game(engine.Misere), "a1 b2 b1 c3 c1", ""),
	"vanish":        after(timed(engine.Vanish), "a1 b1 c1 b2 b3 c2", ""),
	"ultimate":      after(timed(engine.Ultimate), "e5 e4 e2 d4 b2 f4 h2 a1 c3 i9", "←"),
	"gomoku":        after(timed(engine.Gomoku), "h8 h9 i9 g7", "↓"),
	"swap2":         after(timed(engine.Swap2), "", ":h8\r:h9\r"),
	"puzzles":       atMenu("z"),
	"lesson":        atMenu("z↑↑\r:f4\r\r"),
	"keys":          afterRatedGame("y?"),
	"custom":        after(lobby.Options{Variant: engine.Variant{Game: engine.Custom, Width: 19, Height: 19, Line: 5}, First: room.Me}, "a1 s19", ""),
	"more":          atMenu("/"),
	"online":        afterRatedGame("e"),
	"profile":       afterRatedGame("yo"),
	"challenge":     afterRatedGame("yc"),
	"challenging":   afterRatedGame("yc\r"),
	"propose":       after(game(engine.Classic), "a1 a2 b1 b2 c1", "o"),

	"tournaments":         listedTournaments("v"),
	"tournament_new":      listedTournaments("vn↓←"),
	"tournament_open":     onPage(tournament.League, -1),
	"tournament_league":   onPage(tournament.League, 3),
	"tournament_knockout": onPage(tournament.Knockout, 3),
	"tournament_arena":    onPage(tournament.Arena, 3),
	"tournament_over":     onPage(tournament.Knockout, 20),

	"waits": func(t *testing.T, l *lobby.Lobby) *client {
		dueAgainst(t, l, "Ann", "Bob", "Cat")
		challenger(t, l, "Tac", timed(engine.Ultimate)).keys("ql")
		return sit(t, l, "Tic", lobby.Request{Intent: lobby.Stay})
	},
	"notice": func(t *testing.T, l *lobby.Lobby) *client {
		options := inDays(engine.Classic)
		options.BestOf = 3
		tic := after(options, "b2 a1", "")(t, l)
		challenger(t, l, "Toe", timed(engine.Ultimate))
		return tic
	},
	"seekers": func(t *testing.T, l *lobby.Lobby) *client {
		sit(t, l, "Tac", game(engine.Gomoku).For(lobby.Quick))
		return atMenu("p")(t, l)
	},
	"public": func(t *testing.T, l *lobby.Lobby) *client {
		options := game(engine.Ultimate)
		options.Public = true
		pair(t, l, [2]string{"山田太郎の長い名前だ", "O'Brien 🎉"}, options)
		sit(t, l, "Tac", lobby.Request{Intent: lobby.Open, Options: options})
		return atMenu("w")(t, l)
	},
}

var secret = regexp.MustCompile(`\b[ACDEFGHJKMNPQRTWXY34679]{8,}\b`)

// Run with -update after changing the look, and read the new screens.
func TestScreens(t *testing.T) {
	for name, scene := range scenes {
		t.Run(name, func(t *testing.T) {
			var shown string
			inLobby(t, func(t *testing.T, l *lobby.Lobby) {
				d := scene(t, l)
				shown = d.text()
				if slices.Contains([]string{"ultimate", "gomoku", "menu", "tournament_league", "tournament_over"}, name) {
					d.resize(120, 40)
					shown += "\n" + strings.Repeat("=", 120) + "\n" + d.text()
				}
				d.resize(40, 12)
				shown += "\n" + strings.Repeat("=", 40) + "\n" + d.text()
			})
			shown = secret.ReplaceAllStringFunc(shown, func(code string) string { return strings.Repeat("K", len(code)) })
			golden.RequireEqual(t, regexp.MustCompile(`(?m) +$`).ReplaceAllString(shown, "")+"\n")
		})
	}
}
