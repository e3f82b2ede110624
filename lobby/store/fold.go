package store

import (
	"database/sql/driver"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/mtibben/confusables"
	"golang.org/x/text/unicode/norm"
	"modernc.org/sqlite"
)

var (
	// latinCapitals holds the capitals that pass for ASCII, such as Cyrillic В, whose small letter does not.
	latinCapitals = map[rune]bool{}
	foldedASCII   [utf8.RuneSelf]string
)

func init() {
	for _, letters := range unicode.CaseRanges {
		for r := rune(letters.Lo); r <= rune(letters.Hi); r++ {
			if r == unicode.ToUpper(r) && isASCII(confusables.Skeleton(string(r))) {
				latinCapitals[r] = true
			}
		}
	}
	for r := range rune(utf8.RuneSelf) {
		foldedASCII[r] = foldUnicode(string(r))
	}
	// For migrations.
	sqlite.MustRegisterDeterministicScalarFunction("fold", 1, func(_ *sqlite.FunctionContext, args []driver.Value) (driver.Value, error) {
		name, _ := args[0].(string)
		return Fold(name), nil
	})
}

// Fold gives the same form to names that differ only in case, or by the confusable characters of UTS #39.
// Since I is both a capital i and a double of l, those two letters fold alike.
//
// Players are stored under it, so a change to it or to the table of confusables needs a migration.
func Fold(name string) string {
	if !isASCII(name) {
		return foldUnicode(name)
	}
	folded := make([]byte, 0, 64)
	for _, r := range name {
		folded = append(folded, foldedASCII[r]...)
	}
	return string(folded)
}

func foldUnicode(name string) string {
	name = norm.NFKD.String(strings.ToLower(name))
	// A skeleton has letters of either case, which may have skeletons of their own.
	for range 2 {
		name = confusables.Skeleton(strings.Map(oneCase, name))
	}
	return confusables.Skeleton(strings.ToLower(name))
}

// oneCase picks the case in which a letter is compared, and drops the joiners and Arabic's stretching stroke.
func oneCase(r rune) rune {
	switch capital := unicode.ToUpper(r); {
	case r == '\u200c', r == '\u200d', r == '\u0640':
		return -1
	case latinCapitals[capital]:
		return capital
	default:
		return unicode.ToLower(capital)
	}
}

func isASCII(text string) bool {
	return !strings.ContainsFunc(text, func(r rune) bool { return r >= utf8.RuneSelf })
}
