package engine

import (
	"strings"
	"unicode"

	"golang.org/x/text/width"
)

// The quotation marks that keyboards make of " and of '.
const (
	DoubleQuotes = `"“”„«»＂`
	SingleQuotes = `'‘’‚＇`
)

// Retype undoes what chat programs, phones and East Asian keyboards do to ASCII: it gives back plain dashes, spaces,
// quotes, letters and digits, and drops invisible marks. It is for moves, commands and codes, never for names or chat.
func Retype(text string) string {
	if !strings.ContainsFunc(text, func(r rune) bool { return r > unicode.MaxASCII }) {
		return text
	}
	return strings.Map(func(r rune) rune {
		switch {
		case unicode.Is(unicode.Pd, r), r == '−', r == 'ー': // a Japanese keyboard's hyphen key types the last
			return '-'
		case unicode.Is(unicode.Zs, r):
			return ' '
		case unicode.Is(unicode.Cf, r):
			return -1
		case strings.ContainsRune(DoubleQuotes, r):
			return '"'
		case strings.ContainsRune(SingleQuotes, r):
			return '\''
		case r == '。':
			return '.'
		case r == '、':
			return ','
		}
		return r
	}, width.Fold.String(text))
}
