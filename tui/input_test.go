package tui

import (
	"testing"
	"time"

	tea "charm.land/bubbletea/v2"

	"tictacssh/engine"
	"tictacssh/lobby"
	"tictacssh/tui/terminal"
)

func TestSentenceAfterEscIsKeptAndPlaysNothing(t *testing.T) {
	for name, end := range map[string]func(*client){
		"Enter":    func(d *client) { d.keys("\r") },
		"Esc":      func(d *client) { d.keys("\x1b") },
		"an arrow": func(d *client) { d.keys("←") },
		"a pause":  func(*client) { time.Sleep(sentencePause) },
	} {
		t.Run(name, func(t *testing.T) {
			inLobby(t, func(t *testing.T, l *lobby.Lobby) {
				first, _ := pair(t, l, ticTac, game(engine.Classic))
				first.keys("tback\x1b")
				for _, letter := range " by 5, ok" {
					time.Sleep(sentencePause / 2)
					first.keys(string(letter))
				}
				end(first)
				first.keys("1t")
				first.hasPlayed("a1")
				first.shows("Say: back by 5, ok")
			})
		})
	}
}

func TestPromptOutlastsANewGameAndItsRoom(t *testing.T) {
	inLobby(t, func(t *testing.T, l *lobby.Lobby) {
		first, second := pair(t, l, ticTac, game(engine.Classic))
		alternate(first, second, "a1 a2 b1 b2 c1")
		second.keys("rtbest")
		first.keys("r")
		second.keys(" of 5\r:b")
		second.hasPlayed("")
		first.shows("Tac: best of 5")
		second.step(jobDone{leaveRoom{}})
		second.keys("2\r")
		first.hasPlayed("")
		second.shows("Play a friend")
	})
}

func TestFirstLetterOfTextAnswersNothing(t *testing.T) {
	inLobby(t, func(t *testing.T, l *lobby.Lobby) {
		first, second := pair(t, l, ticTac, game(engine.Classic))
		alternate(first, second, "a1 a2")
		first.keys("dd")
		second.step(terminal.MaybeTextMsg{Code: 'd', Text: "d"})
		first.keys("q")
		first.step(terminal.MaybeTextMsg{Code: 'r', Text: "r"})
		second.shows("Tic offers a draw")
	})
}

func TestTextFieldHasAShellsKeys(t *testing.T) {
	for k, want := range map[keyPress]string{
		"left": "one |two three", "right": "one tw|o three", "alt+b": "one |two three", "alt+f": "one two| three",
		"home": "|one two three", "end": "one two three|", "backspace": "one |wo three", "delete": "one t|o three",
		"ctrl+w": "one |wo three", "alt+d": "one t| three", "ctrl+u": "|wo three", "ctrl+k": "one t|",
	} {
		f, empty := newTextField("one two three", 20), newTextField("", 1)
		f.cursor = 5
		f.edit(nil, k)
		if f.insert("|"); f.value() != want {
			t.Errorf("%s gave %q, not %q", k, f.value(), want)
		}
		empty.edit(nil, k)
		if empty.edit(tea.PasteMsg{Content: "日本"}, ""); empty.value() != "日" {
			t.Errorf("after %s, a field for one letter holds %q", k, empty.value())
		}
	}
}
