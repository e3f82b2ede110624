package rig

import (
	"net"
	"sync"
	"testing"
	"time"
)

// Socket opens a TCP connection from a loopback address, or from any if that is empty. It closes with the test.
func Socket(t testing.TB, address, from string) *net.TCPConn {
	t.Helper()
	dialer := net.Dialer{Timeout: Patience, LocalAddr: &net.TCPAddr{IP: net.ParseIP(from)}}
	socket, err := dialer.Dial("tcp", address)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = socket.Close() })
	return socket.(*net.TCPConn)
}

// Deafenable is a socket whose owner can stop reading, as on a laptop that has gone to sleep.
type Deafenable struct {
	net.Conn
	deaf, closed chan struct{}
	close        sync.Once
}

// NewDeafenable connects with a small receive buffer, so that the server soon feels it.
func NewDeafenable(t testing.TB, address string) *Deafenable {
	t.Helper()
	socket := Socket(t, address, "")
	if err := socket.SetReadBuffer(32 << 10); err != nil {
		t.Fatal(err)
	}
	d := &Deafenable{Conn: socket, deaf: make(chan struct{}), closed: make(chan struct{})}
	t.Cleanup(func() { _ = d.Close() })
	return d
}

// Deafen stops the reading for good.
func (d *Deafenable) Deafen() { close(d.deaf) }

func (d *Deafenable) Read(p []byte) (int, error) {
	n, err := d.Conn.Read(p)
	select {
	case <-d.deaf:
		<-d.closed
		return 0, net.ErrClosed
	default:
		return n, err
	}
}

// Close also frees a reader.
func (d *Deafenable) Close() error {
	d.close.Do(func() { close(d.closed) })
	return d.Conn.Close()
}

// SlowLink relays one connection to an address, with a delay each way and in pieces of a few bytes.
// It returns the address to connect to.
func SlowLink(t testing.TB, address string, delay time.Duration) string {
	t.Helper()
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	far := Socket(t, address, "")
	var relays sync.WaitGroup
	t.Cleanup(func() {
		_, _ = listener.Close(), far.Close()
		relays.Wait()
	})
	relays.Go(func() {
		if near, err := listener.Accept(); err == nil {
			relays.Go(func() { relaySlowly(far, near, delay) })
			relaySlowly(near, far, delay)
		}
	})
	return listener.Addr().String()
}

func relaySlowly(to, from net.Conn, delay time.Duration) {
	type packet struct {
		data []byte
		due  time.Time
	}
	packets := make(chan packet, 1024)
	go func() {
		defer close(packets)
		for {
			data := make([]byte, 4096)
			n, err := from.Read(data)
			if err != nil {
				return
			}
			packets <- packet{data[:n], time.Now().Add(delay)}
		}
	}()
	for p := range packets {
		time.Sleep(time.Until(p.due))
		for ; len(p.data) > 0; p.data = p.data[min(7, len(p.data)):] {
			_, _ = to.Write(p.data[:min(7, len(p.data))]) // the other direction notices a closed socket
		}
	}
	_ = to.Close()
}
