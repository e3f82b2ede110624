// Package server is the SSH side: who gets in, the limits on them, and which interface they get.
//
// A socket passes the gate (connection.go), each of its channels the guard (channel.go), and each session
// the wish middleware (session.go). A connection has a context, and each channel one of its own,
// whose cause is the reason that the player is shown. Serve returns once every session has left the lobby.
package server

import (
	"context"
	"errors"
	"log/slog"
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
}

// Check names what New would refuse, so that a caller can stop before it has changed anything.
func (c Config) Check() error {
	_, err := parsePublicAddress(c.PublicAddress)
	_, _, adminErr := readList(c.AdminKeys, adminFlag)
	_, _, allowErr := readList(c.AllowKeys, allowFlag)
	return errors.Join(err, adminErr, allowErr)
}

// Server serves one lobby over SSH.
type Server struct {
	config  Config
	lobby   *lobby.Lobby
	ssh     *ssh.Server
	gate    *gate.Gate
	access  access
	invites inviteAddress
	metrics *metrics
	started time.Time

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
	s.invites.public, err = parsePublicAddress(config.PublicAddress)
	if err := errors.Join(err, s.access.load()); err != nil {
		return nil, err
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
	defer context.AfterFunc(ctx, func() { _ = listener.Close() })()
	for {
		socket, err := listener.Accept()
		if errors.Is(err, net.ErrClosed) {
			break
		} else if err != nil {
			slog.Debug("cannot accept a connection", "error", err)
			time.Sleep(50 * time.Millisecond) // out of descriptors, most likely, and some will come free
			continue
		}
		s.running.Go(func() { s.serveSocket(socket) })
	}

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
func (s *Server) ConnectCommand(listening net.Addr) string {
	s.invites.listen(listening)
	local := s.invites.bound.Addr()
	if local.IsUnspecified() {
		local = netip.IPv6Loopback()
	}
	return s.invites.forClient(netip.AddrPortFrom(local, s.invites.bound.Port()), local).Command("", false)
}
