package server

import (
	"errors"
	"io"
	"net"
	"os"
	"testing"
	"testing/synctest"
	"time"

	"golang.org/x/time/rate"
)

func pipedConnection() (c *connection, client net.Conn) {
	socket, client := net.Pipe()
	s := &Server{config: Config{Timeouts: DefaultTimeouts()}}
	return &connection{Conn: socket, socket: socket, server: s, input: rate.NewLimiter(inputPerSecond, inputBurst)}, client
}

func TestReplyThatIsNeverReadEndsTheConnection(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		c, client := pipedConnection()
		if _, err := c.Write([]byte("reply")); !errors.Is(err, os.ErrDeadlineExceeded) {
			t.Fatal(err)
		}
		if _, err := client.Read(make([]byte, 1)); !errors.Is(err, io.EOF) {
			t.Fatalf("the socket is still open: %v", err)
		}
	})
}

func TestInputBeyondTheBurstIsReadSlowly(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		c, client := pipedConnection()
		c.admitted.Store(true)
		go func() {
			_, _ = client.Write(make([]byte, inputBurst+10*inputPerSecond))
			_ = client.Close()
		}()
		start := time.Now()
		if _, err := io.Copy(io.Discard, c); err != nil || time.Since(start).Round(time.Second) != 10*time.Second {
			t.Fatalf("read in %v: %v", time.Since(start), err)
		}
	})
}
