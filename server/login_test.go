package server

import (
	"strings"
	"testing"

	"tictacssh/engine"
	"tictacssh/lobby"
	"tictacssh/lobby/wording"
)

func FuzzLogin(f *testing.F) {
	for _, seed := range []string{"", "root", "plain", "plainly", "Plain-Join-AB-CD", "resume-X", "join-", "join-\n", "plain-reſume-x", "plain-bob", "watch‑X"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, name string) {
		parsed, err := parseLogin(name)
		if (err != nil) != (len(name) > maxLogin) {
			t.Fatalf("%d bytes: %v", len(name), err)
		}
		if parsed.secret != "" && parsed.intent == lobby.Return || !strings.Contains(engine.Retype(name), parsed.secret) || parsed.secret != "" && parsed.nickname != "" {
			t.Fatalf("read as %+v", parsed)
		}
		// A plain- in front changes the interface and nothing else.
		if inner, err := parseLogin("plain-" + strings.TrimSpace(engine.Retype(name))); err == nil && !parsed.plain && parsed.intent != lobby.Return {
			if parsed.plain = true; inner != parsed {
				t.Fatalf("%+v, but with plain- %+v", parsed, inner)
			}
		}
	})
}

func TestSSHLines(t *testing.T) {
	lines := sshLines{host: "localhost", port: 2222, note: "note", lan: "10.0.0.2"}
	if invite := lines.Invite("CODE", false); invite != (wording.Invite{Command: "ssh -p 2222 join-CODE@localhost", Note: "note", LAN: "ssh -p 2222 join-CODE@10.0.0.2"}) {
		t.Errorf("invite: %+v", invite)
	}
	if back := lines.Resume(""); back != "ssh -p 2222 localhost" {
		t.Errorf("way back: %s", back)
	}
}
