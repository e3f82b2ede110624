package command

import (
	"strings"
	"testing"

	"tictacssh/engine"
)

func FuzzCommand(f *testing.F) {
	for _, seed := range []string{
		"", "bot hard --name Mary Ann", `room "a b" --name='x'`, "--json admin announce -- hi", "admin ban x --for 7d --reason a b",
		"ssh -p 22 join-AB@h", "—name", "--name", "--game classic", "--", "-", "new --line=", "new --İ=x", "\xff --\xff", "help me",
		"ｎｅｗ\u3000–game＝“gomoku”", "ssh plain‑watch‑AB@h", "name «\u00a0»",
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, line string) {
		parsed, err := Parse(line)
		if err != nil {
			if engine.CodeOf(err) == "" || len(err.Error()) > 500 || strings.ContainsAny(err.Error(), "\r\n\x1b") {
				t.Fatalf("not a refusal of one line: %q", err)
			}
			return
		}
		if parsed.Command.run == nil {
			t.Fatal("neither a command nor a refusal")
		}
		if strings.HasPrefix(line, "admin ") && !strings.Contains(strings.ToLower(engine.Retype(line)), "-h") && parsed.Command.scope != Admin {
			t.Fatalf("%s is not guarded", parsed.Command.Name)
		}
	})
}

func TestEveryCommandIsRecognisedAndDescribed(t *testing.T) {
	for _, c := range All(Outside) {
		if !IsCommand(c.Name+" a b") || c.run != nil && c.Help == "" {
			t.Errorf("%s: %+v", c.Name, c)
		}
	}
	for _, name := range []string{"Link", "New Kid", "newton"} {
		if IsCommand(name) {
			t.Errorf("%q is taken for a command", name)
		}
	}
}
