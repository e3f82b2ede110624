package terminal

import (
	"slices"
	"unicode"
	"unicode/utf8"

	tea "charm.land/bubbletea/v2"
	"golang.org/x/text/width"
)

// layouts give what each keyboard layout types with the keys of qwerty. A space is a key that types no one letter.
var (
	qwerty  = []rune("qwertyuiopasdfghjkl:zxcvbnm")
	layouts = [][]rune{
		[]rune("йцукенгшщзфывапролджячсмить"), // Russian
		[]rune("йцукенгшўзфівапролджячсмить"), // the two letters of Ukrainian and Belarusian
		[]rune(";ςερτυθιοπασδφγηξκλ ζχψωβνμ"), // Greek
		[]rune("/'קראטוןםפשדגכעיחלך זסבהנמצ"), // Hebrew
		[]rune("ضصثقفغعهخحشسيبلاتنم ئءؤر ىة"), // Arabic
		[]rune("ๆไำพะัีรนยฟหกดเ้่าสซผปแอิืท"), // Thai
		[]rune("ㅂㅈㄷㄱㅅㅛㅕㅑㅐㅔㅁㄴㅇㄹㅎㅗㅓㅏㅣ ㅋㅌㅊㅍㅠㅜㅡ"), // Korean
	}
)

// layout is the row of layouts that the last letter came from, if any.
type layout []rune

// base gives the ASCII key that a typed character stands for, or 0 if it stands for no other.
// Punctuation is ASCII already, so it counts only after a letter of its layout.
func (l *layout) base(r rune) rune {
	switch r = unicode.ToLower(r); {
	case 'a' <= r && r <= 'z':
		*l = nil
		return 0
	case r <= ' ':
		return 0
	case r < utf8.RuneSelf:
	case unicode.IsDigit(r):
		return '0' + digitValue(r)
	case width.LookupRune(r).Kind() == width.EastAsianFullwidth:
		return width.LookupRune(r).Narrow()
	default:
		if i := slices.IndexFunc(layouts, func(keys []rune) bool { return slices.Contains(keys, r) }); i >= 0 {
			*l = layouts[i]
		}
	}
	if i := slices.Index(*l, r); i >= 0 {
		return qwerty[i]
	}
	return 0
}

// digitValue relies on Unicode keeping every script's digits in order from 0 to 9.
func digitValue(digit rune) rune {
	first := digit
	for unicode.IsDigit(first - 1) {
		first--
	}
	return (digit - first) % 10
}

// Latin gives the key that is in the pressed one's place on a US keyboard: q for й, 5 for ５.
// Match bindings on it, and give text fields the key as it came.
func Latin(key tea.KeyPressMsg) tea.KeyPressMsg {
	if key.BaseCode != 0 && key.Text != "" {
		key.Code, key.Text = key.BaseCode, string(key.BaseCode)
	}
	return key
}
