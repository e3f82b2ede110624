// Package secret makes and reads the codes, ids and tokens that people type and that nobody can guess.
package secret

import (
	"crypto/rand"
	"math/big"
	"regexp"
	"strings"

	"golang.org/x/text/width"
)

// alphabet leaves out every pair that looks alike: 0 O, 1 I L, 2 Z, 5 S, 8 B, U V.
const alphabet = "ACDEFGHJKMNPQRTWXY34679"

// Length is a secret's number of characters, each of which carries 4.52 bits.
type Length int

// The lengths.
const (
	RoomCode Length = 8  // 36 bits
	LinkCode Length = 12 // 54 bits
	GameID   Length = 15 // 67 bits
	Token    Length = 18 // 81 bits
)

// New returns a fresh secret.
func New(length Length) string {
	secret := make([]byte, length)
	for i := range secret {
		n, _ := rand.Int(rand.Reader, big.NewInt(int64(len(alphabet)))) // the system's source never fails
		secret[i] = alphabet[n.Int64()]
	}
	return string(secret)
}

// A Japanese keyboard's hyphen key types ー, which Unicode counts as a letter.
var (
	invite    = regexp.MustCompile(`\b(?:JOIN|WATCH)[\p{Pd}−ー]([^@]*)`)
	separator = regexp.MustCompile(`[^\pL\p{Nd}]|ー`)
)

// Read takes a secret in any case or width, with stray spaces or punctuation, or within a whole invite.
func Read(typed string) string {
	typed = strings.ToUpper(width.Fold.String(typed))
	if invited := invite.FindStringSubmatch(typed); invited != nil {
		typed = invited[1]
	}
	return separator.ReplaceAllString(typed, "")
}
