package server_test

import (
	"io"
	"log/slog"
	"strings"
	"sync/atomic"
	"testing"

	"go.uber.org/goleak"

	"tictacssh/keys"
	"tictacssh/test/rig"
)

func TestPanicEndsOneSessionOnly(t *testing.T) {
	t.Cleanup(func() { goleak.VerifyNone(t) })
	// The log is the one piece of a session's work that a test can replace.
	unlucky, logged := rig.Keyed("unlucky"), atomic.Bool{}
	defer slog.SetDefault(slog.Default())
	slog.SetDefault(slog.New(slog.NewTextHandler(io.Discard, &slog.HandlerOptions{Level: slog.LevelDebug, ReplaceAttr: func(_ []string, a slog.Attr) slog.Attr {
		if a.Value.String() == keys.Fingerprint(unlucky.Key.PublicKey()) {
			panic("a bug")
		}
		if a.Key == "panic" {
			logged.Store(true)
		}
		return a
	}})))
	s := rig.Serve(t)
	bystander := rig.Open(t, s.Address, rig.Login{}, "local --name Tic")
	bystander.Expect("Room ")

	_, stderr, status := rig.Run(t, s.Address, unlucky, "", "")
	if status != 1 || !strings.HasPrefix(stderr, "The server had a fault") || strings.Count(stderr, "\n") != 1 || !logged.Load() {
		t.Errorf("status %d, stderr %q, logged %v", status, stderr, logged.Load())
	}
	if visitors := s.Lobby.Stats().Visitors; visitors != 1 {
		t.Errorf("%d visitors are left", visitors)
	}
	bystander.Type("a1\na2\nb1\nb2\nc1\n")
	bystander.Expect(" wins")
}
