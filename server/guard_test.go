package server_test

import (
	"io"
	"net"
	"strings"
	"testing"
	"time"

	"charm.land/ssh"
	gossh "golang.org/x/crypto/ssh"

	"tictacssh/test/rig"
)

func dial(t *testing.T, address string) *gossh.Client {
	t.Helper()
	client, err := rig.Login{}.Dial(address)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = client.Close() })
	return client
}

// TestLibraryStillNeedsTheGuard runs the library's session handler bare. When an upgrade makes
// a part of it fail, the matching part of guardSession can go.
func TestLibraryStillNeedsTheGuard(t *testing.T) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	ended := make(chan ssh.Session)
	bare := &ssh.Server{HostSigners: []ssh.Signer{rig.Key("host")}, Handler: func(sess ssh.Session) {
		_, _ = io.WriteString(sess, "\n")
		_, resizes, _ := sess.Pty()
		for range resizes { // it ends when the channel closes
		}
		ended <- sess
	}}
	go func() { _ = bare.Serve(listener) }()
	defer bare.Close()
	client := dial(t, listener.Addr().String())
	session, err := client.NewSession()
	if err != nil {
		t.Fatal(err)
	}
	const variables, termBytes = 1000, 100_000
	for range variables {
		_ = session.Setenv("LANG", "C")
	}
	output, _ := session.StdoutPipe()
	if err := (rig.Login{Term: strings.Repeat("x", termBytes)}).Start(session, ""); err != nil {
		t.Fatal(err)
	}
	if first, _ := io.ReadAll(io.LimitReader(output, 1)); string(first) != "\r" {
		t.Error("it leaves LF alone, so an interface could write to the ssh.Session")
	}
	_ = session.Close()
	sess := <-ended
	if pty, _, _ := sess.Pty(); len(sess.Environ()) < variables || len(pty.Term) < termBytes {
		t.Error("it bounds the environment or TERM")
	}
	if sess.Context().Err() != nil {
		t.Error("it ends the context with the channel")
	}
}

func TestGuardGivesTheLibraryOnlyWhatItCanTake(t *testing.T) {
	client := dial(t, rig.Serve(t).Address)
	session, err := client.NewSession()
	if err != nil {
		t.Fatal(err)
	}
	pty := gossh.Marshal(struct {
		Term                         string
		Columns, Rows, Width, Height uint32
		Modes                        string
	}{Term: "xterm", Modes: "\x35\x00"}) // half a mode
	if accepted, err := session.SendRequest("pty-req", true, pty); !accepted {
		t.Fatal("no PTY:", err)
	}
	for range 3 {
		_ = session.WindowChange(30, 100)
	}
	if output, err := session.Output("whoami"); err != nil || !strings.HasSuffix(string(output), "\r\n") {
		t.Errorf("%q, %v", output, err)
	}
}

func TestStrayDataThatOutrunsTheGuardEndsTheConnection(t *testing.T) {
	const stray = 48 << 10 // so that the only look for it is due at 32 KB, well before the guard goes on
	s := rig.Serve(t)
	s.DelayAccepting(stray)
	client := dial(t, s.Address)
	channel, requests, err := client.OpenChannel("session", nil)
	if err != nil {
		t.Fatal(err)
	}
	go gossh.DiscardRequests(requests)
	_, _ = channel.Stderr().Write(make([]byte, stray)) // the cut may come first
	patience := time.AfterFunc(rig.Patience, func() { _ = client.Close() })
	if _ = client.Wait(); !patience.Stop() {
		t.Fatal("the connection stayed open")
	}
}
