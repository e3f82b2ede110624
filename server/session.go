package server

import (
	"cmp"
	"context"
	"errors"
	"log/slog"
	"slices"

	"tictacssh/engine"
	"tictacssh/lobby"
	"tictacssh/tui/classic"
	"tictacssh/tui/plain"
	"tictacssh/tui/terminal"
)

var errFault = lobby.Disconnected.Refuse("The server had a fault in your session. Your games are safe: connect again.")

// session is one visit: a command, and the interface that it leads to.
type session struct {
	*channel
	server  *Server
	visitor *lobby.Visitor
	display display
	landing lobby.Request // where the login name leads
	console *plain.Console
	// interactive is set once the menu or a room has opened.
	interactive bool
	hasGame     bool // as of the end of the visit
}

func (s *Server) runSession(ch *channel, line string) {
	se := &session{channel: ch, server: s}
	status := uint32(1)
	ch.guarded(func() {
		// What is printed last is printed after the departure, so that whoever reads it finds the seat free.
		status = se.sayGoodbye(se.visit(line))
	})()
	if errors.Is(context.Cause(ch.ctx), errFault) {
		ch.printLine(ch.stream.Stderr(), errFault.Error())
	}
	ch.end(errGone)
	ch.exit(status)
}

func (se *session) visit(line string) error {
	s, c := se.server, se.connection
	login, err := parseLogin(se.login)
	if err != nil {
		return err
	}
	command, err := parseCommand(line)
	se.display, se.landing = command.display, login.request
	se.display.Plain = se.display.Plain || login.plain
	if err := cmp.Or(err, context.Cause(se.ctx)); err != nil {
		return err
	}
	se.visitor, err = s.lobby.Arrive(se.ctx, lobby.Caller{
		Key: se.key, Login: se.login, Token: login.token, Address: c.address, Admin: s.access.admin(se.key),
		Door: se.door(), Link: se.channel,
	})
	if err != nil {
		return err
	}
	defer se.visitor.Depart()
	// A shared connection outlives a reload. This comes after arriving, so that one of the two sees the other.
	if err := s.access.check(se.key); err != nil {
		return err
	}
	if err := s.gate.admitSession(c, se.expected); err != nil {
		s.metrics.refused.WithLabelValues(refusedSession).Inc()
		return err
	}
	defer s.gate.releaseSession(c)
	slog.Debug("session started", "address", c.address, "key", se.key)

	err = command.run(se)
	if c.lost.Load() {
		se.visitor.Lost()
	}
	se.hasGame = len(se.visitor.Games()) > 0
	return err
}

// expected reports whether a full server should still let the visitor in.
func (se *session) expected() bool {
	return se.server.access.admin(se.key) || slices.ContainsFunc(se.visitor.Games(), func(game lobby.View) bool { return !game.Over() })
}

// sayGoodbye gives the reason for an ending and the way back, and returns the exit status.
func (se *session) sayGoodbye(err error) uint32 {
	if cause := context.Cause(se.ctx); err != nil && cause != nil {
		err = cause
	}
	refusal, refused := errors.AsType[engine.Refusal](err)
	switch {
	case errors.Is(err, errGone), errors.Is(err, errFault), errors.Is(err, plain.ErrInterrupted):
		return 1
	case err == nil:
		switch {
		case !se.interactive || se.display.JSON:
		case se.hasGame:
			se.printLine(se.stream, "To come back to your game: "+se.visitor.Comeback())
		case se.visitor.Profile().Guest():
			se.printLine(se.stream, "You left no game unfinished, so you will not need: "+se.visitor.Comeback())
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
	se.printLine(se.stream.Stderr(), refusal.Message)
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
	return se.server.doors.door(addrPort(se.connection.LocalAddr()), se.connection.address)
}

func logFault(err error) {
	if panicked, ok := errors.AsType[*terminal.PanicError](err); ok {
		slog.Error("panic in a session", "panic", panicked.Value, "stack", string(panicked.Stack))
		return
	}
	slog.Error("fault in a session", "error", err)
}
