package tui

import (
	"fmt"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	tea "charm.land/bubbletea/v2"

	"tictacssh/engine"
	"tictacssh/engine/bot"
	"tictacssh/lobby"
	"tictacssh/lobby/account"
	"tictacssh/lobby/match"
	"tictacssh/lobby/room"
	"tictacssh/lobby/store"
)

func (d *client) control(key rune) { d.step(tea.KeyPressMsg{Code: key, Mod: tea.ModCtrl}) }

func challenger(t *testing.T, l *lobby.Lobby, name string, options lobby.Options) *client {
	return sit(t, l, name, lobby.Request{Intent: lobby.Challenge, Target: "Tic", Options: options})
}

func inDays(g engine.Game) lobby.Options {
	options := game(g)
	options.Clock = match.Clock{Days: 3}
	return options
}

// dueAgainst leaves Tic to move in a game of days against each opponent.
func dueAgainst(t *testing.T, l *lobby.Lobby, opponents ...string) {
	for _, name := range opponents {
		tic, _ := pair(t, l, [2]string{"Tic", name}, inDays(engine.Classic))
		tic.keys("ql")
		time.Sleep(time.Minute)
	}
}

func TestEveryEntryIsOnTheHomeScreenOrBehindMore(t *testing.T) {
	inLobby(t, func(t *testing.T, l *lobby.Lobby) {
		d := atMenu("")(t, l)
		shown := d.text()
		d.keys("/")
		shown += d.text()
		if d.keys("q"); d.left {
			t.Error("going back from More has quit")
		}
		for _, entry := range entries.all {
			if !strings.Contains(shown, entry.label) && entry.id != "who" && entry.id != "quit" {
				t.Errorf("%q is nowhere:\n%s", entry.label, shown)
			}
		}
	})
}

func TestFirstEnterInvitesAFriendEvenIfAChallengeHasJustCome(t *testing.T) {
	inLobby(t, func(t *testing.T, l *lobby.Lobby) {
		tic := atMenu("")(t, l)
		challenger(t, l, "Tac", game(engine.Classic))
		tic.shows("Challenge: Tac")
		tic.keys("\r")
		tic.shows("Send this line", "Tac challenges you")
	})
}

func TestChallengeShowsOnEveryScreenAndCoversNothing(t *testing.T) {
	for name, scene := range scenes {
		if slices.Contains([]string{"welcome", "leaving", "waits", "notice"}, name) { // no name; a question; challenged already
			continue
		}
		for _, size := range [][2]int{{40, 12}, {80, 24}} {
			inLobby(t, func(t *testing.T, l *lobby.Lobby) {
				d := scene(t, l)
				d.resize(size[0], size[1])
				above := func() []string { return strings.Split(d.text(), "\n")[:size[1]-footerHeight-1] }
				before := above()
				challenger(t, l, "Stranger", timed(engine.Ultimate))
				if d.shows("Stranger", "Ultimate, 5+3"); d.room != nil && !slices.Equal(before, above()) {
					t.Errorf("%s has changed:\n%s", name, d.text())
				}
			})
		}
	}
}

func TestKeyMeantForOneChallengeDoesNotAnswerTheNext(t *testing.T) {
	inLobby(t, func(t *testing.T, l *lobby.Lobby) {
		tic := atMenu("s")(t, l)
		first := challenger(t, l, "Tac", game(engine.Classic))
		second := challenger(t, l, "Toe", game(engine.Vanish))
		time.Sleep(readingTime)
		if title := tic.frame().WindowTitle; title != "Challenge from Tac" || len(tic.raw) != 2 {
			t.Errorf("the title is %q, after the bells %q", title, tic.raw)
		}
		first.keys("qc")
		tic.control('y')
		tic.control('n')
		second.shows("Waiting for Tic")
		time.Sleep(readingTime)
		tic.control('y')
		tic.shows("Toe's turn")
	})
}

func TestOneKeyGoesRoundEveryGameThatWaits(t *testing.T) {
	inLobby(t, func(t *testing.T, l *lobby.Lobby) {
		dueAgainst(t, l, "Ann", "Bob", "Cat")
		tic := sit(t, l, "Tic", lobby.Request{Intent: lobby.Stay})
		met := map[string]bool{}
		for range 3 {
			tic.keys("\t")
			tic.shows("It is your move against", "(+1)")
			met[tic.roomView().Opponent().Name] = true
		}
		if len(met) != 3 {
			t.Errorf("the key led to %v", met)
		}
		tic.keys("5\t5\t5")
		tic.lacks("your move")
	})
}

func TestDeadlineInDaysWakesAScreenOnceAnHour(t *testing.T) {
	for _, keys := range []string{"", "\t"} {
		inLobby(t, func(t *testing.T, l *lobby.Lobby) {
			dueAgainst(t, l, "Ann")
			tic := sit(t, l, "Tic", lobby.Request{Intent: lobby.Stay})
			tic.keys(keys)
			time.Sleep(time.Minute)
			var wakes atomic.Int32
			tic.mu.Lock()
			tic.tick.Stop()
			tic.tick = nil
			tic.SendWith(func(msg tea.Msg) { wakes.Add(1); tic.send(msg) })
			tic.mu.Unlock()
			tic.step(woken{})
			time.Sleep(5 * time.Hour)
			if tic.shows("2d 19h"); wakes.Load() != 5 {
				t.Errorf("%d wake-ups in five hours", wakes.Load())
			}
		})
	}
}

func TestTimeLeftChangesExactlyWhenTheScreenWakes(t *testing.T) {
	now := time.Now()
	for left := 26*time.Hour + 7*time.Millisecond; left > time.Second; {
		wait := untilChange(now.Add(left), now)
		if timeLeft(left-wait) == timeLeft(left) || timeLeft(left-wait+2*time.Millisecond) != timeLeft(left) {
			t.Fatalf("at %v it waits %v, from %s to %s", left, wait, timeLeft(left), timeLeft(left-wait))
		}
		left -= wait
	}
}

func TestSeekerKeepsItsDigit(t *testing.T) {
	inLobby(t, func(t *testing.T, l *lobby.Lobby) {
		tic := atMenu("p")(t, l)
		tac := sit(t, l, "Tac", game(engine.Vanish).For(lobby.Quick))
		sit(t, l, "Toe", game(engine.Misere).For(lobby.Quick))
		tac.keys("q")
		time.Sleep(lobby.LonelyAfter + time.Second)
		tic.lacks("Tac")
		tic.lacks("Nobody else")
		tic.keys("1")
		tic.shows("2  Misere, 1+2 v Toe")
	})
}

// beatComputer plays at random against the weakest level until it wins, and takes some keys after each first move.
func (d *client) beatComputer(keys string) {
	for game := range 500 {
		for turn := 0; !d.roomView().Over(); time.Sleep(time.Second) {
			if view := d.roomView(); view.YourTurn() {
				if turn++; turn == 2 {
					d.keys(keys)
				}
				legal := d.roomView().Position.Legal()
				d.step(jobDone{aimedMove{d.roomView().GameID, legal[game%len(legal)]}})
			}
		}
		if view := d.roomView(); view.Result == view.You.Win() {
			return
		}
		d.keys("r")
	}
	d.t.Fatal("no win")
}

func TestOnlyAnUnaidedWinBeatsALevel(t *testing.T) {
	inLobby(t, func(t *testing.T, l *lobby.Lobby) {
		tic := sit(t, l, "Tic", lobby.Request{Options: lobby.Options{Variant: engine.Classic.Variant(), Level: bot.Levels()[0], First: room.Me}})
		for _, aid := range []string{"i", "u"} {
			tic.keys("b")
			tic.beatComputer(aid)
			tic.keys("q")
			tic.shows("eight levels to beat")
		}
		tic.keys("bi5")
		tic.keys("qrr") // the aid is forgotten with its game
		tic.beatComputer("")
		tic.keys("q")
		tic.shows("level 1 beaten")
		tic.keys("→")
		tic.lacks("beaten")
		later := sit(t, l, "Tic", lobby.Request{Intent: lobby.Stay})
		later.keys("+")
		later.shows("Computer (level 2)")
	})
}

func TestProgramsAreLabelledAndRankedApart(t *testing.T) {
	inLobby(t, func(t *testing.T, l *lobby.Lobby) {
		must(t, sit(t, l, "Tac", lobby.Request{}).Visitor.MarkAsBot())
		tic := afterRatedGame("t")(t, l)
		tic.lacks("Tac")
		label := account.Labelled("Tac", true)
		for _, keys := range []string{"b", "\r", "qqy", "o", "c\r"} {
			tic.keys(keys)
			tic.shows(label)
		}
	})
}

func TestSettingsBlockUnblockAndKeepStrangersOut(t *testing.T) {
	inLobby(t, func(t *testing.T, l *lobby.Lobby) {
		tic, tac := atMenu("s↓↓↓↓↓→")(t, l), sit(t, l, "Tac", lobby.Request{})
		tac.keys("cTic\r")
		tac.shows("not taking challenges")
		tic.keys("→↓\rbtac\r")
		tac.keys("cTic\r")
		tac.shows("not taking challenges")
		tic.keys("↓\r")
		tac.keys("cTic\r")
		tac.shows("Waiting for Tic")
	})
}

func BenchmarkHomeFrame(b *testing.B) {
	db, _ := store.Open(b.TempDir())
	defer db.Close()
	l, _ := lobby.New(db, lobby.Limits{Rooms: 10})
	defer l.Close()
	var m *Model
	for i := range 40 {
		visitor, _ := l.Arrive(b.Context(), account.Caller{Credentials: []account.Credential{account.Key(fmt.Sprint(i))}}, new(client))
		_ = visitor.Keep(new(fmt.Sprint("Player", i)), nil)
		m = New(b.Context(), Config{Visitor: visitor, Request: lobby.Request{Options: lobby.DefaultOptions()}, Term: "xterm-256color"})
		m.Update(tea.WindowSizeMsg{Width: 120, Height: 40})
	}
	b.ReportAllocs()
	for b.Loop() {
		m.Update(woken{})
		m.View()
	}
}
