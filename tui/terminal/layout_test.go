package terminal

import (
	"strings"
	"testing"

	tea "charm.land/bubbletea/v2"
)

func TestKeysOfOtherLayoutsAreTheKeysInTheirPlace(t *testing.T) {
	for _, keys := range layouts {
		if len(keys) != len(qwerty) {
			t.Errorf("%q has %d keys", string(keys), len(keys))
		}
	}
	for input, want := range map[string]string{
		"йЙролдЖ?5": "qqhjkl:?5", "іїЕ": "sїt", "ηξκλΤ;": "hjkltq", "יחלך/": "hjklq", "ضاتنم": "qhjkl", "ๆะ": "qt", "ㅂㅅ": "qt",
		"５ｑＱ：？\u3000": "5qq:? ", "٥۵५๕𝟝": "55555", ";/'é世": ";/'é世", "τa;": "ta;",
	} {
		var text, keys strings.Builder
		for _, event := range feedAll(&keyboard{}, input) {
			text.WriteString(event.(tea.KeyPressMsg).Text)
			keys.WriteString(Latin(event.(tea.KeyPressMsg)).Text)
		}
		if text.String() != input || keys.String() != want {
			t.Errorf("%q gave the text %q and the keys %q, want %q", input, &text, &keys, want)
		}
	}
	expect(t, []string{describe(feedAll(&keyboard{}, "\x1bи")[0])}, "alt+b")
}
