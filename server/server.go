// Package server takes connections: who gets in, the limits on them, and which interface they get.
//
// A socket passes the gate (connection.go), each of its channels the guard (channel.go), and each session
// the wish middleware (session.go). A browser's passes the same gate, and goes on in browser.go. A connection has a context, and each channel one of its own,
// whose cause is the reason that the player is shown. Serve returns once every session has left the lobby.
package server

import (
	"cmp"
	"context"
	"errors"
	"net"
	"net/netip"
	"slices"
	"strings"
	"sync"
	"time"

	"charm.land/ssh"
	"charm.land/wish/v2"
	gossh "golang.org/x/crypto/ssh"

	"tictacssh/lobby"
	"tictacssh/lobby/account"
	"tictacssh/lobby/refusal"
	"tictacssh/server/gate"
	"tictacssh/server/web"
)

// Config is what the operator chooses.
type Config struct {
	HostKey              gossh.Signer
	PublicAddress        string // HOST or HOST:PORT; empty for the address that each player connected to
	MaxSessions          int
	MaxPerIP             int    // 0 lifts every per-address limit
	AdminKeys, AllowKeys string // paths; may be empty
	TrustedProxies       []netip.Prefix
	MOTD                 string
	Timeouts             Timeouts
	Web                  WebConfig
}

// Check names what New would refuse, so that a caller can stop before it has changed anything.
func (c Config) Check() error {
	_, err := parsePublicAddress(c.PublicAddress)
	_, _, adminErr := readList(c.AdminKeys, adminFlag)
	_, _, allowErr := readList(c.AllowKeys, allowFlag)
	return errors.Join(err, adminErr, allowErr, c.checkWeb())
}

// Server serves one lobby over SSH.
type Server struct {
	config      Config
	lobby       *lobby.Lobby
	ssh         *ssh.Server
	gate        *gate.Gate
	access      access
	invites     inviteAddress
	metrics     *metrics
	certificate *web.Certificate // nil without HTTPS
	started     time.Time

	warnedOfProxy sync.Once

	serving context.Context // ends when the server begins to stop
	stop    context.CancelCauseFunc
	running sync.WaitGroup // connections
}

var errForwarding = refusal.Forbidden.Refuse("This is a game server. It forwards nothing.")

// New prepares a server, and reads its key lists.
func New(config Config, l *lobby.Lobby) (*Server, error) {
	s := &Server{config: config, lobby: l, gate: gate.New(config.MaxSessions, config.MaxPerIP), started: time.Now()}
	s.config.MOTD = account.CleanText(config.MOTD)
	s.access.adminPath, s.access.allowPath = config.AdminKeys, config.AllowKeys
	s.metrics = newMetrics(s)
	var err error
	s.invites.public, err = parsePublicAddress(cmp.Or(config.PublicAddress, config.Web.HTTPS.Host))
	if err := errors.Join(err, s.access.load(), config.checkWeb()); err != nil {
		return nil, err
	}
	if config.Web.HTTPS.Secure != nil {
		s.certificate = web.NewCertificate(config.Web.HTTPS)
	}
	s.ssh, err = wish.NewServer(s.configure, wish.WithMiddleware(middleware...))
	s.serving, s.stop = context.WithCancelCause(context.Background())
	return s, err
}

func (s *Server) configure(srv *ssh.Server) error {
	srv.AddHostKey(s.config.HostKey)
	srv.Version = "tictacssh"
	srv.ConnCallback = func(ctx ssh.Context, c net.Conn) net.Conn {
		ctx.SetValue(connectionKey{}, c)
		return c
	}
	srv.PublicKeyHandler, srv.ConnectionFailedCallback = s.access.checkOffer, s.access.explainFailure
	if !s.access.private() {
		srv.KeyboardInteractiveHandler = func(ssh.Context, gossh.KeyboardInteractiveChallenge) bool { return true }
	}
	macs := slices.DeleteFunc(gossh.SupportedAlgorithms().MACs, func(mac string) bool { return strings.Contains(mac, "sha1") })
	srv.ServerConfigCallback = func(ctx ssh.Context) *gossh.ServerConfig {
		return &gossh.ServerConfig{
			Config: gossh.Config{
				KeyExchanges: []string{gossh.KeyExchangeMLKEM768X25519, gossh.KeyExchangeCurve25519, gossh.KeyExchangeECDHP256},
				MACs:         macs,
			},
			MaxAuthTries: maxAuthTries,
			AuthLogCallback: func(_ gossh.ConnMetadata, _ string, err error) {
				if err == nil {
					connectionOf(ctx).authenticated()
				}
			},
		}
	}
	srv.RequestHandlers = map[string]ssh.RequestHandler{}
	srv.ChannelHandlers = map[string]ssh.ChannelHandler{
		"session": s.guardSession,
		"default": func(_ *ssh.Server, _ *gossh.ServerConn, channel gossh.NewChannel, ctx ssh.Context) {
			connectionOf(ctx).reject(channel, errForwarding)
		},
	}
	return nil
}

// Serve takes connections until ctx ends. It then stops the games where they stand, tells every
// player why, and returns when they are all gone.
func (s *Server) Serve(ctx context.Context, listener net.Listener) {
	s.invites.listen(listener.Addr())
	// A line before the version is all that SSH allows a refusal this early.
	ssh := &port{Listener: listener, speak: func(c *connection) { s.ssh.HandleConn(c) }, refusal: func(why error) string { return why.Error() + "\r\n" }}
	var listening sync.WaitGroup
	for _, p := range append(s.webPorts(), ssh) {
		defer context.AfterFunc(ctx, func() { _ = p.Close() })()
		listening.Go(func() { s.accept(p) })
	}
	if s.certificate != nil {
		listening.Go(func() { s.certificate.Keep(ctx) })
	}
	listening.Wait()

	// In this order: a session that has been stopped counts as idle while it still has its goodbye to send.
	s.gate.Stop()
	s.lobby.Close()
	s.stop(gate.ErrStopping)
	defer time.AfterFunc(s.config.Timeouts.Goodbye, s.gate.CutAll).Stop()
	s.running.Wait()
}

// Reload reads the key lists again. Sessions whose key a private server no longer admits are ended.
func (s *Server) Reload() error {
	err := s.access.load()
	s.lobby.Screen(func(login *account.Login) error { return s.access.check(login.Key()) })
	return err
}

// ConnectCommand returns the command that the operator can connect with, at the address of a listener.
// The link is the same for the page, and empty until that is served.
func (s *Server) ConnectCommand(listening net.Addr) (command, link string) {
	s.invites.listen(listening)
	local := s.invites.bound.Addr()
	if local.IsUnspecified() {
		local = netip.IPv6Loopback()
	}
	lines := s.invites.forClient(netip.AddrPortFrom(local, s.invites.bound.Port()), local)
	return lines.Command("", false), s.pageFor(lines)
}
