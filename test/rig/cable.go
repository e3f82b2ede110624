package rig

import (
	"net"
	"sync"
	"testing"
)

// Cable is a client's socket that can be made to stop reading, as a sleeping laptop's does.
// The server then hears no answer and no hang-up.
type Cable struct {
	net.Conn
	mu    sync.Mutex
	awake chan struct{} // closed while the client reads
}

// OpenOnCable is Open through a Cable.
func OpenOnCable(t testing.TB, address string, login Login, command string) (*Session, *Cable) {
	t.Helper()
	socket, err := net.DialTimeout("tcp", address, Patience)
	if err != nil {
		t.Fatal(err)
	}
	cable := &Cable{Conn: socket, awake: make(chan struct{})}
	cable.Wake()
	client, err := login.Over(cable)
	if err != nil {
		t.Fatalf("cannot connect: %v", err)
	}
	t.Cleanup(cable.Wake)
	return OpenOn(t, client, login, command), cable
}

// Sleep holds back whatever arrives from now on.
func (c *Cable) Sleep() {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.awake = make(chan struct{})
}

// Wake lets it through again.
func (c *Cable) Wake() {
	c.mu.Lock()
	defer c.mu.Unlock()
	select {
	case <-c.awake:
	default:
		close(c.awake)
	}
}

func (c *Cable) Read(p []byte) (int, error) {
	n, err := c.Conn.Read(p)
	c.mu.Lock()
	awake := c.awake
	c.mu.Unlock()
	<-awake
	return n, err
}
