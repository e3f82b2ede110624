// Package web is HTTP: the embedded page, the WebSocket behind it, and the certificate. It knows nothing of games.
//
// It opens no port and counts nothing. Its caller admits each connection, which then carries one request. A page is
// a few small files, and connections kept alive for more would use up the places of a whole classroom's address.
package web

import (
	"crypto/tls"
	"fmt"
	"io"
	"log"
	"net"
	"net/http"
	"net/netip"
	"slices"
	"strings"
	"sync"
	"time"
)

// maxHeaderBytes is as net/http counts it, which allows 4 KB more.
const maxHeaderBytes = 12 << 10

// Site answers requests.
type Site struct {
	URL      string        // by which browsers reach it, if the operator has said
	Patience time.Duration // for a request to arrive, with its TLS handshake
}

// Answer serves a connection's request, unless admit refuses it with a status. It returns the socket, if that was asked for.
func (s Site) Answer(conn net.Conn, admit func(http.Header) (status int, err error)) (socket *Socket) {
	_, secure := conn.(*tls.Conn)
	secure = secure || strings.HasPrefix(s.URL, "https:")
	s.serve(conn, func(w http.ResponseWriter, r *http.Request) {
		switch status, err := admit(r.Header); {
		case err != nil:
			http.Error(w, err.Error(), status)
		case r.Method != http.MethodGet && r.Method != http.MethodHead:
			w.Header().Set("Allow", "GET, HEAD")
			http.Error(w, "This server only has a page and a socket.", http.StatusMethodNotAllowed)
		case r.URL.Path == "/socket":
			socket = s.upgrade(w, r, secure)
		default:
			serveFile(w, r, secure)
		}
	})
	return socket
}

// Redirect serves a connection to port 80 beside HTTPS: the authority's challenge, or else the way to the page.
func (s Site) Redirect(conn net.Conn, certificate *Certificate) {
	s.serve(conn, func(w http.ResponseWriter, r *http.Request) {
		if !certificate.issuer.HandleHTTPChallenge(w, r) {
			http.Redirect(w, r, certificate.URL(), http.StatusFound)
		}
	})
}

// serve returns once the connection has closed, or the handler has taken it over and returned.
// A socket therefore keeps neither the request nor the deep stack of a TLS handshake.
func (s Site) serve(conn net.Conn, handler http.HandlerFunc) {
	var busy sync.WaitGroup
	busy.Add(1)
	server := &http.Server{
		ReadTimeout: s.Patience, MaxHeaderBytes: maxHeaderBytes, DisableGeneralOptionsHandler: true,
		ErrorLog: log.New(io.Discard, "", 0), // it would log every scanner
		Handler: http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			busy.Add(1)
			defer busy.Done()
			handler(w, r)
		}),
		ConnState: func(_ net.Conn, state http.ConnState) {
			if state == http.StateClosed || state == http.StateHijacked {
				busy.Done()
			}
		},
		Protocols: new(http.Protocols),
	}
	server.Protocols.SetHTTP1(true)
	server.SetKeepAlivesEnabled(false)
	_ = server.Serve(&oneConn{conn: conn}) // returns at its second Accept
	busy.Wait()
}

// oneConn is a listener with a single connection, since net/http takes no connection by itself.
type oneConn struct {
	conn  net.Conn
	taken bool
}

func (l *oneConn) Accept() (net.Conn, error) {
	if l.taken {
		return nil, net.ErrClosed
	}
	l.taken = true
	return l.conn, nil
}

func (l *oneConn) Addr() net.Addr { return l.conn.LocalAddr() }
func (*oneConn) Close() error     { return nil }

// Refusal returns a whole response, for a client that is turned away before its request is read.
func Refusal(why error) string {
	return fmt.Sprintf("HTTP/1.1 503 Service Unavailable\r\nContent-Type: text/plain; charset=utf-8\r\nContent-Length: %d\r\nConnection: close\r\n\r\n%s", len(why.Error()), why)
}

// ForwardedFor returns the client that a trusted proxy names. Each proxy appends its peer, so all that stands
// before the last address that is not a trusted one is the client's own claim.
func ForwardedFor(header http.Header, trusted func(netip.Addr) bool) (client netip.Addr, named bool) {
	for _, hop := range slices.Backward(strings.Split(strings.Join(header.Values("X-Forwarded-For"), ","), ",")) {
		hop = strings.TrimSpace(hop)
		address, err := netip.ParseAddr(hop)
		if withPort, portErr := netip.ParseAddrPort(hop); portErr == nil {
			address = withPort.Addr()
		} else if err != nil {
			break
		}
		if client = address.Unmap(); !trusted(client) {
			break
		}
	}
	return client, client.IsValid()
}
