package engine

import (
	"bufio"
	"cmp"
	"errors"
	"io"
	"regexp"
	"strings"
	"unicode"

	textunicode "golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// The limits of an SGF record. Some programs put every move in brackets of its own, so a whole game can be nested.
const (
	MaxSGFBytes = 256 << 10
	MaxSGFDepth = 400
)

var (
	errNoSGF = BadMove.Refuse("That is no SGF record, which starts with (; as in (;GM[4]SZ[15];B[hh]).")
	// In these character sets, the second byte of a letter can look like ] or \.
	doubleByte = regexp.MustCompile(`(?i)^\s*(gb|big|cp9[35]|shift|sjis)`)
)

// sgfNode is the values of a node's properties, by their names.
type sgfNode map[string][]string

// sgfScanner reads the syntax of SGF. After an error, it gives only zero bytes.
type sgfScanner struct {
	in      *bufio.Reader
	read    int
	charset string // if it is one of doubleByte
	err     error
}

func newSGFScanner(in io.Reader) *sgfScanner {
	return &sgfScanner{in: bufio.NewReader(transform.NewReader(in, textunicode.BOMOverride(transform.Nop)))}
}

func (s *sgfScanner) fail(err error) { s.err = cmp.Or(s.err, err) }

func (s *sgfScanner) next() byte {
	if s.read++; s.read > MaxSGFBytes {
		s.fail(TooLong.Refuse("An SGF record can have at most %d KB.", MaxSGFBytes>>10))
	}
	if s.err != nil {
		return 0
	}
	b, err := s.in.ReadByte()
	if errors.Is(err, io.EOF) {
		err = BadMove.Refuse("The SGF record is cut short: a bracket is not closed.")
	}
	s.fail(err)
	return b
}

// token returns the next byte that is not white space. Editors leave spaces of other kinds too, so it skips all beyond ASCII.
func (s *sgfScanner) token() byte {
	for {
		if b := s.next(); b > ' ' && b < unicode.MaxASCII || s.err != nil {
			return b
		}
	}
}

// start skips whatever comes before the first record, such as the headers of a mail, and the record's "(;".
func (s *sgfScanner) start() {
	for previous, b := byte(0), s.token(); s.err == nil && (previous != '(' || b != ';'); {
		previous, b = b, s.token()
	}
	if CodeOf(s.err) == BadMove {
		s.err = errNoSGF
	}
}

// node reads what follows a semicolon, and returns the token after it.
func (s *sgfScanner) node() (node sgfNode, after byte) {
	node = sgfNode{}
	isLetter := func(b byte) bool { return unicode.IsLetter(rune(b)) }
	for after = s.token(); isLetter(after); {
		var letters []byte
		for ; isLetter(after) || unicode.IsDigit(rune(after)); after = s.token() {
			letters = append(letters, after)
		}
		// Old versions spell names out, as in AddBlack, of which the capitals count.
		capitals := strings.Join(strings.FieldsFunc(string(letters), unicode.IsLower), "")
		name := cmp.Or(capitals, strings.ToUpper(string(letters)))
		if after != '[' {
			s.fail(BadMove.Refuse("The SGF record has %.20q with no value in brackets after it.", letters))
		}
		for ; after == '['; after = s.token() {
			value := s.value()
			if node[name] = append(node[name], value); name == "CA" && doubleByte.MatchString(value) {
				s.charset = strings.ToLower(value)
			}
		}
	}
	return node, after
}

// value reads what follows an opening square bracket.
func (s *sgfScanner) value() string {
	var value []byte
	for b := s.next(); b != ']' && s.err == nil; b = s.next() {
		if b == '\\' {
			b = s.next()
		}
		kana := strings.Contains(s.charset, "jis") && b >= 0xa1 && b <= 0xdf // which take one byte
		if value = append(value, b); s.charset != "" && b > 0x80 && !kana {
			value = append(value, s.next())
		}
	}
	return strings.TrimSpace(string(value))
}
