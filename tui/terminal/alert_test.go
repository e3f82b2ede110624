package terminal

import "testing"

func TestOnlyTerminalsKnownForItGetANotification(t *testing.T) {
	for term, want := range map[string]string{
		"xterm-256color": "\a", "linux": "\a", "screen.foot": "\a", "": "\a",
		"xterm-kitty":   "\a\x1b]99;o=unfocused;tictacssh: Hi\x1b\\",
		"xterm-ghostty": "\a\x1b]777;notify;tictacssh;Hi\x1b\\",
	} {
		if got := Alert(term, "Hi"); got != want {
			t.Errorf("%s gets %q", term, got)
		}
	}
}
