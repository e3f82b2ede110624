package keys

import (
	"errors"
	"fmt"
	"os"
	"strings"

	gossh "golang.org/x/crypto/ssh"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// List is a set of keys. The zero value is empty.
type List struct{ fingerprints map[string]bool }

// Has reports whether the key with this Fingerprint is listed.
func (l List) Has(fingerprint string) bool { return l.fingerprints[fingerprint] }

// Len returns the number of different keys.
func (l List) Len() int { return len(l.fingerprints) }

// Problem is a line of a list that grants nothing.
type Problem struct {
	Line  int    // counted from 1
	Cause string // never quotes the line, which may be part of a private key
}

// ReadList reads a file in the format of authorized_keys. It fails only if the file cannot be read.
func ReadList(path string) (List, []Problem, error) {
	saved, err := os.ReadFile(path)
	if err != nil {
		return List{}, nil, fmt.Errorf("cannot read the key list: %w", err)
	}
	text, _, err := transform.String(unicode.BOMOverride(transform.Nop), string(saved))
	if err != nil {
		return List{}, nil, fmt.Errorf("cannot decode the key list %s: %w", path, err)
	}
	list := List{fingerprints: map[string]bool{}}
	var problems []Problem
	for i, line := range strings.Split(text, "\n") {
		// Files joined with cat keep their byte order marks.
		line = strings.TrimSpace(strings.TrimPrefix(line, "\ufeff"))
		if key, err := parseLine(line); err != nil {
			problems = append(problems, Problem{Line: i + 1, Cause: err.Error()})
		} else if key != nil {
			list.fingerprints[Fingerprint(key)] = true
		}
	}
	return list, problems, nil
}

// parseLine returns the key that a line grants, and nil for a comment or an empty line.
func parseLine(line string) (gossh.PublicKey, error) {
	switch {
	case strings.Contains(line, "\r"):
		return nil, errors.New("a carriage return inside the line: end lines with LF or CRLF")
	case line == "" || line[0] == '#':
		return nil, nil
	case strings.HasPrefix(line, "-----") && strings.Contains(line, "PRIVATE KEY"):
		return nil, errors.New("a private key: list the line from its .pub file instead")
	}
	key, _, options, _, err := gossh.ParseAuthorizedKey([]byte(line))
	if err != nil { // its text may quote the line
		return nil, errors.New("not a public key: expected a whole line from a .pub file")
	}
	if _, ok := key.(*gossh.Certificate); ok {
		return nil, errors.New("a certificate, whose limits are not enforced: list the key itself")
	}
	return key, checkOptions(options)
}
