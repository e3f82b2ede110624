package server

import (
	"cmp"
	"context"
	"errors"
	"log/slog"
	"regexp"
	"slices"
	"strings"
	"time"

	"charm.land/ssh"
	"charm.land/wish/v2"
	gossh "golang.org/x/crypto/ssh"

	"tictacssh/engine"
	"tictacssh/keys"
	"tictacssh/lobby"
	"tictacssh/lobby/account"
	"tictacssh/lobby/command"
	"tictacssh/lobby/protocol"
	"tictacssh/lobby/refusal"
	"tictacssh/lobby/room"
	"tictacssh/lobby/wording"
	"tictacssh/server/gate"
	"tictacssh/tui/classic"
	"tictacssh/tui/plain"
	"tictacssh/tui/terminal"
)

var errFault = refusal.Disconnected.Refuse("The server had a fault in your session. Your games are safe: connect again.")

// session is what the middleware of one ssh.Session shares.
type session struct {
	*channel
	server *Server
	ssh    ssh.Session // with a PTY it writes LF as CRLF, so an interface writes to the channel instead
	err    error       // why the session is ending, if it failed

	key, term          string // the key's fingerprint, and TERM
	pty, echo, noColor bool
	editKeys           plain.EditKeys

	command.Session
	place      *gate.Session
	display    command.Display
	console    *plain.Console
	plainLogin bool
	inputRead  bool // a command has taken the input as a file
	hasGame    bool // as of the end of the visit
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
			defer se.Visitor.Depart()
			se.err = se.passGate()
		}
		if se.err != nil {
			call, _ := command.Parse(sess.RawCommand()) // a program that asked for JSON is refused in JSON
			se.display = call.Display
			return
		}
		defer se.place.Close()
		se.visitor.Store(se.Visitor)
		slog.Debug("session started", "address", se.connection.address, "key", se.key)
		next(sess)
		if se.connection.lost.Load() {
			se.Visitor.Leave(room.AsGhost)
		}
		se.hasGame = len(se.Visitor.Games())+len(se.Visitor.Tournaments()) > 0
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
	s, lines := se.server, se.server.invites.forClient(addrPort(se.connection.LocalAddr()), se.connection.address)
	lines.login, se.display.Plain, se.plainLogin = login, login.plain, login.plain
	lines.user, lines.command, lines.page = se.ssh.User(), se.ssh.RawCommand(), s.pageFor(lines)
	se.Session = command.Session{
		Transport: lines, Request: lobby.DefaultOptions().For(login.intent), Stats: s.stats, IsAdmin: func() bool { return s.access.admin(se.key) },
	}
	caller := account.Caller{Address: se.connection.address, Admin: se.IsAdmin(), Client: se.ssh.Context().ClientVersion() + " " + strings.ToUpper(se.ssh.User())}
	if se.pty { // in a pipe, an empty line would accept the name unseen
		caller.Nickname = login.nickname
	}
	if login.intent != lobby.Resume {
		se.Request.Target = login.secret
	} else if login.secret != "" { // which counts even if the guest has a key by now
		caller.Credentials = append(caller.Credentials, account.Token(login.secret))
	}
	if se.key != "" {
		caller.Credentials = append(caller.Credentials, account.Key(se.key))
	}
	if se.Visitor, err = s.lobby.Arrive(se.ctx, caller, se.channel); errors.Is(err, lobby.ErrUnknownToken) {
		return refusal.UnknownCode.Refuse("%s To start a new one: %s", err, lines.Command("", false))
	}
	return err
}

func (se *session) passGate() (err error) {
	// The lists may have been reloaded since the handshake. A later reload finds the visitor in the lobby.
	if err := se.server.access.check(se.key); err != nil {
		return err
	}
	if call, err := command.Parse(se.ssh.RawCommand()); err == nil && se.key == "" { // first, so that a full server knows them too
		if err := call.Recognise(se.ctx, &se.Session); err != nil {
			return err
		}
	}
	se.place, err = se.takePlace(se.Visitor, se.server.access.admin(se.key))
	return err
}

// runCommand runs the command line. Only a command that leads to the menu or a room goes on.
func runCommand(next ssh.Handler) ssh.Handler {
	return func(sess ssh.Session) {
		se := sessionOf(sess)
		if se.err = se.run(sess.RawCommand()); se.err == nil && se.Interactive {
			next(sess)
		}
	}
}

var otherProgram = regexp.MustCompile(`^\s*(scp|sftp|rsync|git-[a-z-]+)(\s|$)|\b(mosh)-server\b`)

func (se *session) run(line string) error {
	if other := otherProgram.FindStringSubmatch(line); other != nil {
		return refusal.UnknownCommand.Refuse("This is a game server, which %s cannot use. Connect with plain ssh to play.", other[1]+other[3])
	}
	call, err := command.Parse(line)
	call.Display.Plain = call.Display.Plain || se.display.Plain
	if se.display = call.Display; err != nil {
		return explainShellLine(line, err)
	}
	se.Visitor.Person = se.pty && !call.Display.JSON
	se.Meanwhile = func(report command.Report) { _ = se.print(report) } // a broken connection fails the next write too
	if !se.pty {
		se.Input = se.openInput
	}
	result, err := call.Run(se.ctx, &se.Session)
	if err != nil {
		return err
	}
	switch result := result.(type) {
	case command.Report:
		return se.print(result)
	case command.Analysis:
		return se.analyse(call, result)
	case command.Console:
		return se.classic(result)
	}
	se.Interactive = result == command.Play
	return nil
}

// openInterface runs the full screen, line mode or JSON lines until the player leaves.
func openInterface(next ssh.Handler) ssh.Handler {
	return func(sess ssh.Session) {
		se := sessionOf(sess)
		se.err = se.interact()
		next(sess)
	}
}

// sayGoodbye gives the reason for an ending and the way back, and returns the exit status.
func (se *session) sayGoodbye(err error) int {
	if cause := context.Cause(se.ctx); err != nil && cause != nil {
		err = cause
	}
	why, refused := errors.AsType[engine.Refusal](err)
	switch {
	case errors.Is(err, errGone), errors.Is(err, protocol.ErrInterrupted):
		return 1
	case err == nil:
		switch {
		case !se.Interactive || se.display.JSON:
		case se.hasGame:
			wish.Println(se.ssh, "To come back to your game: "+wording.WayBack(se.Visitor.Login, se.Transport))
		case se.Visitor.Profile().Guest():
			wish.Println(se.ssh, "You left no game unfinished, so you will not need: "+wording.WayBack(se.Visitor.Login, se.Transport))
		}
		return 0
	case errors.Is(err, classic.ErrInputEnded):
		why.Message = err.Error()
	case errors.Is(err, terminal.ErrFlood):
		why = engine.Refusal{Code: refusal.Limit, Message: "You sent far more keys than anyone can type."}
	case !refused:
		logFault(err)
		why, _ = errors.AsType[engine.Refusal](errFault)
	}
	// A refusal may quote what the client sent.
	why.Message = account.CleanText(why.Message)
	if se.Interactive && slices.Contains([]engine.Code{refusal.Disconnected, refusal.TooSlow, refusal.Limit}, why.Code) {
		wayBack := se.Transport.Command("", false) // the resume command only where it will find a game
		if se.hasGame {
			wayBack = wording.WayBack(se.Visitor.Login, se.Transport)
		}
		why.Message += " To come back: " + wayBack
	}
	if se.display.JSON {
		se.lineConfig().Voice().Refuse(why, room.View{})
		_ = se.console.Close() // the line on stderr may still arrive
	}
	wish.Errorln(se.ssh, why.Message)
	return 1
}

func logFault(err error) {
	if panicked, ok := errors.AsType[*terminal.PanicError](err); ok {
		slog.Error("panic in a session", "panic", panicked.Value, "stack", string(panicked.Stack))
		return
	}
	slog.Error("fault in a session", "error", err)
}
