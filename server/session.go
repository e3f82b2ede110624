package server

import (
	"cmp"
	"context"
	"errors"
	"log/slog"
	"slices"
	"strings"
	"time"

	"charm.land/ssh"
	"charm.land/wish/v2"
	gossh "golang.org/x/crypto/ssh"

	"tictacssh/engine"
	"tictacssh/keys"
	"tictacssh/lobby"
	"tictacssh/server/gate"
	"tictacssh/tui/classic"
	"tictacssh/tui/plain"
	"tictacssh/tui/terminal"
)

var errFault = lobby.Disconnected.Refuse("The server had a fault in your session. Your games are safe: connect again.")

// session is what the middleware of one ssh.Session shares.
type session struct {
	*channel
	server *Server
	ssh    ssh.Session // with a PTY it writes LF as CRLF, so an interface writes to the channel instead
	err    error       // why the session is ending, if it failed

	key, term          string // the key's fingerprint, and TERM
	pty, echo, noColor bool
	editKeys           plain.EditKeys

	visitor     *lobby.Visitor
	place       *gate.Session
	display     display
	landing     lobby.Request // where the login name leads; after the command, where the interface starts
	console     *plain.Console
	interactive bool // the command leads to the menu or a room
	hasGame     bool // as of the end of the visit
}

// middleware is the path of a session. Wish runs the last one first, and finish must stay last.
// To refuse a session, set session.err and return without calling next.
var middleware = []wish.Middleware{openInterface, runCommand, admit, finish}

// finish recovers from a panic, says why the session ended, and sends the exit status. Wish's own
// recover middleware tells the client nothing, and calls the next handler even after a refusal.
func finish(next ssh.Handler) ssh.Handler {
	return func(sess ssh.Session) {
		se, status := sessionOf(sess), 1
		defer se.workers.Done()
		se.ssh = sess
		se.readTerminal()
		se.guarded(func() { next(sess) })()
		// The visitor has departed by now, so that whoever reads the goodbye finds the seat free.
		defer time.AfterFunc(se.server.config.Timeouts.Stall, se.connection.cut).Stop()
		if errors.Is(context.Cause(se.ctx), errFault) {
			wish.Errorln(sess, errFault)
		} else {
			se.guarded(func() { status = se.sayGoodbye(se.err) })()
		}
		se.end(errGone)
		_ = sess.Exit(status) // fails only if the client has gone
	}
}

// readTerminal notes what the client said of its terminal.
func (se *session) readTerminal() {
	pty, _, hasPTY := se.ssh.Pty()
	se.pty, se.term, se.noColor = hasPTY, pty.Term, slices.Contains(se.ssh.Environ(), "NO_COLOR=1")
	echo, given := pty.Modes[gossh.ECHO]
	se.echo = echo != 0 || !given
	key := func(mode uint8) byte { return byte(min(pty.Modes[mode], 255)) } // 255 is RFC 4254's "none"
	se.editKeys = plain.EditKeys{
		Erase: key(gossh.VERASE), EraseWord: key(gossh.VWERASE), EraseLine: key(gossh.VKILL), Interrupt: key(gossh.VINTR), End: key(gossh.VEOF),
	}
}

// admit makes the client a visitor of the lobby, if the key lists, the bans and the gate allow it.
func admit(next ssh.Handler) ssh.Handler {
	return func(sess ssh.Session) {
		se := sessionOf(sess)
		if se.err = se.arrive(); se.err == nil {
			defer se.visitor.Depart()
			se.err = se.takePlace()
		}
		if se.err != nil {
			command, _ := parseCommand(sess.RawCommand()) // a program that asked for JSON is refused in JSON
			se.display = command.display
			return
		}
		defer se.place.Close()
		slog.Debug("session started", "address", se.connection.address, "key", se.key)
		next(sess)
		if se.connection.lost.Load() {
			se.visitor.Lost()
		}
		se.hasGame = len(se.visitor.Games()) > 0
	}
}

func (se *session) arrive() error {
	if key := se.ssh.PublicKey(); key != nil {
		se.key = keys.Fingerprint(key)
	}
	login, err := parseLogin(se.ssh.User())
	if err := cmp.Or(err, context.Cause(se.ctx)); err != nil {
		return err
	}
	se.landing, se.display.Plain = login.request, login.plain
	se.visitor, err = se.server.lobby.Arrive(se.ctx, lobby.Caller{
		Key: se.key, Login: se.ssh.User(), Token: login.token, Address: se.connection.address,
		Admin: se.server.access.admin(se.key), Door: se.door(), Link: se.channel,
	})
	return err
}

func (se *session) takePlace() (err error) {
	// The lists may have been reloaded since the handshake. A later reload finds the visitor in the lobby.
	if err := se.server.access.check(se.key); err != nil {
		return err
	}
	if se.place, err = se.connection.place.OpenSession(se.ctx, se.claim()); err != nil {
		se.server.metrics.refused.WithLabelValues(refusedSession).Inc()
	}
	return err
}

// runCommand runs the command line. Only a command that leads to the menu or a room goes on.
func runCommand(next ssh.Handler) ssh.Handler {
	return func(sess ssh.Session) {
		se := sessionOf(sess)
		command, err := parseCommand(sess.RawCommand())
		command.display.Plain = command.display.Plain || se.display.Plain
		if se.display, se.err = command.display, err; err == nil {
			se.err = command.run(se)
		}
		if se.err == nil && se.interactive {
			next(sess)
		}
	}
}

// openInterface runs the full screen, line mode or JSON lines until the player leaves.
func openInterface(next ssh.Handler) ssh.Handler {
	return func(sess ssh.Session) {
		se := sessionOf(sess)
		se.err = se.interact(se.landing)
		next(sess)
	}
}

// claim tells the gate who the visitor is, and what they have to come back to.
func (se *session) claim() gate.Claim {
	claim := gate.Claim{Account: se.key, Answers: func(ctx context.Context) bool { return se.connection.answers(ctx, nil) }}
	if se.visitor.Profile().Guest() {
		// The lobby shows a guest's token only within their resume command.
		_, token, _ := strings.Cut(se.visitor.Comeback(), "resume-")
		claim.Account, _, _ = strings.Cut(token, "@")
	}
	for _, game := range se.visitor.Games() {
		if game.Playing() && !game.Solo {
			claim.Priority = gate.Player
		} else if !game.Over() {
			claim.Priority = max(claim.Priority, gate.Solo)
		}
	}
	if se.server.access.admin(se.key) {
		claim.Priority = gate.Admin
	}
	return claim
}

// sayGoodbye gives the reason for an ending and the way back, and returns the exit status.
func (se *session) sayGoodbye(err error) int {
	if cause := context.Cause(se.ctx); err != nil && cause != nil {
		err = cause
	}
	refusal, refused := errors.AsType[engine.Refusal](err)
	switch {
	case errors.Is(err, errGone), errors.Is(err, plain.ErrInterrupted):
		return 1
	case err == nil:
		switch {
		case !se.interactive || se.display.JSON:
		case se.hasGame:
			wish.Println(se.ssh, "To come back to your game: "+se.visitor.Comeback())
		case se.visitor.Profile().Guest():
			wish.Println(se.ssh, "You left no game unfinished, so you will not need: "+se.visitor.Comeback())
		}
		return 0
	case errors.Is(err, classic.ErrInputEnded):
		refusal.Message = err.Error()
	case errors.Is(err, terminal.ErrFlood):
		refusal = engine.Refusal{Code: lobby.Limit, Message: "You sent far more keys than anyone can type."}
	case !refused:
		logFault(err)
		refusal, _ = errors.AsType[engine.Refusal](errFault)
	}
	// A refusal may quote what the client sent.
	refusal.Message = lobby.CleanText(refusal.Message)
	if se.interactive && slices.Contains([]engine.Code{lobby.Disconnected, lobby.TooSlow, lobby.Limit}, refusal.Code) {
		refusal.Message += " To come back: " + se.wayBack()
	}
	if se.display.JSON {
		_ = plain.WriteRefusal(se.lines(), refusal) // the line on stderr may still arrive
	}
	wish.Errorln(se.ssh, refusal.Message)
	return 1
}

// wayBack is the resume command only where it will find a game.
func (se *session) wayBack() string {
	if se.hasGame {
		return se.visitor.Comeback()
	}
	return se.door().Command("")
}

func (se *session) door() lobby.Door {
	return se.server.invites.forClient(addrPort(se.connection.LocalAddr()), se.connection.address)
}

func logFault(err error) {
	if panicked, ok := errors.AsType[*terminal.PanicError](err); ok {
		slog.Error("panic in a session", "panic", panicked.Value, "stack", string(panicked.Stack))
		return
	}
	slog.Error("fault in a session", "error", err)
}
