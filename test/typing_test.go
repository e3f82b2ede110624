package test

import (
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
