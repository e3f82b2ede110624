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

func TestRussianKeysAndFullWidthDigitsPlayAndChatStaysAsTyped(t *testing.T) {
	t.Parallel()
	s := rig.Serve(t)
	player := openLocalScreen(t, s.Address, rig.Login{}.Screen())
	player.Type("ро\r５")
	player.Type("\x1b[Aепривет ５\r")
	player.See("Tic: привет ５")
	if moves := s.Lobby.Stats().Moves; moves != 2 {
		t.Errorf("%d moves were played, want 2", moves)
	}
}

func TestWideBoxCharactersGiveAnASCIIBoard(t *testing.T) {
	t.Parallel()
	player := openLocalScreen(t, rig.Serve(t).Address, rig.Login{}.Screen())
	player.Expect(`\x1b\[6n`)
	player.Type("\x1b[2;3R")
	player.See(`--\+--`)
	player.SeeNo(`[^\x00-\x7f]`)
}

func TestLinuxConsoleGetsNoHalfBlocks(t *testing.T) {
	t.Parallel()
	s := rig.Serve(t)
	for command, input := range map[string]string{"local --name Tic": "14253", "menu --name Tic": ""} {
		output, _, _ := rig.Run(t, s.Address, rig.Login{Term: "linux"}, command, input)
		wantNoMatch(t, output, "[▀▄]")
	}
}

func TestSentenceGoesOnAfterEscWithoutPlaying(t *testing.T) {
	t.Parallel()
	s := rig.Serve(t)
	player := openLocalScreen(t, s.Address, rig.Login{}.Screen())
	player.Type("tback")
	player.See("Say: back")
	player.Type("\x1b")
	player.SeeNo("Say:")
	player.Type(" ")
	player.See("Still typing")
	player.Type("5")
	player.Type("\x1b[At\r")
	player.See("Tic: back")
	if moves := s.Lobby.Stats().Moves; moves != 0 {
		t.Errorf("%d moves were played", moves)
	}
}

func TestPromptOutlastsItsRoom(t *testing.T) {
	t.Parallel()
	s := rig.Serve(t)
	host := rig.Open(t, s.Address, rig.Keyed("tic").Screen(), "new --name Tic")
	watcher := rig.Open(t, s.Address, rig.Keyed("toe").Screen(), "watch --name Toe "+host.See(`join-(\w+)@`)[1])
	watcher.See("is waiting")
	watcher.Type("tback")
	watcher.See("Say: back")
	host.Type("qc")
	watcher.See("Play a friend")
	watcher.Type(" by 5")
	watcher.See("Say: back by 5")
}

func TestFirstLetterOfPastedTextTakesNothingBack(t *testing.T) {
	t.Parallel()
	player := openLocalScreen(t, rig.Serve(t).Address, rig.Login{}.Screen())
	player.Type("5")
	player.SeeNo(` 5 `)
	player.Type("until then\r")
	player.See("That was text")
	wantNoMatch(t, player.Shown(), ` 5 `)
}

func TestPipeIsAskedNothing(t *testing.T) {
	t.Parallel()
	output, _, _ := rig.Run(t, rig.Serve(t).Address, rig.Login{Term: "xterm"}, "local --name Tic", "5")
	wantNoMatch(t, output, `\x1b\[6n`)
}

// xterm gives each सी two columns, and a frame one. The line must wrap as if it took two.
func TestChatLeavesRoomForEveryLetter(t *testing.T) {
	t.Parallel()
	player := openLocalScreen(t, rig.Serve(t).Address, rig.Login{}.Screen())
	player.Type("t" + strings.Repeat("सीता ", 7) + "end\r")
	player.See(`Tic: .*\n.*end`)
}

func TestGuestsWayBackStaysOnTheScreen(t *testing.T) {
	t.Parallel()
	openLocalScreen(t, rig.Serve(t).Address, rig.Login{}.Screen()).See(`Your way back: ssh -p \d+ resume-\w+@localhost`)
}
