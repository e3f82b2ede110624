package keys

import (
	"errors"
	"io/fs"
	"path/filepath"
	"strings"
	"testing"

	gossh "golang.org/x/crypto/ssh"
	"golang.org/x/text/encoding/unicode"
)

func line(key gossh.PublicKey) string {
	return strings.TrimSpace(string(gossh.MarshalAuthorizedKey(key)))
}

func listed(seed byte) string { return line(publicKey(seed)) }

// block writes a key's line as RFC 4716 does, with no last newline.
func block(line string) string {
	blob := strings.Fields(line)[1]
	return strings.Join([]string{beginMarker, `Comment: "a long \`, `one"`, "x-other: y", blob[:64], blob[64:], endMarker}, "\r\n")
}

func TestDamagedBlockGrantsNothingAndLinesKeepTheirNumbers(t *testing.T) {
	list, problems := read(t, block(listed(1))+"\n"+strings.Replace(block(listed(2)), "AAAA", "", 1))
	if list.Len() != 1 || len(problems) != 7 || problems[0].Line != 8 {
		t.Errorf("%d keys, problems %v", list.Len(), problems)
	}
}

func read(t *testing.T, content string) (List, []Problem) {
	t.Helper()
	list, problems, err := ReadList(save(t, content))
	if err != nil {
		t.Fatal(err)
	}
	return list, problems
}

func TestListsAsSaved(t *testing.T) {
	a, b := listed(1), listed(2)
	utf16 := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder()
	for name, content := range map[string]string{
		"clean":               a + "\n" + b + "\n",
		"no last newline":     a + "\n" + b,
		"CRLF":                a + "\r\n\r\n" + b + "\r\n",
		"BOM":                 "\ufeff" + a + "\n" + b,
		"joined with BOMs":    "\ufeff# one\n" + a + "\n\ufeff" + b,
		"UTF-16":              must(utf16.String(a + "\r\n" + b + "\r\n")),
		"UTF-16, big-endian":  must(unicode.UTF16(unicode.BigEndian, unicode.UseBOM).NewEncoder().String(a + "\n" + b)),
		"PuTTYgen":            block(a) + "\r\n" + b,
		"PuTTYgen, joined":    block(a) + block(b),
		"PuTTYgen in UTF-16":  must(utf16.String(b + "\r\n" + block(a))),
		"keys commented out":  a + "\n#" + listed(3) + "\n# old: " + listed(4) + "\n" + b,
		"comments and gaps":   "# admins\n\n \t\n  " + a + " me@laptop from=home\n  # " + listed(3) + "\n" + b + "\t\n",
		"Latin-1 comment":     a + " Ren\xe9\n" + b,
		"long comment":        a + " " + strings.Repeat("x", 100_000) + "\n" + b,
		"tabs":                strings.ReplaceAll(a, " ", "\t") + "\n" + b,
		"twice":               a + "\n" + b + "\n" + a,
		"harmless options":    "no-port-forwarding,no-X11-forwarding,No-Agent-Forwarding,no-user-rc " + a + "\n" + b,
		"quoted values":       `permitopen="a b,from=c:80",permitlisten="80" ` + a + "\n" + b,
		"terminal given back": "restrict,pty " + a + "\n" + b,
	} {
		list, problems := read(t, content)
		if len(problems) != 0 || list.Len() != 2 || !list.Has(Fingerprint(publicKey(1))) || !list.Has(Fingerprint(publicKey(2))) {
			t.Errorf("%s: %d keys, problems %v", name, list.Len(), problems)
		}
	}
}

func TestBadLineGrantsNothing(t *testing.T) {
	key := listed(1)
	blob := strings.Fields(key)[1]
	for bad, cause := range map[string]string{
		`from="10.0.0.0/8" ` + key:        "option from",
		`no-user-rc,FROM="a,b" ` + key:    "option from",
		"cert-authority " + key:           "option cert-authority",
		`command="echo \"a b\"" ` + key:   "option command",
		`expiry-time="20200101" ` + key:   "option expiry-time",
		`principals="tic" ` + key:         "option principals",
		`environment="A=b" ` + key:        "option environment",
		"verify-required " + key:          "option verify-required",
		"no-pty " + key:                   "option no-pty",
		"restrict " + key:                 "option restrict",
		"pty,restrict " + key:             "option restrict",
		"sometimes " + key:                "unknown",
		blob + " " + key:                  "unknown",
		`from="open ` + key:               "not a public key",
		"restrict " + blob:                "not a public key",
		"ssh-rsa " + blob:                 "not a public key",
		blob:                              "not a public key",
		key[:len(key)-8]:                  "not a public key",
		key + " me\r" + listed(3):         "carriage return",
		line(certificate(publicKey(1))):   "certificate",
		"---- BEGIN SSH2 PUBLIC KEY ----": "not a public key",
		"PuTTY-User-Key-File-3: ssh-rsa":  "private key",
		"\xff\xfes\x00s\x00h\x00":         "UTF-16",
		"# the admins" + key:              "start a new line",
		"# " + listed(3) + " old" + key:   "start a new line",
		listed(2) + " me@laptop" + key:    "start a new line",
		listed(2) + " " + key:             "start a new line",
		listed(3) + key:                   "start a new line",
	} {
		list, problems := read(t, "# admins\r\n\r\n"+bad+"\r\n"+listed(2)+"\r\n")
		if list.Len() != 1 || !list.Has(Fingerprint(publicKey(2))) {
			t.Errorf("%q: %d keys, want only the one on the next line", bad, list.Len())
		}
		if len(problems) != 1 || problems[0].Line != 3 || !strings.Contains(problems[0].Cause, cause) ||
			strings.Contains(strings.ToLower(problems[0].Cause), strings.ToLower(blob[:8])) {
			t.Errorf("%q: problems %v, want %q on line 3, without the key", bad, problems, cause)
		}
	}
}

func TestPastedPrivateKeyIsNotEchoed(t *testing.T) {
	private := encode(gossh.MarshalPrivateKey(privateKey(1), ""))
	lines := strings.Split(strings.TrimSpace(private), "\n")
	list, problems := read(t, private)
	if list.Len() != 0 || len(problems) != len(lines) || !strings.Contains(problems[0].Cause, "private key") {
		t.Fatalf("%d keys, problems %v", list.Len(), problems)
	}
	for i, problem := range problems {
		if strings.Contains(problem.Cause, lines[i][:4]) {
			t.Errorf("%+v quotes its line", problem)
		}
	}
}

func TestEmptyLists(t *testing.T) {
	empty, _ := read(t, "")
	missing, _, err := ReadList(filepath.Join(t.TempDir(), "admins"))
	if !errors.Is(err, fs.ErrNotExist) || !strings.Contains(err.Error(), "admins") {
		t.Errorf("a missing file gives %v", err)
	}
	for _, list := range []List{{}, empty, missing} {
		if list.Len() != 0 || list.Has(Fingerprint(publicKey(1))) || list.Has("") {
			t.Errorf("%v is not empty", list)
		}
	}
}

func FuzzLine(f *testing.F) {
	for _, options := range []string{"", "# ", "restrict,pty ", `permitopen="a\"b",from="c" `} {
		f.Add(options + listed(1))
	}
	f.Add(block(listed(1)))
	f.Fuzz(func(t *testing.T, text string) {
		lines, list := strings.Split(text, "\n"), List{waivesTouch: map[string]bool{}}
		convertBlock(lines)
		text = lines[0]
		hasAppendedKey(text) // must not panic
		if err := list.addLine(text); err != nil && strings.Contains(err.Error(), "AAAA") {
			t.Fatalf("%v quotes a key", err)
		}
		if err := list.addLine(`from="10.0.0.1",` + text); err == nil {
			t.Fatal("a restricted line was accepted")
		}
	})
}
