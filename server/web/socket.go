package web

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"net/http"
	"net/url"
	"strings"

	"github.com/coder/websocket"
	"golang.org/x/time/rate"
)

// maxMessage is the most bytes that a client may send in one message.
const maxMessage = 16 << 10

// A probe is a ping or an empty message. It takes six bytes and its answer a system call, so the limit on bytes would allow too many.
const probeBurst, probesPerSecond = 100, 20

// tokenProtocol begins the subprotocol that carries a token in place of the cookie. No other header is open to a page's script.
const tokenProtocol = "token."

// ErrClosed is returned by a write to a client that has gone.
var ErrClosed = errors.New("the socket is closed")

// Socket carries lines over a WebSocket. It sets no deadlines: its calls return when the connection beneath it closes.
type Socket struct {
	Token  string // empty if the client brought none
	Host   string // that the client asked for
	Origin string // of the page, as the client reaches it
	conn   *websocket.Conn
	probes *rate.Limiter
}

func (s Site) upgrade(w http.ResponseWriter, r *http.Request, secure bool) *Socket {
	socket := &Socket{Token: tokenOf(r, secure), Host: r.Host, Origin: map[bool]string{false: "http://", true: "https://"}[secure] + r.Host}
	if !s.allows(r.Header.Get("Origin"), socket.Origin, secure) {
		http.Error(w, "Only this server's own page can open its socket from a browser.", http.StatusForbidden)
		return nil
	}
	socket.Origin = cmp.Or(r.Header.Get("Origin"), socket.Origin)
	socket.probes = rate.NewLimiter(probesPerSecond, probeBurst)
	options := &websocket.AcceptOptions{
		InsecureSkipVerify: true, // the library's check of Origin ignores the scheme
		OnPingReceived:     func(context.Context, []byte) bool { return socket.probes.Allow() },
	}
	protocol := r.Header.Get("Sec-WebSocket-Protocol")
	if token, given := strings.CutPrefix(protocol, tokenProtocol); given {
		socket.Token, options.Subprotocols = token, []string{protocol}
	}
	var err error
	if socket.conn, err = websocket.Accept(w, r, options); err != nil { // which has answered
		return nil
	}
	socket.conn.SetReadLimit(maxMessage)
	return socket
}

// allows reports whether a socket is asked for by our own page, or by a program, which names no origin.
func (s Site) allows(origin, own string, secure bool) bool {
	if public, err := url.Parse(s.URL); err == nil && s.URL != "" && strings.EqualFold(origin, public.Scheme+"://"+public.Host) {
		return true
	}
	// A proxy may do TLS without our knowing.
	return origin == "" || strings.EqualFold(origin, own) || !secure && strings.EqualFold(origin, "https"+strings.TrimPrefix(own, "http"))
}

// Read returns the next message as whole lines. It answers an empty message with another, since a page cannot see pings.
func (s *Socket) Read() ([]byte, error) {
	for {
		_, lines, err := s.conn.Read(context.Background())
		switch {
		case err != nil:
			return nil, err
		case len(lines) > 0:
			return append(bytes.TrimSuffix(lines, []byte("\n")), '\n'), nil
		case s.probes.Allow():
			if err := s.conn.Write(context.Background(), websocket.MessageText, nil); err != nil {
				return nil, err
			}
		}
	}
}

// Write sends each line as a message.
func (s *Socket) Write(lines []byte) (int, error) {
	for line := range bytes.Lines(lines) {
		if s.conn.Write(context.Background(), websocket.MessageText, line) != nil {
			return 0, ErrClosed
		}
	}
	return len(lines), nil
}

// Ping returns once the client has answered, which takes a Read under way.
func (s *Socket) Ping() error { return s.conn.Ping(context.Background()) }

// Close hangs up, and says whether the client should try again by itself.
func (s *Socket) Close(again bool) {
	status := websocket.StatusNormalClosure
	if again {
		status = websocket.StatusTryAgainLater
	}
	_ = s.conn.Close(status, "") // the socket is closed whatever it returns
}
