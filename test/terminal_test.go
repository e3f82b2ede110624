package test

import (
	"fmt"
	"io"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/charmbracelet/x/vt"

	"tictacssh/server"
	"tictacssh/test/rig"
	"tictacssh/tui/terminal"
)

func openLocalScreen(t *testing.T, address string, login rig.Login) *rig.Session {
	t.Helper()
	player := rig.Open(t, address, login, "local --first me --name Tic")
	player.See("Tic")
	return player
}

func wantTerminalReset(t *testing.T, session *rig.Session) {
	t.Helper()
	output := session.Stdout()
	for on, off := range map[string]string{"?1049h": "?1049l", "?25l": "?25h", "?2004h": "?2004l", "?1000h": "?1000l"} {
		if strings.LastIndex(output, "\x1b["+on) > strings.LastIndex(output, "\x1b["+off) {
			t.Errorf("CSI %s is still in force", on)
		}
	}
	session.Inspect(func(screen *vt.Emulator) {
		if screen.IsAltScreen() {
			t.Error("the alternate screen is still on")
		}
	})
}

func TestAnyClaimedWindowSizeIsPaintedWithinBounds(t *testing.T) {
	t.Parallel()
	s := rig.Serve(t)
	for _, size := range [][2]int{{65535, 65535}, {131072, 1}, {1<<31 - 1, 1<<31 - 1}, {1, 1}, {2, 300}} {
		player := rig.Open(t, s.Address, rig.Login{Term: "xterm", Width: size[0], Height: size[1]}, "local --name Tic")
		player.Expect(`\x1b\[\?1049h`)
		if err := player.SSH.WindowChange(size[0], size[1]); err != nil {
			t.Fatal(err)
		}
		player.Type("\x1b[8;60000;60000t5?\x03")
		if status := player.Wait(); status != 0 || len(player.Stdout()) > 3*terminal.MaxWidth*terminal.MaxHeight {
			t.Errorf("%v: status %d after %d bytes: %s", size, status, len(player.Stdout()), player.Stderr())
		}
		wantNoMatch(t, player.Stdout(), `\x1b\[(\d+;)?\d{4,}[A-H]`)
	}
}

func TestTerminalNameAndEnvironmentChooseOnlyTheColours(t *testing.T) {
	t.Parallel()
	s := rig.Serve(t)
	const anyColour, manyColours = `\x1b\[(\d+;)*(3[0-8]|9[0-7])(;\d+)*m`, `[34]8;[25];`
	for _, c := range []struct{ term, variable, want, never string }{
		{"xterm-256color", "TTY_FORCE", anyColour, `[34]8;2;`},
		{"xterm", "COLORTERM", anyColour, manyColours},
		{"../../dev/zero", "TERMINFO", anyColour, manyColours},
		{"screen", "TMUX", anyColour, manyColours},
		{"xterm-256color", "NO_COLOR", "Tic", anyColour},
		{"vt100", "CLICOLOR_FORCE", "Tic", anyColour + `|[^\x00-\x7f]`},
		{"dumb", "CLICOLOR_FORCE", "Tic", `\x1b`},
	} {
		session, err := dialGuest(t, s.Address).NewSession()
		if err != nil {
			t.Fatal(err)
		}
		var output strings.Builder
		session.Stdin, session.Stdout = strings.NewReader("5\r"), &output
		if err := session.Setenv(c.variable, "truecolor"); err != nil {
			t.Fatal(err)
		}
		if err := (rig.Login{Term: c.term}).Start(session, "local --name Tic"); err != nil {
			t.Fatal(err)
		}
		if err := session.Wait(); err != nil {
			t.Fatal(c.term, err)
		}
		wantMatch(t, output.String(), c.want)
		wantNoMatch(t, output.String(), c.never)
	}
}

func TestEveryWayOfLeavingFreesTheSession(t *testing.T) {
	t.Parallel()
	for name, leave := range map[string]func(*rig.Session){
		"Ctrl+C":               func(s *rig.Session) { s.Type("\x03") },
		"Ctrl+C, then more":    func(s *rig.Session) { s.Type("\x03" + strings.Repeat("j", 5000)) },
		"end of input":         func(s *rig.Session) { _ = s.Stdin.Close() },
		"channel closed":       func(s *rig.Session) { _ = s.SSH.Close() },
		"connection dropped":   (*rig.Session).Drop,
		"dropped within paste": func(s *rig.Session) { s.Type("\x1b[200~abc"); s.Drop() },
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			s := rig.Serve(t)
			for _, command := range []string{"", "local --name Tic", "local --name Tic --plain", "local --json", "classic toss"} {
				player := rig.Open(t, s.Address, rig.Login{}.Screen(), command)
				player.Expect(`\S`)
				leave(player)
				player.Wait()
				rig.Eventually(t, "the lobby is empty after "+command, func() bool { return s.Lobby.Stats().Visitors == 0 })
				awaitMetric(t, s, "sessions", 0)
				player.Drop()
			}
			awaitMetric(t, s, "connections", 0)
		})
	}
}

func TestHangingUpBeforeTheFirstFrameFreesTheSession(t *testing.T) {
	t.Parallel()
	s := rig.Serve(t)
	for range 10 {
		rig.Open(t, s.Address, rig.Login{}.Screen(), "").Drop()
	}
	awaitMetric(t, s, "connections", 0)
	if stats := s.Lobby.Stats(); stats.Visitors != 0 || metricOf(t, s, "sessions") != 0 {
		t.Errorf("left behind: %+v", stats)
	}
}

func TestClientThatStopsReadingIsDroppedAndHoldsUpNobody(t *testing.T) {
	t.Parallel()
	for _, name := range []string{"its socket", "its channel"} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			s := rig.Serve(t, func(c *server.Config) { c.Timeouts.Stall = 2 * time.Second })
			socket := rig.NewDeafenable(t, s.Address)
			session, err := handshakeOver(t, socket, rig.Login{}).NewSession()
			if err != nil {
				t.Fatal(err)
			}
			// Pipes that nobody reads or closes.
			_, _ = session.StdinPipe()
			_, _ = session.StdoutPipe()
			if err := session.Start("menu --name Sleeper"); err != nil {
				t.Fatal(err)
			}
			awaitMetric(t, s, "sessions", 1)
			if name == "its socket" {
				socket.Deafen()
			}
			s.Lobby.Announce(strings.Repeat("z", 2200<<10)) // more than a channel's window

			seatTicAndTac(t, s.Address).playOut()
			awaitMetric(t, s, "connections", 2)
		})
	}
}

func TestResizesBeforeTheShellAndInStormsAreFollowed(t *testing.T) {
	t.Parallel()
	s := rig.Serve(t)
	session, err := dialGuest(t, s.Address).NewSession()
	if err != nil {
		t.Fatal(err)
	}
	if err := session.RequestPty("xterm", 1, 1, nil); err != nil {
		t.Fatal(err)
	}
	for range 40 {
		_ = session.WindowChange(24, 80)
	}
	output, err := session.Output("menu --name Tic")
	if err != nil {
		t.Fatal(err)
	}
	wantMatch(t, string(output), "keyboard")

	player := rig.Open(t, s.Address, rig.Login{}.Screen(), "menu --name Tic")
	player.See("You are Tic")
	for i := range 1000 {
		_ = player.SSH.WindowChange(1+i%24, 1+i%80)
	}
	player.Resize(40, 24)
	player.SeeNo("You are Tic")
	player.Resize(80, 24)
	player.See("You are Tic")
}

func TestUnclosedPasteOrSequenceNeverSwallowsCtrlC(t *testing.T) {
	t.Parallel()
	s := rig.Serve(t)
	for _, opening := range []string{"\x1b[200~", "\x1b]0;", "\x1bP", "\x1b[", "\xf0\x9f"} {
		player := openLocalScreen(t, s.Address, rig.Login{}.Screen())
		player.Type(opening + strings.Repeat("0", 8000) + "\x03")
		if status := player.Wait(); status != 0 {
			t.Errorf("%q: status %d: %s", opening, status, player.Stderr())
		}
	}
}

func TestLettersAndArrowsSplitOverPacketsStillDecode(t *testing.T) {
	t.Parallel()
	s := rig.Serve(t)
	player := rig.Open(t, s.Address, rig.Login{}.Screen(), "menu --name Tic")
	player.See("Play a friend")
	// Three down is the challenge, which asks for a name.
	for _, b := range []byte("\x1b[B\x1b[B\x1b[B\rZoë 日本\r") {
		player.Type(string([]byte{b}))
	}
	player.See(`No player is named "Zoë 日本"`)
}

func TestPastesAndEscapeNeitherMoveNorQuit(t *testing.T) {
	t.Parallel()
	s := rig.Serve(t)
	player := openLocalScreen(t, s.Address, rig.Login{}.Screen())
	// Ctrl+Z and Ctrl+V would reach the server's process and clipboard.
	player.Type("\x1b[200~5\rqr\r1\x1b[201~\x1a\x16t")
	player.See("Say:")
	player.Type("\x1b")
	player.SeeNo("Say:")
	player.Type("\x1b\x1b[Cta\x16\x1ab\r")
	player.See(": ab")
	if moves := s.Lobby.Stats().Moves; moves != 0 {
		t.Errorf("%d moves were played", moves)
	}
}

func TestTerminalGetsNoQueriesAndOnlyCommonSequences(t *testing.T) {
	t.Parallel()
	s := rig.Serve(t)
	common := regexp.MustCompile(`\x1b\[[\d;]*[A-DGHJKXm]|\x1b\[\?(25|1049|2004|1000|1006)[hl]`)
	titles := regexp.MustCompile(`\x1b\]2;[^\x07\x1b]*\x07|\x1b\[2[23];2t`)
	for _, term := range []string{"xterm-256color", "vt100", "linux"} {
		output, _, _ := rig.Run(t, s.Address, rig.Login{Term: term}, "local --name Tic", "14m?q253")
		wantMatch(t, output, "wins")
		if output = common.ReplaceAllString(output, ""); term == "xterm-256color" {
			output = titles.ReplaceAllString(output, "")
		}
		wantNoMatch(t, output, `\x1b.{0,12}`)
	}
}

func TestEveryEndingResetsTheTerminalAndGivesItsReason(t *testing.T) {
	t.Parallel()
	for reason, end := range map[string]func(*rig.Server, *rig.Session){
		"The server is stopping": func(s *rig.Server, player *rig.Session) {
			go func() { player.Wait(); player.Drop() }()
			s.Stop()
		},
		"administrator has disconnected": func(s *rig.Server, _ *rig.Session) { _, _ = s.Lobby.Kick("Tic") },
		"without a key press":            func(*rig.Server, *rig.Session) {},
		"far more keys": func(_ *rig.Server, player *rig.Session) {
			_, _ = io.WriteString(player.Stdin, strings.Repeat("0", 50_000))
		},
	} {
		t.Run(reason, func(t *testing.T) {
			t.Parallel()
			s := rig.Serve(t, func(c *server.Config) {
				if reason == "without a key press" {
					c.Timeouts.Keepalive, c.Timeouts.Idle = time.Second, 2*time.Second
				}
			})
			player := openLocalScreen(t, s.Address, rig.Login{}.Screen())
			player.Type("m")
			player.Expect(`\x1b\[\?1000h`)
			end(s, player)
			endedWith(t, player, reason+`.*To come back: ssh -p \d+ resume-\w+@localhost\r\n$`)
			wantTerminalReset(t, player)
		})
	}
}

func TestWideAndCombiningNamesKeepTheBoardInPlace(t *testing.T) {
	t.Parallel()
	s := rig.Serve(t)
	crossings := func(name string) (places []string) {
		player := rig.Open(t, s.Address, rig.Login{}.Screen(), "local --first me --name "+name)
		player.Type("thello\r")
		player.See("hello")
		player.Inspect(func(screen *vt.Emulator) {
			for y := range 24 {
				for x := range 80 {
					if cell := screen.CellAt(x, y); cell != nil && strings.ContainsAny(cell.Content, "┼╋") {
						places = append(places, fmt.Sprint(x, y))
					}
				}
			}
		})
		return places
	}
	want := crossings("Tic")
	for _, name := range []string{"日本語日本語日本語日", "q\u0323\u0307q\u0323\u0307", "🐙🐙🐙"} {
		if got := crossings(name); len(want) == 0 || fmt.Sprint(got) != fmt.Sprint(want) {
			t.Errorf("%s: the grid crosses at %q, not %q", name, got, want)
		}
	}
}

func TestPlayersTextNeverReachesATerminalAsControl(t *testing.T) {
	t.Parallel()
	const smuggled = "\x1b]8;;x\x07\x1bP+q\x1b\\\x1b_G\x1b\\\x1b[8m\u202e\u009b"
	const control = `\x1b\]8|\x1bP|\x1b_|\x1b\[8m|\x{202e}|\x{9b}`
	s := rig.Serve(t, func(c *server.Config) { c.MOTD = "hello" + smuggled })
	host := rig.Open(t, s.Address, rig.Keyed("tic").Screen(), "menu --name Tic")
	host.See("hello")
	host.Type("f")
	friend := rig.Open(t, s.Address, rig.Keyed("tac"), "join --name Tac "+host.See(`join-(\w+)@`)[1])
	friend.Type("/say good" + smuggled + " luck\n")
	host.See("good luck")
	wantNoMatch(t, host.Stdout()+friend.Stdout(), control)

	for _, command := range []string{"new --name a" + smuggled, "x" + smuggled, "new --x" + smuggled, "join a" + smuggled, "classic " + smuggled} {
		stdout, stderr, status := rig.Run(t, s.Address, rig.Login{}, command, "")
		if wantNoMatch(t, stdout+stderr, control); status != 1 {
			t.Errorf("%q: status %d", command, status)
		}
	}
}

func TestLineModeErasesWithoutEscapeSequences(t *testing.T) {
	t.Parallel()
	s := rig.Serve(t)
	player := rig.Open(t, s.Address, rig.Login{}.Screen().As("plain"), "")
	player.Expect("Type your name")
	player.Type("O'Brienx\x7f\x1b[A\r")
	player.Expect("O'Brienx\x08 \x08\r\nYou are O'Brien")
	wantNoMatch(t, player.Stdout(), `\x1b`)
}
