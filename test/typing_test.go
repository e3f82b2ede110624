package test

import (
	"strings"
	"testing"

	"tictacssh/test/rig"
)

func TestAltChordsEditChatByWordsAndPlayNothing(t *testing.T) {
	t.Parallel()
	for name, keys := range map[string]struct{ erase, back, forth string }{
		"xterm":          {"\x1b\x7f", "\x1b[1;3D", "\x1b[1;3C"},
		"macOS Terminal": {"\x1b\x7f", "\x1bb", "\x1bf"},
		"rxvt and PuTTY": {"\x1b\b", "\x1b\x1b[D", "\x1b\x1b[C"},
		"iTerm2's Meta":  {"\x17", "\x1b[1;9D", "\x1b[1;9C"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			s := rig.Serve(t)
			player := openLocalScreen(t, s.Address, rig.Login{}.Screen())
			player.Type("tback 5 hours" + keys.erase + "minutes" + keys.back + keys.back + "in " + keys.forth + " or 6\r")
			player.See("Tic: back in 5 or 6 minutes")
			if moves := s.Lobby.Stats().Moves; moves != 0 {
				t.Errorf("%d moves were played", moves)
			}
		})
	}
}

func TestTextPipedOrPastedWithoutBracketsPlaysNoMove(t *testing.T) {
	t.Parallel()
	for input, want := range map[string]int{
		"b2\n": 0, "b2\r\n": 0, "b2\r": 0, "c3": 0, "2 3\n": 0, "2,2\n1,1\n": 0, "\n\n": 0, "ok\r": 0, "see you at 5\r\r7\r": 0,
		"ssh -p 2222 join-5kq7@localhost\r": 0, strings.Repeat("word 5 ", 50): 0,
		"2\n": 1, ":b2\r": 1, "159": 3, "hk\rl ": 2, "tat 5\r7": 1,
	} {
		t.Run(input[:min(len(input), 20)], func(t *testing.T) {
			t.Parallel()
			s := rig.Serve(t)
			rig.Run(t, s.Address, rig.Login{Term: "xterm"}, "local --name Tic", input)
			if moves := s.Lobby.Stats().Moves; int(moves) != want {
				t.Errorf("%d moves were played, want %d", moves, want)
			}
		})
	}
}
