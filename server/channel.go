package server

import (
	"context"
	"errors"
	"io"
	"log/slog"
	"runtime/debug"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"charm.land/ssh"
	gossh "golang.org/x/crypto/ssh"

	"tictacssh/keys"
	"tictacssh/lobby"
	"tictacssh/tui/terminal"
)

// errGone ends a session whose client has left, so that there is nobody to tell.
var errGone = errors.New("the client has gone")

// channel is one SSH session channel. It takes the place of wish's own, which trusts the client too far:
// it keeps every environment variable, blocks on an early resize, and outlives its channel.
type channel struct {
	stream     gossh.Channel
	connection *connection
	ctx        context.Context
	end        context.CancelCauseFunc
	login, key string
	lastInput  atomic.Int64 // Unix nanoseconds
	stall      *time.Timer
	workers    sync.WaitGroup

	accepted, drained, sweeping atomic.Bool // stream is set; its input is read to the end; a sweep is at it

	// These are settled before the session starts.
	started bool
	pty     bool
	term    string
	noColor bool

	window window
	input  input
}

func (s *Server) serveChannel(_ *ssh.Server, client *gossh.ServerConn, request gossh.NewChannel, ctx ssh.Context) {
	ch := &channel{connection: connectionOf(ctx), login: client.User()}
	if key, ok := ctx.Value(ssh.ContextKeyPublicKey).(ssh.PublicKey); ok {
		ch.key = keys.Fingerprint(key)
	}
	ch.ctx, ch.end = context.WithCancelCause(s.serving)
	defer ch.end(errGone)
	ch.lastInput.Store(time.Now().UnixNano())
	if err := ch.connection.open(client, ch); err != nil {
		ch.connection.reject(request, err)
		return
	}
	defer ch.connection.close(ch)
	stream, requests, err := request.Accept()
	if err != nil {
		return
	}
	ch.stream = stream
	ch.accepted.Store(true)
	ch.stall = time.AfterFunc(time.Hour, ch.connection.cut)
	ch.stall.Stop()

	// The requests end when the channel closes, which ends the session however it came about.
	defer func() {
		ch.end(errGone)
		ch.workers.Wait()
		ch.keepEarly(nil)
	}()
	ch.workers.Go(ch.guarded(ch.readInput))
	count := 0
	for request := range requests {
		if request.Type != "window-change" && !strings.HasPrefix(request.Type, "keepalive") && !strings.HasPrefix(request.Type, "winadj") {
			count++
		}
		if count > maxRequests {
			ch.connection.cut()
			continue
		}
		accepted, command := ch.handle(request)
		_ = request.Reply(accepted, nil) // a failure closes the channel
		if command != nil {
			ch.started = true
			ch.workers.Go(func() { s.runSession(ch, *command) })
		}
	}
}

// handle takes one request, laid out as in RFC 4254. It returns the command line if the request starts the session.
func (ch *channel) handle(request *gossh.Request) (accepted bool, command *string) {
	var (
		pty struct {
			Term                         string
			Columns, Rows, Width, Height uint32
			Modes                        string
		}
		resize   struct{ Columns, Rows, Width, Height uint32 }
		variable struct{ Name, Value string }
		text     struct{ Value string }
	)
	is := func(kind string, payload any) bool {
		return request.Type == kind && gossh.Unmarshal(request.Payload, payload) == nil
	}
	switch {
	case is("window-change", &resize):
		ch.window.resize(terminal.Clamp(int(resize.Columns), int(resize.Rows)))
	case ch.started:
		return false, nil
	case is("pty-req", &pty):
		ch.pty, ch.term = true, strings.Clone(pty.Term[:min(len(pty.Term), 64)])
		ch.window.resize(terminal.Clamp(int(pty.Columns), int(pty.Rows)))
	case is("env", &variable):
		ch.noColor = ch.noColor || variable.Name == "NO_COLOR" && variable.Value != ""
	case request.Type == "shell", is("exec", &text):
		return true, new(text.Value)
	case request.Type == "subsystem":
		return true, new("sftp") // accepted only to be refused in words
	default:
		return false, nil
	}
	return true, nil
}

// Write sends to the client, and drops one that has stopped reading. Only the session's goroutine writes.
func (ch *channel) Write(p []byte) (int, error) { return ch.writeTo(ch.stream, p) }

func (ch *channel) writeTo(stream io.Writer, p []byte) (int, error) {
	ch.stall.Reset(ch.connection.server.config.Timeouts.Stall)
	defer ch.stall.Stop()
	n, err := stream.Write(p)
	if err != nil {
		return n, errGone
	}
	return n, nil
}

// printLine writes a line to one of the channel's two streams, outside any interface.
func (ch *channel) printLine(stream io.Writer, line string) {
	if line += "\n"; ch.pty {
		line = strings.ReplaceAll(line, "\n", "\r\n")
	}
	_, _ = ch.writeTo(stream, []byte(line)) // if it fails, so does whatever follows
}

// exit closes the channel with a status.
func (ch *channel) exit(status uint32) {
	ch.stall.Reset(ch.connection.server.config.Timeouts.Stall)
	_, _ = ch.stream.SendRequest("exit-status", false, gossh.Marshal(struct{ Status uint32 }{status}))
	_ = ch.stream.CloseWrite()
	_ = ch.stream.Close()
	ch.stall.Stop()
}

func (ch *channel) checkIdle(limit time.Duration) {
	if time.Since(time.Unix(0, ch.lastInput.Load())) >= limit {
		ch.end(lobby.Disconnected.Refuse("You were disconnected after %.0f minutes without a key press. Any seat of yours is kept.", limit.Minutes()))
	}
}

// Answers implements lobby.Link.
func (ch *channel) Answers(ctx context.Context) bool { return ch.connection.answers(ctx, ch.ctx) }

// HangUp implements lobby.Link.
func (ch *channel) HangUp(reason error) { ch.end(reason) }

// guarded makes a panic end this session and nothing else.
func (ch *channel) guarded(work func()) func() {
	return func() {
		defer func() {
			if cause := recover(); cause != nil {
				slog.Error("panic in a session", "panic", cause, "stack", string(debug.Stack()))
				ch.end(errFault)
			}
		}()
		work()
	}
}
