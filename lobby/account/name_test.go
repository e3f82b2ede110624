package account

import (
	"strings"
	"testing"
	"unicode"
	"unicode/utf8"

	"github.com/charmbracelet/x/ansi"

	"tictacssh/engine"
	"tictacssh/lobby/refusal"
)

var names = map[string]string{ // "" for a refusal
	"O'Brien": "O'Brien", " Mary \t Ann\r\n": "Mary Ann", "\ufeffAnn": "Ann", "李雷": "李雷", "Иван": "Иван", "محمد": "محمد", "नमस्ते": "नमस्ते",
	"🦊 Fox": "🦊 Fox", "❤\ufe0f": "❤", "Zoe\u0308": "Zoë", "Ａｎｎ": "Ann", "一二三四五六七八九十": "一二三四五六七八九十",
	"": "", " ": "", "\u2800": "", "\u3164": "", "A\u200bnn": "", "\u202eAnn": "", "\x1b[31mAnn": "", "Ann\x00": "", "\xff": "",
	"\u0301A": "", "x" + strings.Repeat("\u0301", 9): "", "一二三四五六七八九十x": "", strings.Repeat("x", 21): "",
	"\u0410nn": "", "T\u03bfm": "", "Ann (2)": "", "COMPUTER": "", "Computer (hard)": "", "Former player": "",
	"T\u0585m": "", "\u13a2om": "", "Иванಠ": "", "さくら한": "", "C0mputer": "", "Cornputer": "", "Ann (rnedium)": "", "Ann (10)": "", "ㅋ\u3164": "",
	"ㅋㅋㅋ": "ㅋㅋㅋ", "민수ㅠㅠ": "민수ㅠㅠ", "DJさくら桜サン": "DJさくら桜サン", "约翰·史密斯": "约翰·史密斯", "A・B": "A・B", "محمـــد": "محمـــد", "Ali علي": "Ali علي",
	"Արամ": "Արամ", "Νίκος": "Νίκος", "สมชาย": "สมชาย", "தமிழ்": "தமிழ்", "שרה": "שרה", "Nguyễn": "Nguyễn", "ნინო": "ნინო", "ሰላም": "ሰላም", "Мар'яна 7": "Мар'яна 7",
	"\u0640": "", "@12": "", "192.0.2.1": "", "0.0.0.0/0": "", "SHA256:x": "",
}

func TestCleanName(t *testing.T) {
	for typed, want := range names {
		if got, err := CleanName(typed); got != want || want == "" && engine.CodeOf(err) != refusal.BadName {
			t.Errorf("CleanName(%+q) = %+q, %v; want %+q", typed, got, err, want)
		}
	}
}

var texts = map[string]string{
	" good \t game\r\n": "good game", "\x1b[2Jhi\x1b]8;;http://x\x07": "hi", "a\x1bPq\x1b\\b\x1b_x\x1b\\c": "abc", "a\u202eb\u2066\u009bc\xff": "abc",
	"one\ntwo\u2028three": "one two three", "👩\u200d💻 می\u200cخواهم": "👩\u200d💻 می\u200cخواهم", "100%s": "100%s",
	"x" + strings.Repeat("\u0301", 50): "x\u0301\u0301\u0301\u0301", "x" + strings.Repeat("\u0301\u200d", 50): "x\u0301\u200d\u0301\u200d",
}

func TestCleanText(t *testing.T) {
	for typed, want := range texts {
		if got := CleanText(typed); got != want {
			t.Errorf("CleanText(%+q) = %+q, want %+q", typed, got, want)
		}
	}
}

func unsafe(text string) bool {
	return !utf8.ValidString(text) || text != strings.TrimSpace(text) ||
		strings.ContainsFunc(text, func(r rune) bool { return unicode.In(r, unicode.Cc, unicode.Bidi_Control, unicode.Zl, unicode.Zp) })
}

func FuzzCleanName(f *testing.F) {
	for typed := range names {
		f.Add(typed)
	}
	f.Fuzz(func(t *testing.T, typed string) {
		name, err := CleanName(typed)
		if err != nil {
			return
		}
		_, twin := Distinct(name, name)
		if again, _ := CleanName(name); again != name || unsafe(name) || ansi.StringWidth(name) < 1 || ansi.StringWidth(twin) > MaxNameWidth {
			t.Fatalf("%+q became %+q, then %+q", typed, name, again)
		}
	})
}

func FuzzCleanText(f *testing.F) {
	for typed := range texts {
		f.Add(typed)
	}
	f.Fuzz(func(t *testing.T, typed string) {
		if text := CleanText(typed); unsafe(text) || CleanText(text) != text {
			t.Fatalf("%+q became %+q, then %+q", typed, text, CleanText(text))
		}
	})
}
