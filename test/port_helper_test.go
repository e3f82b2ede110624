package test

import (
	"errors"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"
	"time"

	"golang.org/x/crypto/ssh"

	"tictacssh/test/rig"
)

// metricOf reads one series, named without its prefix.
func metricOf(t *testing.T, s *rig.Server, series string) int {
	t.Helper()
	page := httptest.NewRecorder()
	s.Monitor().ServeHTTP(page, httptest.NewRequest(http.MethodGet, "/metrics", nil))
	line := regexp.MustCompile(`(?m)^tictacssh_` + regexp.QuoteMeta(series) + ` (\d+)$`).FindStringSubmatch(page.Body.String())
	if line == nil {
		t.Fatalf("no series %s in:\n%s", series, page.Body)
	}
	value, _ := strconv.Atoi(line[1])
	return value
}

func awaitMetric(t *testing.T, s *rig.Server, series string, want int) {
	t.Helper()
	rig.Eventually(t, series+" is "+strconv.Itoa(want), func() bool { return metricOf(t, s, series) == want })
}

func dialGuest(t *testing.T, address string) *ssh.Client {
	t.Helper()
	return handshakeOver(t, rig.Socket(t, address, ""), rig.Login{})
}

func handshakeOver(t *testing.T, socket net.Conn, login rig.Login) *ssh.Client {
	t.Helper()
	client, err := login.Over(socket)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = client.Close() })
	return client
}

// readUntilCut returns what a socket receives until the server closes it.
func readUntilCut(t *testing.T, socket net.Conn) string {
	t.Helper()
	_ = socket.SetReadDeadline(time.Now().Add(rig.Patience))
	received, err := io.ReadAll(socket)
	if errors.Is(err, os.ErrDeadlineExceeded) {
		t.Fatalf("the socket stayed open, after %q", received)
	}
	return string(received)
}

func awaitCut(t *testing.T, client *ssh.Client) {
	t.Helper()
	patience := time.AfterFunc(rig.Patience, func() { _ = client.Close() })
	_ = client.Wait()
	if !patience.Stop() {
		t.Fatal("the connection stayed open")
	}
}

func wantMatch(t *testing.T, text, pattern string) []string {
	t.Helper()
	match := regexp.MustCompile(pattern).FindStringSubmatch(text)
	if match == nil {
		t.Fatalf("no %s in:\n%s", pattern, text)
	}
	return match
}

func wantNoMatch(t *testing.T, text, pattern string) {
	t.Helper()
	if found := regexp.MustCompile(pattern).FindString(text); found != "" {
		t.Fatalf("found %q in:\n%.3000q", found, text)
	}
}

// commandPrints runs a command that must succeed, and returns the match in its output.
func commandPrints(t *testing.T, address string, login rig.Login, command, pattern string) []string {
	t.Helper()
	stdout, stderr, status := rig.Run(t, address, login, command, "")
	if status != 0 || stderr != "" {
		t.Fatalf("%q: status %d, stderr %q", command, status, stderr)
	}
	return wantMatch(t, stdout, pattern)
}

// commandRefused runs a command that must print nothing but its refusal.
func commandRefused(t *testing.T, address string, login rig.Login, command, pattern string) {
	t.Helper()
	stdout, stderr, status := rig.Run(t, address, login, command, "")
	if status != 1 || stdout != "" || strings.Count(stderr, "\n") != 1 {
		t.Fatalf("%.60q: status %d, stdout %q, stderr %q", command, status, stdout, stderr)
	}
	wantMatch(t, stderr, pattern)
}

// endedWith waits for the server to end a session, for a reason.
func endedWith(t *testing.T, session *rig.Session, pattern string) {
	t.Helper()
	if status := session.Wait(); status != 1 {
		t.Fatalf("status %d, stderr %q", status, session.Stderr())
	}
	wantMatch(t, session.Stderr(), pattern)
}

// linePair is a game in line mode, in which the host is to move.
type linePair struct {
	host, guest *rig.Session
	code        string
}

func seatLinePair(t *testing.T, address string, host, guest rig.Login, hostName, guestName string) (pair linePair) {
	t.Helper()
	pair.host = rig.Open(t, address, host, "new --first me --name "+hostName)
	pair.code = pair.host.Expect(`join-(\w+)@`)[1]
	pair.guest = rig.Open(t, address, guest, "join "+pair.code+" --name "+guestName)
	pair.host.Expect("Your turn")
	return pair
}

func seatTicAndTac(t *testing.T, address string) linePair {
	t.Helper()
	return seatLinePair(t, address, rig.Keyed("tic"), rig.Keyed("tac"), "Tic", "Tac")
}

func (p linePair) playOut() {
	p.host.Type("a1\nb1\nc1\n")
	p.guest.Type("a2\nb2\n")
	p.host.Expect(" wins")
	p.guest.Expect(" wins")
}

func authorizedLine(label string) string {
	return string(ssh.MarshalAuthorizedKey(rig.Key(label).PublicKey()))
}

func saveFile(t *testing.T, path, content string) string {
	t.Helper()
	if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func keyListFile(t *testing.T, lines ...string) string {
	t.Helper()
	return saveFile(t, filepath.Join(t.TempDir(), "keys"), strings.Join(lines, ""))
}
