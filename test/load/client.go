// Package load drives many real SSH connections against a server on loopback, for the benchmark and the soak test.
//
// No terminal is emulated. A client is told what to expect before the key that causes it is sent,
// and notes the time at which those bytes arrive. Every wait ends within rig.Patience.
package load

import (
	"bytes"
	"fmt"
	"io"
	"net/netip"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/crypto/ssh"

	"tictacssh/test/rig"
)

const longestMarker = 64

// Client is one connection with one session. One goroutine at a time may drive it.
type Client struct {
	Session       *ssh.Session
	Bytes, Frames atomic.Int64 // of channel payload, and the reads that brought it
	login         rig.Login
	conn          *ssh.Client
	link          io.Closer // conn, or a WebSocket
	in            io.Writer
	seen          chan Sighting
	ended         chan struct{}

	mu      sync.Mutex
	markers []string
	since   time.Time
	recent  []byte // kept because a marker may span two reads
}

// Sighting is the arrival of an expected marker.
type Sighting struct {
	Marker string
	At     time.Time
}

var addresses atomic.Uint32

// NextAddress returns a loopback address that no recent client has had.
func NextAddress() string {
	n := addresses.Add(1)
	return netip.AddrFrom4([4]byte{127, byte(1 + n>>15%200), byte(n >> 7), byte(1 + n%128)}).String()
}

// Dial connects, and starts nothing yet.
func Dial(address string, login rig.Login) (*Client, error) {
	conn, err := login.Dial(address)
	if err != nil {
		return nil, err
	}
	return &Client{login: login, conn: conn, link: conn, seen: make(chan Sighting, 1), ended: make(chan struct{})}, nil
}

// Open connects, runs a command and waits for one of the markers.
func Open(address string, login rig.Login, command string, markers ...string) (*Client, Sighting, error) {
	c, err := Dial(address, login)
	if err != nil {
		return nil, Sighting{}, err
	}
	seen, err := c.Start(command, markers...)
	if err != nil {
		c.Close()
		return nil, seen, err
	}
	return c, seen, nil
}

// Start runs a command and waits for one of the markers, if any are given.
func (c *Client) Start(command string, markers ...string) (seen Sighting, err error) {
	defer time.AfterFunc(rig.Patience, c.Close).Stop()
	if c.Session, err = c.conn.NewSession(); err != nil {
		return seen, err
	}
	c.in, _ = c.Session.StdinPipe() // these fail only on a session that has started
	out, _ := c.Session.StdoutPipe()
	c.Expect(markers...)
	go c.read(out)
	if err = c.login.Start(c.Session, command); err == nil && len(markers) > 0 {
		seen, err = c.Await()
	}
	if err != nil {
		err = fmt.Errorf("%q: %w", command, err)
	}
	return seen, err
}

func (c *Client) read(out io.Reader) {
	defer c.Close() // as ssh does when its session ends
	defer close(c.ended)
	buffer := make([]byte, 16<<10)
	for {
		n, err := out.Read(buffer)
		if err != nil {
			return
		}
		c.scan(buffer[:n], time.Now())
	}
}

func (c *Client) scan(output []byte, at time.Time) {
	c.Bytes.Add(int64(len(output)))
	c.Frames.Add(1)
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.markers == nil || at.Before(c.since) {
		return
	}
	c.recent = append(c.recent, output...)
	if i := slices.IndexFunc(c.markers, func(marker string) bool { return bytes.Contains(c.recent, []byte(marker)) }); i >= 0 {
		c.seen <- Sighting{c.markers[i], at}
		c.markers = nil
	}
	c.recent = slices.Delete(c.recent, 0, max(0, len(c.recent)-longestMarker))
}

// Expect watches the output from now on for any of the markers. The empty marker is any output. Await must follow.
func (c *Client) Expect(markers ...string) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.markers, c.since, c.recent = markers, time.Now(), c.recent[:0]
	select {
	case <-c.seen: // came after its wait was given up
	default:
	}
}

// Await waits for what is expected.
func (c *Client) Await() (Sighting, error) {
	why := "timed out"
	select {
	case seen := <-c.seen:
		return seen, nil
	case <-c.ended:
		why = "the session ended"
	case <-time.After(rig.Patience):
	}
	if len(c.seen) > 0 { // just before the end
		return <-c.seen, nil
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	return Sighting{}, fmt.Errorf("%s before %q, after %q", why, c.markers, c.recent)
}

// Type sends keys or lines.
func (c *Client) Type(input string) error {
	_, err := io.WriteString(c.in, input)
	return err
}

// Time returns how long an action takes to bring a marker to this client.
func (c *Client) Time(act func() error, marker string) (time.Duration, error) {
	c.Expect(marker)
	start := time.Now()
	if err := act(); err != nil {
		return 0, err
	}
	seen, err := c.Await()
	return seen.At.Sub(start), err
}

// Ask is Time for the client's own typing.
func (c *Client) Ask(input, marker string) (time.Duration, error) {
	return c.Time(func() error { return c.Type(input) }, marker)
}

// Close hangs up. The client may be nil.
func (c *Client) Close() {
	if c != nil {
		_ = c.link.Close()
	}
}

// Clients is a group of clients.
type Clients []*Client

// Received returns the bytes and the frames of them all.
func (group Clients) Received() (bytes, frames int64) {
	for _, c := range group {
		bytes, frames = bytes+c.Bytes.Load(), frames+c.Frames.Load()
	}
	return bytes, frames
}

// Close hangs them all up.
func (group Clients) Close() {
	for _, c := range group {
		c.Close()
	}
}

func (group Clients) expect(markers ...string) {
	for _, c := range group {
		c.Expect(markers...)
	}
}

// Await returns when the last of them saw what it expected.
func (group Clients) Await() (last time.Time, err error) {
	for _, c := range group {
		seen, err := c.Await()
		if err != nil {
			return last, err
		}
		if seen.At.After(last) {
			last = seen.At
		}
	}
	return last, nil
}
