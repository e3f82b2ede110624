package test

import (
	"regexp"
	"strings"
	"testing"
	"time"

	"tictacssh/server"
	"tictacssh/test/rig"
)

var lineSecrets = regexp.MustCompile(`\b[A-Z0-9]{8,}\b|-p \d+`)

// spokenBy runs a command in line mode, and hides what differs from run to run.
func spokenBy(t *testing.T, address string, login rig.Login, command, input string) string {
	t.Helper()
	output := printedBy(t, address, login, command, input)
	if strings.Contains(output, "\x1b") {
		t.Fatalf("%q sent an escape: %q", command, output)
	}
	return lineSecrets.ReplaceAllString(output, "…")
}

func TestLineModeTranscript(t *testing.T) {
	t.Parallel()
	got := spokenBy(t, rig.Serve(t).Address, rig.Keyed("tic"), "local --first me --name Tic --mark t", "b2\nb2\n/cells\nresign\n1\n/resign\n")
	want := `This is line mode. For the full screen, run ssh with -t.
Room …. Classic. Tic is T. Friend is O.
To move, type a cell such as b2, or a row and a column such as 2 3, or a field from 1 to 9. /cells says the board in words, and /help lists the commands.
Tic starts, as T.
  a b c
1 . . .
2 . . .
3 . . .
Your turn, Tic, as T.
Tic plays b2.
  a b c
1 . . .
2 . T .
3 . . .
Your turn, Friend, as O.
b2 is already taken.
Your turn, Friend, as O.
T has b2.
O has nothing.
Open: a1, b1, c1, a2, c2, a3, b3, c3.
Commands start with a slash: /resign
Your turn, Friend, as O.
Friend plays a1.
  a b c
1 O . .
2 . T .
3 . . .
Your turn, Tic, as T.
Friend wins by resignation.
Score: Tic 0, Friend 1, drawn 0. Game id ….
Type /rematch, /review, /menu or /quit.
`
	if got != want {
		t.Errorf("got:\n%s\nwant:\n%s", got, want)
	}
}

func TestLineModeReadsDirtyInputAsClean(t *testing.T) {
	t.Parallel()
	s := rig.Serve(t)
	const command, clean = "local --first me --name Tic --plain", "a1\na2\nb1\nb2\nc1\n/board\n"
	want := spokenBy(t, s.Address, rig.Keyed("tic"), command, clean)
	mustPrint(t, want, "Tic wins", "Tic wins")
	for name, dirty := range map[string]string{
		"case and spaces":  "  A1\na 2 \n\tB1\nb2\u00a0\nC 1\n /BOARD \n",
		"CRLF and a BOM":   "\ufeff" + strings.ReplaceAll(clean, "\n", "\r\n"),
		"CR":               strings.ReplaceAll(clean, "\n", "\r"),
		"empty lines":      "\n \n" + strings.ReplaceAll(clean, "\n", "\n\r\n"),
		"no last newline":  strings.TrimSpace(clean),
		"rows and columns": "1 1\n2,1\n(1, 2)\n[2;2]\n１ ３\n/board\n",
		"fields":           "1\n4\n2\n5\n3\n/board\n",
	} {
		if got := spokenBy(t, s.Address, rig.Keyed("tic"), command, dirty); got != want {
			t.Errorf("%s: got\n%s\nwant\n%s", name, got, want)
		}
	}
}

func TestLineModeSendsNoEscape(t *testing.T) {
	t.Parallel()
	s := rig.Serve(t)
	const nasty = "x\x1b[2J\x1b]0;t\x07\x1b\u009b1m\x1bPq\x1b\\"
	input := strings.ReplaceAll("$\nTic\n$\njoin $\nbot --game $\nbot --$\nnew --mark $\nreplay $\nresume $\nclassic $\nset $ $\n"+
		"help\nwhoami\nlocal\n$\n/$\n/say $\n/help\n/rules\n/invite\n/menu\nclassic coords\n$\n", "$", nasty) + "0 0\n0 1\n0 2\n1 0\n1 1\n1 2\n2 0\n2 1\n2 2\n"
	for _, login := range []rig.Login{{}, rig.Login{}.Screen().As("plain")} {
		output := spokenBy(t, s.Address, login, "", input)
		mustPrint(t, output, "Menu", "says: x", "2 X O X")
		if control := regexp.MustCompile(`[^\PC\r\n\x08]`).FindString(output); control != "" {
			t.Errorf("%q got through", control)
		}
	}
}

func TestLineModeIsChosenBy(t *testing.T) {
	t.Parallel()
	s := rig.Serve(t)
	printedBy(t, s.Address, rig.Keyed("reader"), "name Reader", "")
	printedBy(t, s.Address, rig.Keyed("reader"), "set plain on", "")
	invite := func() string { return contest(t, s.Address, "Ann", onJSON, "new").roomCode() }
	for name, test := range map[string]struct {
		login         rig.Login
		command, want string
		hint          bool
	}{
		"no PTY":               {rig.Login{}, "", "Menu", true},
		"no PTY, for a join":   {rig.Login{}, "join " + invite(), "coin toss", true},
		"the option":           {rig.Login{}.Screen(), "--plain", "Menu", false},
		"the option, no PTY":   {rig.Login{}, "menu --plain", "Menu", false},
		"a plain login":        {rig.Login{}.Screen().As("plain"), "", "Menu", false},
		"a plain invite":       {rig.Login{}.Screen().As("plain-join-" + invite()), "", `plain-resume-[\s\S]*coin toss`, false},
		"a dumb terminal":      {rig.Login{Term: "dumb"}, "", "Menu", false},
		"a remembered setting": {rig.Keyed("reader").Screen(), "", "Menu", false},
	} {
		output := spokenBy(t, s.Address, test.login, test.command, "\r/quit\r")
		mustPrint(t, output, test.want)
		if hints := strings.Count(output, "with -t"); (hints == 1) != test.hint {
			t.Errorf("%s: %d hints about -t in\n%s", name, hints, output)
		}
	}
}

func TestLineModeEditsOnAPTY(t *testing.T) {
	t.Parallel()
	ann, bob, _ := duel(t, rig.Serve(t).Address, [2]medium{onTypedLines, onLines}, "")
	ann.Type("c9界\x7f\x7f\x08\x1b[Ab")
	ann.See(`(?m)^> b *$`)
	bob.says("hello")
	ann.See(`> b *\nBob says: hello *\n> b`)
	ann.Type("2\r")
	bob.Expect("Ann plays b2")
	ann.Type("\x03")
	bob.Expect("Ann is away")
	if status := ann.Wait(); status != 0 {
		t.Errorf("Ctrl+C ended with %d", status)
	}
}

func TestLineModeRefusesALongLineBeforeItEnds(t *testing.T) {
	t.Parallel()
	s := rig.Serve(t)
	for _, m := range []medium{onLines, onTypedLines} {
		ann := contest(t, s.Address, "Ann", m, "local --first me")
		ann.Type(strings.Repeat(" ", 4094) + "b2\r")
		ann.Expect("Ann plays b2")
		ann.Type(strings.Repeat(" ", 100_000))
		ann.Expect("longer than 4096 bytes")
		ann.Type("a1\rc3\r")
		if move := ann.Expect(`plays (\w+)`)[1]; move != "c3" {
			t.Errorf("the end of the long line was played as %s", move)
		}
	}
}

func TestLineModeHoldsMoves(t *testing.T) {
	t.Parallel()
	s := rig.Serve(t)
	media := [2]medium{onLines, onLines}
	t.Run("two pipes play a whole game", func(t *testing.T) {
		ann := contest(t, s.Address, "Ann", onLines, "room pipes --first me")
		ann.Type("1\n2\n3\n")
		_ = ann.Stdin.Close()
		ann.Expect("c1 is held")
		mustPrint(t, printedBy(t, s.Address, rig.Keyed("Bob"), "room pipes --name Bob", "4\n5\n"), "Bob plays b2", "Ann wins")
		ann.Expect("Ann wins")
		if status := ann.Wait(); status != 0 {
			t.Errorf("status %d", status)
		}
	})
	t.Run("the computer answers the last one", func(t *testing.T) {
		output := printedBy(t, s.Address, rig.Login{}, "bot easy --first me --game gomoku --name Tic", "h8\na1\n")
		mustPrint(t, output, "Tic plays h8", `\) plays`, "Tic plays a1", `\) plays`, "Your turn", "resume-")
	})
	t.Run("commands pass, and an ending clears them", func(t *testing.T) {
		ann, bob, _ := duel(t, s.Address, media, "")
		alternate(ann, bob, "1 4")
		bob.Type("5\n/say quick\n")
		_ = bob.Stdin.Close()
		ann.Expect("Bob says: quick")
		ann.does("resign")
		bob.Wait()
		bob.Expect(`b2 is held[\s\S]*Bob wins[\s\S]*held moves are cleared`)
	})
	t.Run("a takeback clears them", func(t *testing.T) {
		ann, bob, _ := duel(t, s.Address, media, "")
		alternate(ann, bob, "1")
		ann.Type("2\n/undo\n")
		bob.Expect("Type /undo")
		bob.does("undo")
		ann.Expect("held moves are cleared")
		ann.moves("9")
		if move := bob.Expect(`Ann plays (\w+)`)[1]; move != "c3" {
			t.Errorf("%s was played", move)
		}
	})
}

func TestLineModeAsksANewcomersName(t *testing.T) {
	t.Parallel()
	s := rig.Serve(t)
	const madeUp = `You are [A-Z][a-z]+[A-Z][a-z]+\d+\.`
	for user, test := range map[string]struct {
		command, input string
		want           []string
	}{
		"named":   {"local", "Mary Ann\r\nb2\n", []string{`You are Mary Ann\.`, "plays b2"}},
		"enter":   {"local", "\n\nb2\n", []string{madeUp, "plays b2"}},
		"again":   {"local", "Server\nO'Brien\nb2\n", []string{"Choose another", "Type your name", `You are O'Brien\.`, "plays b2"}},
		"move":    {"local", "\ufeffb2\na1\n", []string{madeUp, "plays b2", "plays a1"}},
		"far":     {"join " + contest(t, s.Address, "Ann", onJSON, "new --game gomoku --first them").roomCode(), "h8\n", []string{madeUp, "plays h8"}},
		"mistake": {"local", "4 4\nb2\n", []string{madeUp, "not on the board", "plays b2"}},
		"command": {"local", "/rules\n", []string{madeUp, "Take turns"}},
		"silent":  {"new", "", []string{madeUp, "join-"}},
	} {
		login := rig.Keyed(user).As(user)
		mustPrint(t, printedBy(t, s.Address, login, test.command, test.input), test.want...)
		if again := printedBy(t, s.Address, login, "menu", ""); strings.Contains(again, "Type your name") {
			t.Errorf("%s was asked again", user)
		}
	}
}

func TestLineModeMenu(t *testing.T) {
	t.Parallel()
	output := spokenBy(t, rig.Serve(t).Address, rig.Keyed("tic"), "menu --game vanish --first me",
		"Tic\n0\nbto\n 4. \nb2\n/menu\nresume\n/menu\n3\n/menu\n1\n/cancel\n5\n6\n7\n8\nBOT easy --game misere\n/menu\nforget\nbot\n")
	mustPrint(t, output, `1\. Play a friend`, "numbers run from 1 to 9", `(?i)did you mean.*bot`, "Vanish. Tic is X", "Tic plays b2",
		"Go on: Vanish.*resume.*\nType a number", "The last move was b2, by Tic", "Looking for an opponent. Vanish, 1\\+2", "is open. Vanish", "withdrawn",
		"No public game", "No rated game", "not finished a game", "Commands:", `Misere.*Computer \(easy\)`, `Tic is erased[^\n]*\n$`)
}

func TestLineModeRemindsAReturningPlayerOfAnOffer(t *testing.T) {
	t.Parallel()
	s := rig.Serve(t)
	ann, bob, _ := duel(t, s.Address, [2]medium{onLines, onLines}, "--clock 90+0")
	alternate(ann, bob, "5 1")
	bob.Type("/quit\n")
	ann.Expect(`Bob is away.*\nIf Bob is not back in .*, you may /claim`)
	ann.does("draw")
	ann.Expect("offers a draw")
	mustPrint(t, printedBy(t, s.Address, rig.Keyed("Bob"), "", "/draw\n"), "Time left: Ann .*, Bob 90 minutes", "Type /draw", "Draw by agreement")
}

func TestSlowReaderMissesNoMoveOrIsTold(t *testing.T) {
	t.Parallel()
	for name, test := range map[string]struct {
		visits  int
		dropped bool
	}{"catches up": {2, false}, "too far behind": {12, true}} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			s := rig.Serve(t, patientWithStalls)
			player := contest(t, s.Address, "Ann", onJSON, "local --size 19x19 --line 5")
			code := player.roomCode()
			player.Drop()
			reader, cable := rig.OpenOnCable(t, s.Address, rig.Login{}, "watch "+code+" --plain --name Slow")
			reader.Expect("Waiting for")
			cable.Sleep()
			const movesPerVisit = 200 // within the burst of lines that a session may send at once
			for range test.visits {
				printedBy(t, s.Address, rig.Keyed("Ann"), "resume "+code, strings.Repeat("a1\n/undo\n", movesPerVisit))
			}
			printedBy(t, s.Address, rig.Keyed("Ann"), "resume "+code, "/resign\n")
			cable.Wake()
			if test.dropped {
				if status := reader.Wait(); status == 0 || !strings.Contains(reader.Stderr(), "too far behind") {
					t.Errorf("status %d: %q", status, reader.Stderr())
				}
				return
			}
			reader.Expect("Aborted")
			if seen := strings.Count(reader.Stdout(), "plays a1"); seen != test.visits*movesPerVisit {
				t.Errorf("saw %d moves", seen)
			}
		})
	}
}

func patientWithStalls(c *server.Config) {
	c.Timeouts.Stall, c.Timeouts.Keepalive = time.Hour, time.Hour
}

func TestAPipedMenuCommandIsNoName(t *testing.T) {
	t.Parallel()
	mustPrint(t, printedBy(t, rig.Serve(t).Address, rig.Keyed("new"), "", "bot easy --first me\nb2\n"), `Computer \(easy\) plays`)
}

func TestEveryCommandIsKnownAtTheWelcomeAndTakesTheMenusOptions(t *testing.T) {
	t.Parallel()
	s := rig.Serve(t)
	mustPrint(t, printedBy(t, s.Address, rig.Keyed("new"), "", "set plain on\n"), `You are [A-Z]\w+\d+\.`, "plain is now on")
	mustPrint(t, printedBy(t, s.Address, rig.Keyed("new"), "whoami --json", ""), `"plain":true`)
	mustPrint(t, printedBy(t, s.Address, rig.Keyed("new"), "menu --game ultimate", "new\n"), `is open\. Ultimate`)
}
