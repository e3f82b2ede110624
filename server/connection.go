package server

import (
	"container/list"
	"context"
	"errors"
	"log/slog"
	"net"
	"net/netip"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"charm.land/ssh"
	"github.com/pires/go-proxyproto"
	gossh "golang.org/x/crypto/ssh"
	"golang.org/x/time/rate"
)

// connection is a client's socket, with the limits that hold before and beneath SSH.
type connection struct {
	net.Conn // after any PROXY header
	socket   net.Conn
	server   *Server
	address  netip.Addr
	input    *rate.Limiter
	received atomic.Int64 // bytes
	admitted atomic.Bool  // the handshake is over

	idle        *list.Element // guarded by gate.mu, as are the next two
	sessions    int
	unusedSince time.Time

	mu       sync.Mutex
	ssh      *gossh.ServerConn // nil until the first channel opens
	watchdog *time.Timer
	greeted  bool
	lastSeen int64 // received, as of the last check
	misses   int
	pong     chan struct{} // closes when the ping in flight is answered; nil if none is
	channels []*channel
	ended    bool
	running  sync.WaitGroup // channels
}

type connectionKey struct{}

func connectionOf(ctx ssh.Context) *connection { return ctx.Value(connectionKey{}).(*connection) }

func addrPort(address net.Addr) netip.AddrPort {
	tcp, _ := address.(*net.TCPAddr)
	return netip.AddrPortFrom(tcp.AddrPort().Addr().Unmap(), tcp.AddrPort().Port())
}

func (s *Server) serveSocket(socket net.Conn) {
	defer socket.Close()
	c := &connection{Conn: socket, socket: socket, server: s, input: rate.NewLimiter(inputPerSecond, inputBurst)}
	if tcp, ok := socket.(*net.TCPConn); ok {
		_ = errors.Join(tcp.SetReadBuffer(socketBuffer), tcp.SetWriteBuffer(socketBuffer)) // the system's own limits hold otherwise
	}
	peer := addrPort(socket.RemoteAddr()).Addr()
	proxied := slices.ContainsFunc(s.config.TrustedProxies, func(proxies netip.Prefix) bool { return proxies.Contains(peer) })
	if proxied {
		// The header is awaited only once the socket is counted.
		if !c.passes(s.gate.add(c)) {
			return
		}
		c.Conn = proxyproto.NewConn(socket, proxyproto.SetReadHeaderTimeout(s.config.Timeouts.Greeting))
	}
	defer s.gate.remove(c)
	c.address = addrPort(c.RemoteAddr()).Addr()
	if !c.passes(s.gate.admitAddress(c.address)) {
		return
	}
	defer s.gate.addressSockets.Release(c.address)
	if !proxied && !c.passes(s.gate.add(c)) {
		return
	}

	c.mu.Lock()
	c.watchdog = time.AfterFunc(s.config.Timeouts.Greeting, c.check)
	c.mu.Unlock()
	s.ssh.HandleConn(c)
	c.mu.Lock()
	c.ended = true
	c.watchdog.Stop()
	c.mu.Unlock()
	c.running.Wait()
}

// passes tells a refused client why, in a line before the version, which is all that SSH allows this early.
func (c *connection) passes(refusal error) bool {
	if refusal != nil {
		c.server.metrics.refused.WithLabelValues(refusedConnection).Inc()
		_, _ = c.socket.Write([]byte(refusal.Error() + "\r\n"))
	}
	return refusal == nil
}

// cut ends the connection without a word.
func (c *connection) cut() { _ = c.socket.Close() }

var errLongHandshake = errors.New("the handshake is too long")

// Read slows down a client that sends too much, which bounds what any kind of message can cost.
func (c *connection) Read(p []byte) (int, error) {
	n, err := c.Conn.Read(p[:min(len(p), inputPerSecond/2)])
	if c.received.Add(int64(n)) > maxHandshakeBytes && !c.admitted.Load() {
		return 0, errLongHandshake
	}
	now := time.Now()
	time.Sleep(c.input.ReserveN(now, n).DelayFrom(now))
	return n, err
}

func (c *connection) authenticated() {
	c.admitted.Store(true)
	g := c.server.gate
	g.mu.Lock()
	c.unusedSince = time.Now()
	g.mu.Unlock()
	c.mu.Lock()
	defer c.mu.Unlock()
	c.lastSeen = c.received.Load()
	c.watchdog.Reset(c.server.config.Timeouts.Keepalive)
}

// check runs from the connection's one timer, and ends whatever has waited too long.
func (c *connection) check() {
	timeouts, received := c.server.config.Timeouts, c.received.Load()
	unused := c.server.gate.unusedFor(c)
	c.mu.Lock()
	defer c.mu.Unlock()
	switch {
	case c.ended:
		return
	case !c.admitted.Load() && received > 0 && !c.greeted:
		c.greeted = true
		c.watchdog.Reset(timeouts.Handshake - timeouts.Greeting)
		return
	case !c.admitted.Load() || unused >= timeouts.Unused || received == c.lastSeen && c.misses >= 2:
		slog.Debug("connection timed out", "address", c.address)
		c.cut()
		return
	case received == c.lastSeen:
		c.misses++
		c.ping()
	default:
		c.misses = 0
	}
	c.lastSeen = received
	for _, channel := range c.channels {
		channel.checkIdle(timeouts.Idle)
	}
	c.watchdog.Reset(timeouts.Keepalive)
}

// ping asks the client for a reply, unless it has been asked already. The caller holds c.mu.
func (c *connection) ping() <-chan struct{} {
	if c.pong != nil || c.ssh == nil {
		return c.pong
	}
	pong, client := make(chan struct{}), c.ssh
	c.pong = pong
	go func() {
		// A refusal is a reply too. This returns, at the latest, when the connection closes.
		if _, _, err := client.SendRequest("keepalive@openssh.com", true, nil); err == nil {
			c.mu.Lock()
			defer c.mu.Unlock()
			c.pong = nil
			close(pong)
		}
	}()
	return pong
}

func (c *connection) answers(ctx, session context.Context) bool {
	c.mu.Lock()
	pong := c.ping()
	c.mu.Unlock()
	select {
	case <-pong:
		return true
	case <-ctx.Done():
	case <-session.Done():
	}
	return false
}

// open counts a channel, which must then be closed. It is false at the limit.
func (c *connection) open(client *gossh.ServerConn, ch *channel) bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.ended || len(c.channels) >= maxChannels {
		return false
	}
	c.ssh, c.channels = client, append(c.channels, ch)
	c.running.Add(1)
	return true
}

func (c *connection) close(ch *channel) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.channels = slices.DeleteFunc(c.channels, func(other *channel) bool { return other == ch })
	c.running.Done()
}
