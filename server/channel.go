package server

import (
	"cmp"
	"errors"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"charm.land/ssh"
	gossh "golang.org/x/crypto/ssh"

	"tictacssh/tui/terminal"
)

// errGone ends a session whose client has left, so that there is nobody to tell.
var errGone = errors.New("the client has gone")

// channel is one SSH session channel. Only readInput may read from it.
type channel struct {
	gossh.Channel
	visit
	stall   *time.Timer // cuts the connection; runs during a write
	workers sync.WaitGroup
	window  window
	input   input

	accepted atomic.Bool // Channel is set
	drained  atomic.Bool // its input has been read to the end
	sweeping atomic.Bool // a goroutine is looking for stray data
}

// guardSession stands in front of the library's session handler, which keeps every environment
// variable, hangs on an early resize, and lets a session outlive its channel. The guard answers the
// requests itself, and once one starts the session, gives the library a bounded copy of them.
func (s *Server) guardSession(srv *ssh.Server, client *gossh.ServerConn, open gossh.NewChannel, ctx ssh.Context) {
	ch := new(channel)
	ch.begin(connectionOf(ctx))
	defer ch.end(errGone)
	if err := ch.connection.open(client, ch); err != nil {
		ch.connection.reject(open, err)
		return
	}
	defer ch.connection.close(ch)
	stream, requests, err := open.Accept()
	if err != nil {
		return
	}
	ch.Channel = stream
	ch.accepted.Store(true)
	ch.connection.sweep()
	ch.stall = time.AfterFunc(time.Hour, ch.connection.cut)
	ch.stall.Stop()

	// The requests end when the channel closes, which ends the session however it came about.
	defer func() {
		ch.end(errGone)
		ch.workers.Wait()
		ch.keepEarly(nil)
	}()
	ch.workers.Go(ch.guarded(ch.readInput))
	vetted, count := &vettedChannel{NewChannel: open, channel: ch}, 0
	for request := range requests {
		if request.Type != "window-change" && !strings.HasPrefix(request.Type, "keepalive") && !strings.HasPrefix(request.Type, "winadj") {
			count++
		}
		if count > maxRequests {
			ch.connection.cut()
			continue
		}
		started := vetted.exec != nil
		_ = request.Reply(vetted.take(request), nil) // a failure closes the channel
		if !started && vetted.exec != nil {
			ch.workers.Add(1) // for the goroutine on which the library runs the middleware; see finish
			ssh.DefaultSessionHandler(srv, client, vetted, sessionContext{ctx, &session{channel: ch, server: s}})
		}
	}
}

// vettedChannel is a channel as the library sees it, with at most three requests.
type vettedChannel struct {
	gossh.NewChannel
	channel            *channel
	pty, noColor, exec *gossh.Request
}

// take reports whether a request, laid out as in RFC 4254, is accepted.
func (v *vettedChannel) take(request *gossh.Request) bool {
	var (
		pty struct {
			Term                         string
			Columns, Rows, Width, Height uint32
			Modes                        string
		}
		resize   struct{ Columns, Rows, Width, Height uint32 }
		variable struct{ Name, Value string }
		command  struct{ Line string }
	)
	is := func(kind string, payload any) bool {
		return request.Type == kind && gossh.Unmarshal(request.Payload, payload) == nil
	}
	switch {
	case is("window-change", &resize):
		v.channel.window.resize(terminal.Clamp(int(resize.Columns), int(resize.Rows)))
	case v.exec != nil:
		return false
	case is("pty-req", &pty):
		// A mode takes five bytes, and the library refuses a PTY with part of one.
		pty.Term, pty.Modes = pty.Term[:min(len(pty.Term), maxTerm)], pty.Modes[:5*min(len(pty.Modes)/5, maxModes)]
		v.pty = &gossh.Request{Type: "pty-req", Payload: gossh.Marshal(pty)}
		v.channel.window.resize(terminal.Clamp(int(pty.Columns), int(pty.Rows)))
	case is("env", &variable):
		if variable.Name == "NO_COLOR" && variable.Value != "" {
			variable.Value = "1"
			v.noColor = &gossh.Request{Type: "env", Payload: gossh.Marshal(variable)}
		}
	case request.Type == "subsystem":
		command.Line = "sftp" // accepted only to be refused in words
		fallthrough
	case request.Type == "shell", is("exec", &command):
		v.exec = &gossh.Request{Type: "exec", Payload: gossh.Marshal(command)}
	default:
		return false
	}
	return true
}

// Accept returns a queue that is already closed, so the library starts the session and returns
// without keeping a goroutine. Resizes therefore come through channel.window, not Session.Pty.
func (v *vettedChannel) Accept() (gossh.Channel, <-chan *gossh.Request, error) {
	requests := make(chan *gossh.Request, 3)
	defer close(requests)
	for _, request := range []*gossh.Request{v.pty, v.noColor, v.exec} {
		if request != nil {
			requests <- request
		}
	}
	v.pty, v.noColor = nil, nil
	return v.channel, requests, nil
}

// sessionContext is the connection's context, but it ends with the channel and carries the session.
type sessionContext struct {
	ssh.Context
	session *session
}

func sessionOf(sess ssh.Session) *session { return sess.Context().(sessionContext).session }

func (c sessionContext) Done() <-chan struct{} { return c.session.ctx.Done() }
func (c sessionContext) Err() error            { return c.session.ctx.Err() }
func (c sessionContext) Value(key any) any {
	return cmp.Or(c.session.ctx.Value(key), c.Context.Value(key))
}

// maxPiece bounds the buffers of SSH's that stay as large as the largest write that a connection ever made.
// With a packet's header and padding it fits one 1,400-byte packet, as any move on the full screen does.
const maxPiece = 1352

// Write sends to the client, and drops one that has stopped reading. Only the session's goroutine writes.
func (ch *channel) Write(p []byte) (int, error) {
	ch.stall.Reset(ch.connection.server.config.Timeouts.Stall)
	defer ch.stall.Stop()
	sent := 0
	for piece := range slices.Chunk(p, maxPiece) {
		n, err := ch.Channel.Write(piece)
		if sent += n; err != nil {
			return sent, errGone
		}
	}
	return sent, nil
}
