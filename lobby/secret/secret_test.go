package secret

import "testing"

func TestRead(t *testing.T) {
	for _, typed := range []string{
		"k7m3 qxac", "K7M3–QXAC.", "“K7M3\u200bQXAC”", "Ｋ７Ｍ３ーｑｘａｃ", "ssh -p 22 join‑K7M3QXAC@host", "ssh plain-watch—K7M3QXAC＠host",
	} {
		if got := Read(typed); got != "K7M3QXAC" {
			t.Errorf("%q is read as %q", typed, got)
		}
	}
}
