package server

import (
	"bytes"
	"io"
	"testing"

	gossh "golang.org/x/crypto/ssh"
)

// endedStream is a channel after the end of its input. No client library will send anything then, so it stands in for one.
type endedStream struct {
	gossh.Channel
	pending *bytes.Buffer
}

func (s endedStream) Read(p []byte) (int, error) { return s.pending.Read(p) }
func (endedStream) Stderr() io.ReadWriter        { return new(bytes.Buffer) }

func TestDataAfterTheEndOfInputIsStray(t *testing.T) {
	pending := bytes.NewBufferString("b2\n")
	ch := &channel{Channel: endedStream{pending: pending}}
	if ch.holdsStrayData() || pending.String() != "b2\n" {
		t.Fatal("input that the session has yet to read was taken for stray")
	}
	ch.drained.Store(true)
	if !ch.holdsStrayData() {
		t.Error("data after the end was not found")
	}
	if pending.Reset(); ch.holdsStrayData() {
		t.Error("an empty channel was found to hold data")
	}
}
