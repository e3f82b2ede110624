package tui

import (
	"slices"
	"strings"
	"testing"
	"time"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/colorprofile"
	"github.com/charmbracelet/x/ansi"

	"tictacssh/engine"
	"tictacssh/lobby"
	"tictacssh/lobby/account"
	"tictacssh/tui/canvas"
	"tictacssh/tui/terminal"
)

func (d *client) moves() string {
	view := d.room.view
	return strings.Join(view.Variant.CellNames(view.Moves), " ")
}

func (d *client) hasPlayed(cells string) {
	d.t.Helper()
	if d.moves() != cells {
		d.t.Fatalf("the moves are %q, not %q", d.moves(), cells)
	}
}

func TestWaysToMove(t *testing.T) {
	for _, test := range []struct {
		game       engine.Game
		keys, cell string
	}{
		{engine.Classic, "3", "c1"},
		{engine.Classic, "←←←↑\r", "a1"},
		{engine.Classic, "lj ", "c3"},
		{engine.Classic, "H\r", "a2"},
		{engine.Classic, ":(3, 1)\r", "a3"},
		{engine.Ultimate, "37", "g3"},
		{engine.Gomoku, "5", ""},
		{engine.Gomoku, ":z9\r\b\bH8\r", "h8"},
	} {
		inLobby(t, func(t *testing.T, l *lobby.Lobby) {
			first, _ := pair(t, l, ticTac, game(test.game))
			first.keys(test.keys)
			first.hasPlayed(test.cell)
		})
	}
}

func TestUltimateKeepsTheCursorOnTheOpenBoard(t *testing.T) {
	inLobby(t, func(t *testing.T, l *lobby.Lobby) {
		first, second := pair(t, l, ticTac, game(engine.Ultimate))
		first.keys("51")
		second.keys("→→→→↓↓↓↓")
		second.shows("c3 sends your opponent to the bottom right board", "next")
		second.keys("\r")
		first.keys("1")
		first.hasPlayed("d4 c3 g7")
	})
}

func TestTurnShowsInTitleAndArrivalRings(t *testing.T) {
	inLobby(t, func(t *testing.T, l *lobby.Lobby) {
		first, second := pair(t, l, ticTac, game(engine.Classic))
		if !strings.Contains(first.frame().WindowTitle, "Your turn") || strings.Contains(second.frame().WindowTitle, "Your turn") {
			t.Errorf("titles %q and %q", first.frame().WindowTitle, second.frame().WindowTitle)
		}
		second.lacks("Your turn")
		if !slices.Equal(first.raw, []tea.Msg{tea.RawMsg{Msg: "\a"}}) {
			t.Errorf("the host's terminal got %q", first.raw)
		}
	})
}

func TestPasteAndEscapeGiveNothingUp(t *testing.T) {
	inLobby(t, func(t *testing.T, l *lobby.Lobby) {
		first, second := pair(t, l, ticTac, game(engine.Classic))
		first.step(tea.PasteMsg{Content: "5qr\r"})
		first.keys("\x1b\x1bq\x1bthalf a \x1bt")
		first.step(tea.PasteMsg{Content: "thought\r\n\x1b[31m"})
		first.step(tea.KeyPressMsg{Code: 'v', Mod: tea.ModCtrl})
		first.keys("\r")
		first.hasPlayed("")
		first.shows("Your turn")
		second.shows("Tic: half a thought")
	})
}

func TestMouseIsOffUntilAskedFor(t *testing.T) {
	for _, g := range engine.Presets() {
		inLobby(t, func(t *testing.T, l *lobby.Lobby) {
			first, _ := pair(t, l, ticTac, game(g))
			placed := layOut(&first.room.board, first.space, extras{})
			click := tea.MouseClickMsg{Button: tea.MouseLeft}
			for i := range 80 * 24 {
				if square, hit := placed.SquareAt(i%80, i/80); hit && square == g.Variant().Square(2, 1) {
					click.X, click.Y = i%80, i/80
				}
			}
			first.step(click)
			if first.hasPlayed(""); first.frame().MouseMode != tea.MouseModeNone {
				t.Error("the mouse is on")
			}
			first.keys("m")
			first.step(click)
			first.hasPlayed("c2")
		})
	}
}

func TestLargeBoardScrollsWithTheCursor(t *testing.T) {
	inLobby(t, func(t *testing.T, l *lobby.Lobby) {
		first, second := pair(t, l, ticTac, game(engine.Gomoku))
		first.resize(24, 12)
		second.resize(24, 12)
		first.lacks("15")
		first.keys(strings.Repeat("→↓", 9))
		first.shows("15", " o", "[·]")
		first.keys("\r")
		second.shows("15", "[X]")
	})
}

func TestClocksAndCountdownsTickByThemselves(t *testing.T) {
	inLobby(t, func(t *testing.T, l *lobby.Lobby) {
		first, second := pair(t, l, ticTac, timed(engine.Classic))
		alternate(first, second, "a1 b2")
		time.Sleep(61500 * time.Millisecond)
		second.shows("3:59", "5:00")
		if wait := second.room.nextTick(time.Now()); wait.Round(10*time.Millisecond) != 500*time.Millisecond {
			t.Errorf("the next tick is in %v", wait)
		}
		first.keys("ql")
		time.Sleep(20 * time.Second)
		second.shows("claim in 40 s")
		time.Sleep(40 * time.Second)
		second.keys("w")
		second.shows("Tac wins")
		if second.room.nextTick(time.Now()) != never {
			t.Error("a finished game still ticks")
		}
	})
}

func TestQuestionOutlastsTheOpponentsMove(t *testing.T) {
	inLobby(t, func(t *testing.T, l *lobby.Lobby) {
		first, second := pair(t, l, ticTac, game(engine.Classic))
		alternate(first, second, "a1 b2")
		second.keys("q")
		first.keys("3")
		second.keys("r")
		first.shows("Tic wins by resignation")
	})
}

func TestMenuLeadsBackToAKeptSeat(t *testing.T) {
	inLobby(t, func(t *testing.T, l *lobby.Lobby) {
		tic := atMenu("o↓→qf")(t, l)
		code := tic.room.view.Code
		tic.keys("b")
		tic.shows("Computer (level 4)")
		tac := sit(t, l, "Tac", lobby.Request{Intent: lobby.Join, Target: code})
		tic.keys("→")
		if tic.shows("Tac has taken up your invite"); len(tic.raw) != 1 {
			t.Errorf("the terminal got %q, not one bell", tic.raw)
		}
		tic.keys("f")
		tac.shows("Tic is back")
		tic.keys("ql")
		tic.shows("Classic v Tac", "Classic v Computer (level 4)")
	})
}

func TestWrongCodeIsSaidOnTheMenu(t *testing.T) {
	inLobby(t, func(t *testing.T, l *lobby.Lobby) { atMenu("inope\r")(t, l).shows(`No room has the code "NOPE"`) })
}

func TestWelcomeRefusesABadNameAndKeepsAGoodOne(t *testing.T) {
	inLobby(t, func(t *testing.T, l *lobby.Lobby) {
		sit(t, l, "Tac", lobby.Request{})
		d := sit(t, l, "", lobby.Request{})
		d.keys("tac\r")
		d.shows("belongs to another player")
		d.keys("\b\b\bMary Ann\tz\r")
		d.shows("You are Mary Ann")
		if profile := d.Visitor.Profile(); profile.Mark != "Z" || !profile.Stored() {
			t.Errorf("the profile is %+v", profile)
		}
	})
}

func TestMenuFollowsTheHall(t *testing.T) {
	inLobby(t, func(t *testing.T, l *lobby.Lobby) {
		tic := atMenu("")(t, l)
		sit(t, l, "Tac", lobby.Request{Intent: lobby.Quick})
		time.Sleep(time.Second)
		tic.shows("2 online", "Tac wants Classic")
		tic.keys("w\r")
		tic.shows("coin toss")
	})
}

func TestOfferShowsThroughTheReview(t *testing.T) {
	inLobby(t, func(t *testing.T, l *lobby.Lobby) {
		first, second := pair(t, l, ticTac, game(engine.Classic))
		alternate(first, second, "a1 a2 b1 b2 c1")
		first.keys("v")
		second.keys("r")
		first.shows("Review", "Tac offers a rematch")
	})
}

func TestMutedChatIsShownAsSuchAndEchoesOwnLines(t *testing.T) {
	inLobby(t, func(t *testing.T, l *lobby.Lobby) {
		first, second := pair(t, l, ticTac, game(engine.Classic))
		first.keys("stmine\r")
		second.keys("ttheirs\r")
		first.shows("muted", "Tic: mine")
		first.lacks("theirs")
	})
}

func TestPlayerWhoAlsoWatchesMissesTheSpectatorsChat(t *testing.T) {
	inLobby(t, func(t *testing.T, l *lobby.Lobby) {
		first, _ := pair(t, l, ticTac, game(engine.Classic))
		watch := lobby.Request{Intent: lobby.Watch, Target: first.room.view.Code}
		coach := sit(t, l, "Coach", watch)
		coach.keys("tearly advice\r")
		spy := sit(t, l, "Tic", watch)
		coach.keys("tlate advice\r")
		time.Sleep(time.Second)
		coach.shows("late advice")
		spy.lacks("advice")
	})
}

func TestEachSettingIsKeptAlone(t *testing.T) {
	inLobby(t, func(t *testing.T, l *lobby.Lobby) {
		here, elsewhere := sit(t, l, "Tic", lobby.Request{}), sit(t, l, "Tic", lobby.Request{})
		must(t, here.Visitor.Use("Temp", ""))
		must(t, elsewhere.Visitor.Switch(account.NoColor, true))
		here.keys("s↓\rk\r↓→")
		later, err := l.Arrive(t.Context(), here.Visitor.Caller, here)
		must(t, err)
		defer later.Depart()
		if p := later.Profile(); p.Name != "Tic" || p.Mark != "K" || p.Settings != (account.Settings{ASCII: true, NoColor: true}) {
			t.Errorf("the stored player is %+v", p)
		}
	})
}

func TestPlaceInTheQueueIsNoGameToComeBackTo(t *testing.T) {
	inLobby(t, func(t *testing.T, l *lobby.Lobby) {
		d := atMenu("pg")(t, l)
		if d.lacks("come back"); len(d.Visitor.Games()) > 0 {
			t.Error("the place is listed as a game")
		}
	})
}

func TestAnyoneWithTheIdCanStepThroughAGame(t *testing.T) {
	inLobby(t, func(t *testing.T, l *lobby.Lobby) {
		first, second := pair(t, l, ticTac, game(engine.Classic))
		alternate(first, second, "a1 a2 b1 b2 c1")
		friend := sit(t, l, "Toe", lobby.Request{})
		friend.keys("yinope\r")
		friend.shows("No finished game")
		friend.keys("i" + strings.ToLower(first.room.view.GameID) + "\r←")
		friend.shows("Move 4 of 5", "Tic", "Tac")
	})
}

func TestOnlyTheWinnerReadsYouWin(t *testing.T) {
	inLobby(t, func(t *testing.T, l *lobby.Lobby) {
		first, second := pair(t, l, ticTac, game(engine.Classic))
		alternate(first, second, "a1 a2 b1 b2 c1")
		first.shows("You win! Tic wins")
		second.lacks("You win")
	})
}

func TestChatScrollsThroughEveryLine(t *testing.T) {
	for _, size := range [][2]int{{40, 12}, {80, 24}} {
		inLobby(t, func(t *testing.T, l *lobby.Lobby) {
			first, second := pair(t, l, ticTac, game(engine.Classic))
			first.resize(size[0], size[1])
			const lines = "ABCDEFGHIJKL"
			for i, line := range lines {
				time.Sleep(5 * time.Second)
				second.keys("t" + strings.Repeat("and so on ", i%3*2) + "<" + string(line) + ">\r")
			}
			first.lacks("<A>")
			for _, key := range []string{"⇞", "⇟"} {
				seen := first.text()
				for range lines {
					first.keys(key)
					seen += first.text()
				}
				for _, line := range lines {
					if !strings.Contains(seen, "<"+string(line)+">") {
						t.Errorf("at %v, %s skips line %c", size, key, line)
					}
				}
			}
			first.shows("<L>")
		})
	}
}

func TestStaleNoticesLeaveTheChat(t *testing.T) {
	inLobby(t, func(t *testing.T, l *lobby.Lobby) {
		first, second := pair(t, l, ticTac, game(engine.Classic))
		second.keys("thello\r")
		first.shows("Tic starts")
		alternate(first, second, "a1 a2")
		first.lacks("Tic starts")
		second.keys("dd")
		first.keys("n")
		first.lacks("offers a draw")
		first.shows("Tac: hello", "declines")
	})
}

func TestHelpListsTheKeysOfItsScreen(t *testing.T) {
	for scene, keys := range map[string][2]string{
		"classic": {"play that field", "swap"}, "swap2": {"add two stones", "play that field"}, "invite": {"play the computer", "takeback"},
		"menu": {"Leaderboard", "chat"}, "history": {"replay by id", "chat"}, "replay": {"the last move", "chat"},
	} {
		inLobby(t, func(t *testing.T, l *lobby.Lobby) {
			d := scenes[scene](t, l)
			d.keys("?")
			d.shows(keys[0])
			d.lacks(keys[1])
		})
	}
}

func TestClockOfDaysFitsEveryCard(t *testing.T) {
	for _, a := range []canvas.Area{canvas.Rect(0, 0, 19, 1), canvas.Rect(0, 0, minPanel, shortCard), canvas.Rect(0, 0, minPanel, tallCard)} {
		c := canvas.New(80, tallCard, canvas.NewTheme(colorprofile.Ascii, terminal.HalfBlocks, terminal.Ruler{}))
		(&card{mark: "X", name: strings.Repeat("W", account.MaxNameWidth), clock: "14d 23h"}).draw(c, a)
		shown := ansi.Strip(c.Render())
		c.Release()
		if !strings.Contains(shown, "d") || !strings.Contains(shown, "h") || slices.ContainsFunc(strings.Split(shown, "\n"), func(row string) bool { return ansi.StringWidth(row) > a.Width }) {
			t.Errorf("in %v:\n%s", a, shown)
		}
	}
}
