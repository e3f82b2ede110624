package test

import (
	"os/exec"
	"strings"
	"testing"

	"tictacssh/test/rig"
)

// consoleGames holds a whole game of each classic console: each prompt, its answer, and the end.
var consoleGames = map[string]struct {
	prompt  string
	answers []string
	end     string
}{
	"toss":   {`(name|\(1-3\)): $`, []string{"John", "David", "1 1", "1 1", "2 1", "1 2", "2 2", "1 3"}, ` X \| X \| X *\n[^$]*(John|David) wins!\n`},
	"coords": {`turn: $`, strings.Fields("0,0 0,1 0,2 3,3 1,0 1,1 1,2 2,0 2,1 2,2"), `0 X O X\n1 O X O\n2 X O X\n`},
	"fields": {`(\d|\)): $`, strings.Fields("Tic z Tac M 1 50 5 3 2 4 8"), `Tac is the winner !\n\[Z\]\[M\]\[Z\]\n\[Z\]\[M\]\[6\]\n\[7\]\[M\]\[9\]\n`},
}

func TestConsolesFromAPipe(t *testing.T) {
	t.Parallel()
	s := rig.Serve(t)
	for place, run := range map[string]func(style, input string) (stdout, stderr string, status int){
		"over SSH": func(style, input string) (string, string, int) {
			return rig.Run(t, s.Address, rig.Login{}, "classic "+style, input)
		},
		"locally": func(style, input string) (string, string, int) {
			var stdout, stderr strings.Builder
			cmd := exec.Command(binary(t), "classic", style)
			cmd.Stdin, cmd.Stdout, cmd.Stderr = strings.NewReader(input), &stdout, &stderr
			_ = cmd.Run() // the status tells
			return stdout.String(), stderr.String(), cmd.ProcessState.ExitCode()
		},
	} {
		for style, game := range consoleGames {
			stdout, stderr, status := run(style, strings.Join(game.answers, "\r\n\r\n"))
			mustPrint(t, stdout, game.end+"$")
			if status != 0 || stderr != "" {
				t.Errorf("%s %s: status %d, %q", style, place, status, stderr)
			}
			for _, given := range []int{0, len(game.answers) - 1} {
				_, stderr, status = run(style, strings.Join(game.answers[:given], "\n"))
				if status < 1 || strings.Count(stderr, "\n") != 1 || !strings.Contains(stderr, "nput ended") {
					t.Errorf("%s %s, after %d answers: status %d, %q", style, place, given, status, stderr)
				}
			}
		}
	}
}

func TestConsolesOnAPTY(t *testing.T) {
	t.Parallel()
	s := rig.Serve(t)
	for style, game := range consoleGames {
		for way, open := range map[string]func(*testing.T) *rig.Session{
			"as a command": func(t *testing.T) *rig.Session { return rig.Open(t, s.Address, rig.Login{}.Screen(), "classic "+style) },
			"from the text menu": func(t *testing.T) *rig.Session {
				session := rig.Open(t, s.Address, rig.Login{}.Screen(), "--plain --name Tic")
				session.Expect("> $")
				session.Type("classic " + style + "\r")
				return session
			},
			"from the full screen": func(t *testing.T) *rig.Session {
				session := rig.Open(t, s.Address, rig.Login{}.Screen(), "--name Tic")
				session.See("Play a friend")
				session.Type("x" + map[string]string{"coords": "j", "fields": "jj"}[style] + "\r")
				return session
			},
		} {
			t.Run(style+" "+way, func(t *testing.T) {
				session := open(t)
				for _, answer := range game.answers {
					session.Expect(game.prompt)
					session.Type("?\x7f" + answer + "\r")
					session.Expect(answer + "\r\n")
				}
				session.See(strings.ReplaceAll(game.end, `\n`, ` *\n`))
				if way == "from the text menu" {
					session.Type("quit\r")
				}
				if way == "from the full screen" {
					session.See("Press Enter for the menu")
					session.Type("\r")
					session.See("Play a friend")
					session.Type("q")
				}
				if status := session.Wait(); status != 0 {
					t.Errorf("status %d: %s", status, session.Stderr())
				}
			})
		}
	}
}
