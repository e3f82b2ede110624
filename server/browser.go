package server

import (
	"cmp"
	"context"
	"errors"
	"log/slog"
	"net"
	"net/http"
	"net/netip"
	"sync"
	"time"

	"tictacssh/engine"
	"tictacssh/lobby"
	"tictacssh/lobby/account"
	"tictacssh/lobby/command"
	"tictacssh/lobby/protocol"
	"tictacssh/lobby/refusal"
	"tictacssh/lobby/room"
	"tictacssh/server/gate"
	"tictacssh/server/web"
	"tictacssh/tui/plain"
)

// browser is a session of JSON lines on a WebSocket.
type browser struct {
	visit
	command.Session
	socket  *web.Socket
	console *plain.Console
	voice   protocol.JSON
}

// browse answers a connection's one request, which for HTTPS is read through TLS. If it is for a socket, a session follows.
func (c *connection) browse(site web.Site, stream net.Conn) {
	socket := site.Answer(stream, c.admitRequest)
	if socket == nil {
		return
	}
	b := &browser{socket: socket}
	b.begin(c)
	b.console = plain.NewConsole(b.ctx, socket, false, false, plain.EditKeys{})
	b.voice = b.console.JSON(&b.Session)
	c.mu.Lock()
	c.browser, c.sendPing = &b.visit, socket.Ping
	c.mu.Unlock()
	c.authenticated()

	var reading sync.WaitGroup
	defer reading.Wait()
	reading.Go(b.guarded(b.readInput))
	var err error
	b.guarded(func() { err = b.play() })()
	b.sayGoodbye(cmp.Or(context.Cause(b.ctx), err))
}

// admitRequest counts a request from a trusted proxy against the client that the proxy names. Any other is counted already.
func (c *connection) admitRequest(header http.Header) (status int, err error) {
	if c.address.IsValid() {
		return 0, nil
	}
	client, named := web.ForwardedFor(header, c.server.trusts)
	if !named { // or all its clients would share one address
		c.server.warnedOfProxy.Do(func() {
			slog.Warn("a request from --trusted-proxy had no X-Forwarded-For header, so it was refused, as any more will be", "address", c.RemoteAddr())
		})
		return http.StatusBadRequest, refusal.Forbidden.Refuse("Your address is in --trusted-proxy, so it must send X-Forwarded-For.")
	}
	if err = c.setAddress(client); err != nil {
		c.server.metrics.refused.WithLabelValues(refusedConnection).Inc()
	}
	return http.StatusTooManyRequests, err
}

// readInput goes on after the session has ended, since the client's answer to the goodbye has to be read.
func (b *browser) readInput() {
	defer b.end(errGone)
	for {
		lines, err := b.socket.Read()
		if err != nil {
			return
		}
		if b.noteInput(); b.ctx.Err() == nil {
			if _, err := b.console.Feed(lines); err != nil {
				b.end(err)
			}
		}
	}
}

func (b *browser) play() (err error) {
	s := b.connection.server
	b.Session = command.Session{
		Transport: b.transport(), Request: lobby.DefaultOptions().For(lobby.Stay), Interactive: true, IsAdmin: func() bool { return false },
	}
	caller := account.Caller{Address: b.connection.address, Client: "browser"}
	if token := b.socket.Token; web.IsToken(token) {
		caller.Credentials = []account.Credential{account.Browser(token)}
	} else if token != "" {
		caller.Credentials = []account.Credential{account.Token(token)}
	}
	if b.Visitor, err = s.lobby.Arrive(b.ctx, caller, &b.visit); err != nil {
		return err
	}
	defer b.Visitor.Depart()
	place, err := b.takePlace(b.Visitor, false)
	if err != nil {
		return err
	}
	defer place.Close()
	b.visitor.Store(b.Visitor)
	if err := b.Visitor.Use("", ""); err != nil { // a made-up name, stored only once there is something to keep
		return err
	}
	slog.Debug("session started", "address", caller.Address, "key", caller.Key())
	s.metrics.sessions.WithLabelValues(browserLabel).Inc()
	b.voice.Hello(s.config.MOTD)
	b.Visitor.Remind()
	err = protocol.Run(b.ctx, protocol.Config{
		Session: &b.Session, Lines: b.console, Voice: b.voice, Console: func(command.Console) error { return errNoJSONConsole },
	})
	if b.connection.lost.Load() {
		b.Visitor.Leave(room.AsGhost)
	}
	return err
}

// sayGoodbye gives the reason for an ending, and says whether to come back unasked.
func (b *browser) sayGoodbye(err error) {
	defer b.end(errGone)
	defer time.AfterFunc(b.connection.server.config.Timeouts.Goodbye, b.connection.cut).Stop()
	why, refused := errors.AsType[engine.Refusal](err)
	if refused {
		why.Message = account.CleanText(why.Message)
		b.voice.Refuse(why, room.View{})
	} else if err != nil && !errors.Is(err, errGone) && !errors.Is(err, web.ErrClosed) {
		logFault(err)
	}
	_ = b.console.Close() // fails only if the client has gone
	b.socket.Close(errors.Is(err, gate.ErrStopping) || why.Code == refusal.Limit || why.Code == refusal.TooSlow)
}

// browserLines is the wording.Transport of a browser, whose own way back is a link.
type browserLines struct{ sshLines }

// transport prefers the host that the browser asked for, which unlike SSH it names.
func (b *browser) transport() browserLines {
	s, c := b.connection.server, b.connection
	local := addrPort(c.LocalAddr()).Addr()
	asked, err := parsePublicAddress(b.socket.Host)
	if s.invites.public.host != "" || err != nil || asked.host == "" || isThisMachine(asked.host) {
		lines := s.invites.forClient(netip.AddrPortFrom(local, s.invites.bound.Port()), c.address)
		lines.page = s.pageFor(lines)
		return browserLines{lines}
	}
	lines := sshLines{host: asked.host, port: int(s.invites.bound.Port()), page: b.socket.Origin + "/"}
	if s.config.Web.URL != "" {
		lines.page = s.pageFor(lines)
	}
	return browserLines{lines}
}

// Resume implements wording.Transport. A cookie brings its browser back by itself, so its token is in no link.
func (l browserLines) Resume(guestToken string) string {
	if guestToken == "" {
		return l.Page("")
	}
	return l.Page("resume-" + guestToken)
}
