package keys

import (
	"encoding/base64"
	"strings"

	gossh "golang.org/x/crypto/ssh"
)

// The markers around a public key in the format of RFC 4716, which PuTTYgen saves.
const beginMarker, endMarker = "---- BEGIN SSH2 PUBLIC KEY ----", "---- END SSH2 PUBLIC KEY ----"

// convertBlock rewrites a key of RFC 4716 at the start of lines as one line of authorized_keys. It
// blanks the rest of the block, so that lines keep their numbers. Anything else is left as it is.
func convertBlock(lines []string) {
	if lines[0] != beginMarker {
		return
	}
	var body strings.Builder
	for i := 1; i < len(lines) && lines[i] != beginMarker; i++ {
		if rest, ended := strings.CutPrefix(lines[i], endMarker); ended {
			blob, badBase64 := base64.StdEncoding.DecodeString(body.String())
			if key, err := gossh.ParsePublicKey(blob); err == nil && badBase64 == nil {
				clear(lines[:i])
				lines[0], lines[i] = strings.TrimSpace(string(gossh.MarshalAuthorizedKey(key))), strings.TrimSpace(rest)
			}
			return
		}
		// A header has a colon, and goes on in the next line after a backslash.
		if body.Len() > 0 || !strings.Contains(lines[i], ":") && !strings.HasSuffix(lines[i-1], `\`) {
			body.WriteString(lines[i])
		}
	}
}
