package lobby

import (
	"context"
	"crypto/rand"
	"crypto/sha256"
	"encoding/hex"
	"math/big"
	"strings"
	"time"
	"unicode"
)

// alphabet leaves out every pair that looks alike: 0 O, 1 I L, 2 Z, 5 S, 8 B, U V.
const alphabet = "ACDEFGHJKMNPQRTWXY34679"

// The lengths of secrets. A character carries 4.52 bits.
const (
	codeLength  = 8  // 36 bits
	idLength    = 15 // 67 bits
	tokenLength = 18 // 81 bits
	linkLength  = 12 // 54 bits
)

func random(below int) int {
	n, _ := rand.Int(rand.Reader, big.NewInt(int64(below))) // the system's source never fails
	return int(n.Int64())
}

func newSecret(length int) string {
	secret := make([]byte, length)
	for i := range secret {
		secret[i] = alphabet[random(len(alphabet))]
	}
	return string(secret)
}

// readSecret reads a code, id or token in any case, with stray spaces or punctuation, or within a whole invite.
func readSecret(typed string) string {
	typed = strings.ToUpper(typed)
	if _, invited, found := strings.Cut(typed, "JOIN-"); found {
		typed, _, _ = strings.Cut(invited, "@")
	}
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return r
		}
		return -1
	}, typed)
}

// hashToken is what the store holds of a resume token, so that a backup opens no seat.
func hashToken(token string) string {
	sum := sha256.Sum256([]byte(token))
	return hex.EncodeToString(sum[:16])
}

// beforeGuess makes an address that has missed too often wait. The wait comes before the look-up,
// or a guesser would read the delay as a miss and hang up; and it is short, so its neighbours still get in.
func (v *Visitor) beforeGuess(ctx context.Context) error {
	if !v.lobby.limits.misses.Spent(v.caller.Address) {
		return nil
	}
	select {
	case <-ctx.Done():
		return context.Cause(ctx)
	case <-time.After(guessDelay):
		return nil
	}
}

// missed counts a wrong guess and words its refusal.
func (v *Visitor) missed(format string, args ...any) error {
	v.lobby.limits.misses.Allow(v.caller.Address)
	return UnknownCode.Refuse(format, args...)
}
