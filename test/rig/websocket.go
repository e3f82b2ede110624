package rig

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"net"
	"net/http"
	"testing"

	"github.com/coder/websocket"

	"tictacssh/server"
)

// WithPage adjusts a server to serve its page on loopback.
func WithPage(t testing.TB) func(*server.Config) {
	return func(config *server.Config) {
		var err error
		if config.Web.Listener, err = net.Listen("tcp", "127.0.0.1:0"); err != nil {
			t.Fatal(err)
		}
	}
}

// Browser is who opens a socket.
type Browser struct {
	Label  string // gives the same cookie for the same label, and none if it is empty
	From   string // a loopback address to come from
	Header http.Header
}

// Token returns what the browser's cookie holds.
func (b Browser) Token() string {
	sum := sha256.Sum256([]byte(b.Label))
	return hex.EncodeToString(sum[:16])
}

// Dial opens the socket of the page at a URL. The status is that of the response, if there was one.
func (b Browser) Dial(page string) (conn *websocket.Conn, status int, err error) {
	ctx, cancel := context.WithTimeout(context.Background(), Patience)
	defer cancel()
	dialer := net.Dialer{LocalAddr: &net.TCPAddr{IP: net.ParseIP(b.From)}}
	options := &websocket.DialOptions{HTTPClient: &http.Client{Transport: &http.Transport{DialContext: dialer.DialContext}}, HTTPHeader: b.Header.Clone()}
	if options.HTTPHeader == nil {
		options.HTTPHeader = http.Header{}
	}
	if b.Label != "" {
		options.HTTPHeader.Set("Cookie", "tictacssh="+b.Token())
	}
	options.Host, options.Subprotocols = b.Header.Get("Host"), b.Header.Values("Sec-WebSocket-Protocol")
	conn, response, err := websocket.Dial(ctx, page+"socket", options)
	if response != nil {
		status = response.StatusCode
	}
	if err == nil {
		conn.SetReadLimit(-1)
	}
	return conn, status, err
}

// WebSocket is a session on a WebSocket. Each call of Type is one message.
type WebSocket struct {
	*Session
	Conn *websocket.Conn
}

// OpenSocket connects, and closes with the test.
func OpenSocket(t testing.TB, page string, browser Browser) WebSocket {
	t.Helper()
	conn, _, err := browser.Dial(page)
	if err != nil {
		t.Fatalf("cannot open a socket: %v", err)
	}
	s := WebSocket{&Session{t: t, done: make(chan struct{}), changed: make(chan struct{})}, conn}
	s.Stdin = websocket.NetConn(context.Background(), conn, websocket.MessageText)
	go func() {
		defer close(s.done)
		for s.err == nil {
			var message []byte
			_, message, s.err = conn.Read(context.Background())
			_, _ = stream{s.Session, &s.stdout}.Write(message) // into memory
		}
	}()
	t.Cleanup(s.Drop)
	return s
}

// Drop closes the connection without a word.
func (s WebSocket) Drop() {
	_ = s.Conn.CloseNow() // fails only if it is closed already
	<-s.done
}

// Wait returns the status with which the server closed the socket, or -1 if it gave none.
func (s WebSocket) Wait() websocket.StatusCode {
	s.t.Helper()
	s.Session.Wait()
	return websocket.CloseStatus(s.err)
}
