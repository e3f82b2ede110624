package main

import (
	"context"
	"log/slog"
	"time"

	tea "charm.land/bubbletea/v2"
	"charm.land/ssh"
	"charm.land/wish/v2"
	"charm.land/wish/v2/bubbletea"

	"tictacssh/keys"
	"tictacssh/lobby"
	"tictacssh/lobby/account"
	"tictacssh/lobby/store"
	"tictacssh/lobby/wording"
	"tictacssh/server"
	"tictacssh/tui"
)

// stock serves the game's own model, lobby and store the usual way: wish's middleware and Bubble Tea's renderer.
func stock(data string) (wish.Middleware, error) {
	db, err := store.Open(data)
	if err != nil {
		return nil, err
	}
	games, err := lobby.New(db, lobby.Limits{Rooms: server.MaxRooms(10_000)})
	return bubbletea.MiddlewareWithProgramHandler(func(session ssh.Session) *tea.Program {
		request := lobby.Request{Options: lobby.DefaultOptions()}
		visitor, err := arrive(games, session, request)
		if err != nil {
			slog.Error("cannot start a session", "error", err)
			return nil
		}
		pty, _, _ := session.Pty()
		model := tui.New(session.Context(), tui.Config{Visitor: visitor, Transport: lines{}, Request: request, Term: pty.Term})
		program := tea.NewProgram(model, bubbletea.MakeOptions(session)...)
		model.SendWith(program.Send)
		return program
	}), err
}

// arrive takes no command, or one that begins "room ROOM --name NAME".
func arrive(games *lobby.Lobby, session ssh.Session, request lobby.Request) (*lobby.Visitor, error) {
	ctx := session.Context()
	visitor, err := games.Arrive(ctx, account.Caller{Credentials: []account.Credential{account.Key(keys.Fingerprint(session.PublicKey()))}}, conn{session})
	if err != nil {
		return nil, err
	}
	context.AfterFunc(ctx, visitor.Depart)
	if words := session.Command(); len(words) >= 4 {
		request.Intent, request.Target = lobby.Meet, words[1]
		if err := visitor.Use(words[3], ""); err != nil {
			return nil, err
		}
	}
	return visitor, visitor.Enter(ctx, request)
}

type conn struct{ ssh.Session }

func (c conn) Answers(context.Context) bool { return c.Context().Err() == nil }

func (conn) Lag() time.Duration { return 0 }

func (c conn) HangUp(error) { go c.Close() }

// lines is a wording.Transport for a server on port 22 of this machine.
type lines struct{}

func (lines) Invite(code string, _ bool) wording.Invite {
	return wording.Invite{Command: "ssh join-" + code + "@localhost"}
}

func (lines) Resume(string) string { return "ssh localhost" }

func (lines) Page(string) string { return "" }

func (l lines) Again() string { return l.Resume("") }

func (lines) Command(words string, _ bool) string { return "ssh localhost " + words }
