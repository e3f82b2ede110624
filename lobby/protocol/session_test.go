package protocol

import (
	"context"
	"io"
	"net/netip"
	"slices"
	"testing"
	"time"

	"tictacssh/engine"
	"tictacssh/lobby"
	"tictacssh/lobby/account"
	"tictacssh/lobby/command"
	"tictacssh/lobby/refusal"
	"tictacssh/lobby/room"
	"tictacssh/lobby/store"
)

// script is a client that has its lines ready. Unlike a socket, it lets a test act at an exact point of a session.
type script struct {
	Voice            // the rest of it is not called
	lines            []string
	onPuzzle, onNews func()
	refusals         []engine.Code
}

func (s *script) Poll() (line string, ok bool, ended error) {
	if len(s.lines) == 0 {
		return "", false, io.EOF
	}
	line, s.lines = s.lines[0], s.lines[1:]
	return line, true, nil
}

func (s *script) Update(_ room.View, update room.Update) {
	if update.Aside {
		s.onNews()
	}
}

func (s *script) Refuse(why engine.Refusal, _ room.View) { s.refusals = append(s.refusals, why.Code) }

func (s *script) Exercise(_, _ *lobby.Exercise) { s.onPuzzle() }

func (*script) Flush(bool) error             { return nil }
func (*script) Ready() <-chan struct{}       { return nil }
func (*script) Wake()                        {}
func (*script) Answers(context.Context) bool { return true }
func (*script) Lag() time.Duration           { return 0 }
func (*script) HangUp(error)                 {}

func TestPuzzlesMoveStaysOutOfAGameThatStartsDuringAWrite(t *testing.T) {
	check := func(err error) {
		if t.Helper(); err != nil {
			t.Fatal(err)
		}
	}
	db, err := store.Open(t.TempDir())
	check(err)
	defer db.Close()
	l, err := lobby.New(db, lobby.Limits{Rooms: 10})
	check(err)
	defer l.Close()
	client := new(script)
	arrive := func(request lobby.Request) *lobby.Visitor {
		v, err := l.Arrive(t.Context(), account.Caller{Address: netip.IPv6Loopback()}, client)
		check(err)
		check(v.Enter(t.Context(), request))
		return v
	}
	options := lobby.DefaultOptions()
	options.First = room.Me
	ann := arrive(options.For(lobby.Open))
	check(ann.Enter(t.Context(), lobby.Request{Intent: lobby.Puzzle, Target: "classic"}))
	// The opponent joins while some news is being told, so the puzzle ends before the session has seen the game.
	client.onPuzzle = func() { ann.Tell(room.Event{Kind: room.Announcement}) }
	client.onNews = func() { arrive(lobby.Request{Intent: lobby.Join, Target: ann.Room().Scene().Code}) }
	client.lines = []string{"", "", "b2"}
	check(Run(t.Context(), Config{Session: &command.Session{Visitor: ann}, Lines: client, Voice: client}))
	if moves := ann.Room().Scene().Moves; len(moves) > 0 || !slices.Equal(client.refusals, []engine.Code{refusal.Stale}) {
		t.Errorf("played %v, and was refused %v", moves, client.refusals)
	}
}
