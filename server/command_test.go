package server

import (
	"strings"
	"sync"
	"testing"

	"tictacssh/engine"
	"tictacssh/lobby"
)

func FuzzCommand(f *testing.F) {
	for _, seed := range []string{
		"", "bot hard --name Mary Ann", `room "a b" --name='x'`, "--json admin announce -- hi", "admin ban x --for 7d --reason a b",
		"ssh -p 22 join-AB@h", "—name", "--name", "--game classic", "--", "-", "new --line=", "new --İ=x", "\xff --\xff", "help me",
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, line string) {
		parsed, err := parseCommand(line)
		if err != nil {
			if engine.CodeOf(err) == "" || len(err.Error()) > 500 || strings.ContainsAny(err.Error(), "\r\n\x1b") {
				t.Fatalf("not a refusal of one line: %q", err)
			}
			return
		}
		if parsed.runner == nil {
			t.Fatal("neither a command nor a refusal")
		}
		for _, name := range subcommands(outline().Children[len(outline().Children)-1]) {
			if _, guarded := parsed.runner.(asAdmin); !guarded && strings.HasPrefix(line, "admin "+name+" ") && !strings.Contains(line, "-h") {
				t.Fatalf("%T is not guarded", parsed.runner)
			}
		}
	})
}

// Sessions share the grammar's outline, so this is a test for the race detector too.
func TestSessionsCanMakeMistakesAtOnce(t *testing.T) {
	var sessions sync.WaitGroup
	for range 4 {
		sessions.Go(func() {
			for _, line := range []string{"--json jion", "new -gmae", "rooms --clock 1", "admin", "join", "new --line x"} {
				if _, err := parseCommand(line); engine.CodeOf(err) == "" {
					t.Errorf("%q: %v", line, err)
				}
			}
		})
	}
	sessions.Wait()
}

func FuzzLogin(f *testing.F) {
	for _, seed := range []string{"", "root", "plain", "plainly", "Plain-Join-AB-CD", "resume-X", "join-", "join-\n", "plain-reſume-x"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, name string) {
		parsed, err := parseLogin(name)
		if (err != nil) != (len(name) > maxLogin) {
			t.Fatalf("%d bytes: %v", len(name), err)
		}
		if parsed.token != "" && parsed.request.Way != lobby.Resume || !strings.Contains(name, parsed.token+parsed.request.Target) {
			t.Fatalf("read as %+v", parsed)
		}
		// A plain- in front changes the interface and nothing else.
		if inner, err := parseLogin("plain-" + strings.TrimSpace(name)); err == nil && !parsed.plain && parsed != (login{}) {
			if parsed.plain = true; inner != parsed {
				t.Fatalf("%+v, but with plain- %+v", parsed, inner)
			}
		}
	})
}
