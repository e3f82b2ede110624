package store

import (
	"strings"
	"testing"
	"unicode"

	"github.com/mtibben/confusables"
	"golang.org/x/text/unicode/norm"
)

func TestFold(t *testing.T) {
	seen := map[string]string{}
	for _, alike := range [][]string{
		{"Bill", "BILL", "BiII", "Bi11", "Bi||"}, {"Oliver", "0liver"}, {"Tom", "T\u0585m", "Torn", "ТОМ", "том", "ᎢOᎷ"}, {"Tim"}, {"Ton"},
		{"O'Brien", "o’brien"}, {"Zoë", "ZOE\u0308"}, {"Zoe"}, {"Νίκος", "ΝΊΚΟΣ"}, {"İpek", "ipek"}, {"Иван", "ИВАН"}, {"Инна"},
		{"محمد", "محمـــد"}, {"می\u200cرود", "میرود"}, {"カ", "力"}, {"ㅋㅋ"}, {"ㅎㅎ"}, {"Ann2"}, {"Ann3"}, {"Han"}, {"Nan"},
	} {
		folded := Fold(alike[0])
		equal(t, "an earlier name like "+alike[0], seen[folded], "")
		seen[folded] = alike[0]
		for _, name := range alike {
			equal(t, name, Fold(name), folded)
		}
	}
}

func TestEveryLetterFoldsLikeItsOtherCaseAndItsLatinDouble(t *testing.T) {
	latin := func(r rune) string {
		if skeleton := confusables.Skeleton(string(r)); isASCII(skeleton) {
			return Fold(skeleton)
		}
		return ""
	}
	for r := range rune(0x20000) {
		letter, capital := string(r), unicode.ToUpper(r)
		if !unicode.IsLetter(r) || !norm.NFKC.IsNormalString(letter) {
			continue
		}
		if Fold(letter) != Fold(strings.ToUpper(letter)) {
			t.Errorf("%c and its capital fold apart", r)
		}
		// Greek ν passes for v and its capital for N. Such a letter can follow only one of them.
		if double := latin(r); double != "" && Fold(letter) != double && Fold(letter) != latin(capital) {
			t.Errorf("%c (%[1]U) folds to %q, not %q", r, Fold(letter), double)
		}
	}
}

func BenchmarkFold(b *testing.B) {
	for _, name := range []string{"NimbleOtter123", "Александра"} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				Fold(name)
			}
		})
	}
}
