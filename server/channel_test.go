package server

import (
	"bytes"
	"testing"
	"time"

	gossh "golang.org/x/crypto/ssh"
)

// packets keeps each write apart, which a client's reads would not.
type packets struct {
	gossh.Channel
	sent [][]byte
}

func (p *packets) Write(data []byte) (int, error) {
	p.sent = append(p.sent, data)
	return len(data), nil
}

func TestALargeWriteGoesWholeInPiecesThatFitAPacket(t *testing.T) {
	const packet, sshOverhead = 1400, 48
	client, frame := new(packets), bytes.Repeat([]byte("0123456"), 10_000)
	ch := &channel{Channel: client, stall: time.NewTimer(time.Hour)}
	ch.connection = &connection{server: new(Server)}
	if n, err := ch.Write(frame); n != len(frame) || err != nil || !bytes.Equal(bytes.Join(client.sent, nil), frame) {
		t.Fatalf("wrote %d of %d bytes, or others (%v)", n, len(frame), err)
	}
	for _, piece := range client.sent {
		if len(piece)+sshOverhead > packet {
			t.Fatalf("a piece of %d bytes", len(piece))
		}
	}
}
