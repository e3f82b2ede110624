package keys

import (
	"errors"
	"fmt"
	"os"
	"regexp"
	"slices"
	"strings"

	gossh "golang.org/x/crypto/ssh"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// List is a set of keys. The zero value is empty.
type List struct {
	waivesTouch map[string]bool // by fingerprint, for every listed key
}

// Has reports whether the key with this Fingerprint is listed.
func (l List) Has(fingerprint string) bool {
	_, listed := l.waivesTouch[fingerprint]
	return listed
}

// WaivesTouch reports whether the key is listed with the option NoTouchRequired.
func (l List) WaivesTouch(fingerprint string) bool { return l.waivesTouch[fingerprint] }

// Len returns the number of different keys.
func (l List) Len() int { return len(l.waivesTouch) }

// Problem is a line of a list, or the end of one, that grants nothing.
type Problem struct {
	Line  int    // counted from 1
	Cause string // never quotes the line, which may be part of a private key
}

// ReadList reads a file in the format of authorized_keys, which may also hold keys as PuTTYgen saves them.
// It fails only if the file cannot be read.
func ReadList(path string) (List, []Problem, error) {
	saved, err := os.ReadFile(path)
	if err != nil {
		return List{}, nil, fmt.Errorf("cannot read the key list: %w", err)
	}
	text, _, err := transform.String(unicode.BOMOverride(transform.Nop), string(saved))
	if err != nil {
		return List{}, nil, fmt.Errorf("cannot decode the key list %s: %w", path, err)
	}
	lines := strings.Split(text, "\n")
	for i, line := range lines {
		// Files joined with cat keep their byte order marks.
		lines[i] = strings.TrimSpace(strings.TrimPrefix(line, "\ufeff"))
	}
	list := List{waivesTouch: map[string]bool{}}
	var problems []Problem
	for i := range lines {
		convertBlock(lines[i:])
		err := list.addLine(lines[i])
		if hasAppendedKey(lines[i]) && !errors.Is(err, errCarriageReturn) {
			err = errors.New("a key follows other text on the line, and is ignored: start a new line before it")
		}
		if err != nil {
			problems = append(problems, Problem{Line: i + 1, Cause: err.Error()})
		}
	}
	return list, problems, nil
}

var errCarriageReturn = errors.New("a carriage return inside the line: end lines with LF or CRLF")

// addLine adds the key that a line grants. A comment or an empty line has none.
func (l List) addLine(line string) error {
	switch {
	case strings.Contains(line, "\x00"):
		return errors.New("UTF-16 with no byte order mark at the start of the file: save the whole file as UTF-8")
	case strings.Contains(line, "\r"):
		return errCarriageReturn
	case line == "" || line[0] == '#':
		return nil
	case strings.HasPrefix(line, "----") && strings.Contains(line, "PRIVATE KEY"), strings.HasPrefix(line, "PuTTY-User-Key-File"):
		return errors.New("a private key: list the line from its .pub file instead")
	}
	key, _, options, _, err := gossh.ParseAuthorizedKey([]byte(line))
	if err != nil { // its text may quote the line
		return errors.New("not a public key: expected a whole line from a .pub file")
	}
	if _, ok := key.(*gossh.Certificate); ok {
		return errors.New("a certificate, whose limits are not enforced: list the key itself")
	}
	if err := checkOptions(options); err != nil {
		return err
	}
	waived := slices.ContainsFunc(options, func(option string) bool { return strings.EqualFold(option, NoTouchRequired) })
	l.waivesTouch[Fingerprint(key)] = waived || l.WaivesTouch(Fingerprint(key))
	return nil
}

// keyStart matches a key's type and the start of its data, which is the type's length in base64.
var keyStart = regexp.MustCompile(`(sk-)?(ssh|ecdsa)-\S+\s+AAAA`)

// hasAppendedKey finds what >> makes of a file with no last newline: a key within the comment of
// another, or joined to the last word of a comment line. Nothing in a comment may grant access.
func hasAppendedKey(line string) bool {
	found := keyStart.FindAllStringIndex(line, 2)
	if len(found) == 1 && line[0] == '#' {
		return !strings.ContainsAny(line[found[0][0]-1:found[0][0]], "# \t")
	}
	return len(found) > 1
}
