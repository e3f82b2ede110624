package server

import (
	"errors"
	"log/slog"
	"net"
	"net/netip"
	"os"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"charm.land/ssh"
	"github.com/pires/go-proxyproto"
	gossh "golang.org/x/crypto/ssh"
	"golang.org/x/time/rate"

	"tictacssh/lobby/refusal"
	"tictacssh/server/gate"
)

// connection is a client's socket, with the limits that hold before and beneath SSH or HTTP.
type connection struct {
	net.Conn // after any PROXY header
	socket   net.Conn
	server   *Server
	port     *port
	place    *gate.Conn
	address  netip.Addr
	input    *rate.Limiter
	received atomic.Int64 // bytes
	early    atomic.Int64 // bytes of input that its channels keep for interfaces yet to start
	rejected atomic.Int32 // channels
	admitted atomic.Bool  // the handshake is over
	lost     atomic.Bool  // it was cut or timed out, so the client may have missed the last output

	mu         sync.Mutex   // taken before the gate's lock
	sendPing   func() error // returns at the reply, or when the connection closes; nil until the first session
	watchdog   *time.Timer
	greeted    bool // it sent something within the greeting time
	admittedAt time.Time
	lastSeen   int64 // received, as of the last check
	misses     int
	pong       chan struct{} // closes when the ping in flight is answered; nil if none is
	pinged     time.Time
	roundTrip  time.Duration // of the last ping
	channels   []*channel
	browser    *visit
	ended      bool
	running    sync.WaitGroup // channels
}

type connectionKey struct{}

func connectionOf(ctx ssh.Context) *connection { return ctx.Value(connectionKey{}).(*connection) }

func addrPort(address net.Addr) netip.AddrPort {
	tcp, _ := address.(*net.TCPAddr)
	return netip.AddrPortFrom(tcp.AddrPort().Addr().Unmap(), tcp.AddrPort().Port())
}

// port is a listener, and what is spoken there.
type port struct {
	net.Listener
	speak func(*connection)
	// refusal is what can be written to a client that is turned away before it has spoken.
	refusal func(error) string
	// forwarded is set where a trusted proxy names its client in an HTTP header, instead of a PROXY header.
	forwarded bool
}

// accept serves a port's connections until its listener is closed.
func (s *Server) accept(p *port) {
	for {
		socket, err := p.Accept()
		if errors.Is(err, net.ErrClosed) {
			return
		} else if err != nil {
			slog.Debug("cannot accept a connection", "error", err)
			time.Sleep(50 * time.Millisecond) // out of descriptors, most likely, and some will come free
			continue
		}
		s.running.Go(func() { s.serveSocket(p, socket) })
	}
}

func (s *Server) trusts(proxy netip.Addr) bool {
	return slices.ContainsFunc(s.config.TrustedProxies, func(proxies netip.Prefix) bool { return proxies.Contains(proxy.WithZone("")) })
}

func (s *Server) serveSocket(p *port, socket net.Conn) {
	defer socket.Close()
	c := &connection{Conn: socket, socket: socket, server: s, port: p, input: rate.NewLimiter(inputPerSecond, inputBurst)}
	if tcp, ok := socket.(*net.TCPConn); ok {
		_ = errors.Join(tcp.SetReadBuffer(socketBuffer), tcp.SetWriteBuffer(socketBuffer)) // the system's own limits hold otherwise
	}
	c.place = s.gate.NewConn(c.cut)
	defer c.place.Close()
	// A header is awaited only once the socket is counted. Any other socket passes its address's
	// limits first, so that one address cannot push out the handshakes of others.
	var admitted bool
	if peer := addrPort(socket.RemoteAddr()).Addr(); !s.trusts(peer) {
		admitted = c.passes(c.setAddress(peer)) && c.passes(c.place.Open())
	} else {
		admitted = c.passes(c.place.Open()) && (p.forwarded || c.passes(c.readProxyHeader()) && c.passes(c.setAddress(addrPort(c.RemoteAddr()).Addr())))
	}
	if !admitted {
		return
	}

	c.mu.Lock()
	c.watchdog = time.AfterFunc(s.config.Timeouts.Greeting, c.check)
	c.mu.Unlock()
	p.speak(c)
	c.mu.Lock()
	c.ended = true
	c.watchdog.Stop()
	c.mu.Unlock()
	c.running.Wait()
}

func (c *connection) setAddress(address netip.Addr) error {
	c.mu.Lock() // the watchdog logs it
	c.address = address
	c.mu.Unlock()
	return c.place.SetAddress(address)
}

// readProxyHeader insists on the header: behind a proxy that sent none, any client could write its own.
func (c *connection) readProxyHeader() error {
	relayed := proxyproto.NewConn(c.socket, proxyproto.WithPolicy(proxyproto.REQUIRE), proxyproto.SetReadHeaderTimeout(c.server.config.Timeouts.Greeting))
	if _, tcp := relayed.RemoteAddr().(*net.TCPAddr); !tcp || relayed.ProxyHeader() == nil {
		c.server.warnedOfProxy.Do(func() {
			slog.Warn("a connection from --trusted-proxy had no PROXY header, so it was closed, as any more will be", "address", c.socket.RemoteAddr())
		})
		return refusal.Forbidden.Refuse("Your address is in --trusted-proxy, so it must begin with a PROXY header for TCP.")
	}
	c.Conn = relayed
	return nil
}

// passes tells a refused client why.
func (c *connection) passes(refusal error) bool {
	if refusal != nil {
		c.server.metrics.refused.WithLabelValues(refusedConnection).Inc()
		_, _ = c.socket.Write([]byte(c.port.refusal(refusal)))
	}
	return refusal == nil
}

// cut ends the connection without a word.
func (c *connection) cut() {
	c.lost.Store(true)
	_ = c.socket.Close()
}

var errLongHandshake = errors.New("the handshake is too long")

// Read slows down a client that sends too much, which bounds what any kind of message can cost.
func (c *connection) Read(p []byte) (int, error) {
	n, err := c.Conn.Read(p[:min(len(p), inputPerSecond/2)])
	if os.IsTimeout(err) && !errors.Is(err, os.ErrDeadlineExceeded) { // net/http ends a read of its own by a deadline
		c.cut()
	}
	received := c.received.Add(int64(n))
	if received > maxHandshakeBytes && !c.admitted.Load() {
		return 0, errLongHandshake
	}
	if received%sweepEvery < int64(n) {
		c.sweep()
	}
	now := time.Now()
	time.Sleep(c.input.ReserveN(now, n).DelayFrom(now))
	return n, err
}

// Write drops a client that has stopped reading its socket, which would otherwise block every kind of reply.
func (c *connection) Write(p []byte) (int, error) {
	_ = c.socket.SetWriteDeadline(time.Now().Add(c.server.config.Timeouts.Stall)) // fails only if the write will
	n, err := c.socket.Write(p)
	if err != nil {
		c.cut()
	}
	return n, err
}

// reject refuses a channel. Each refusal holds a goroutine until it is sent, so a client gets only so many.
func (c *connection) reject(request gossh.NewChannel, refusal error) {
	if c.rejected.Add(1) > maxRejected {
		c.cut()
	}
	_ = request.Reject(gossh.Prohibited, refusal.Error())
}

// open counts a channel, which must then be closed.
func (c *connection) open(client *gossh.ServerConn, ch *channel) error {
	c.mu.Lock()
	defer c.mu.Unlock()
	switch {
	case c.ended:
		return errGone
	case len(c.channels) >= maxChannels:
		return refusal.Limit.Refuse("One connection can have at most %d sessions.", maxChannels)
	case c.sendPing != nil: // the first channel was counted with the connection
		if err := c.server.gate.CheckRate(c.address); err != nil {
			return err
		}
	}
	c.channels = append(c.channels, ch)
	c.sendPing = func() error {
		_, _, err := client.SendRequest("keepalive@openssh.com", true, nil) // a refusal is a reply too
		return err
	}
	c.running.Add(1)
	return nil
}

func (c *connection) close(ch *channel) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.channels = slices.DeleteFunc(c.channels, func(other *channel) bool { return other == ch })
	c.running.Done()
}
