package command

import (
	"context"
	"net/netip"
	"testing"
	"testing/synctest"
	"time"

	"tictacssh/lobby"
	"tictacssh/lobby/account"
	"tictacssh/lobby/match"
	"tictacssh/lobby/store"
)

type liveConn struct{}

func (liveConn) Answers(context.Context) bool { return true }
func (liveConn) Lag() time.Duration           { return 0 }
func (liveConn) HangUp(error)                 {}

func TestOnlyAReplayWithItsPositionsWaitsForRows(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		check := func(err error) {
			if t.Helper(); err != nil {
				t.Fatal(err)
			}
		}
		db, err := store.Open(t.TempDir())
		check(err)
		defer db.Close()
		l, err := lobby.New(db, lobby.Limits{Rooms: 10, PerAddress: true})
		check(err)
		defer l.Close()
		v, err := l.Arrive(t.Context(), account.Caller{Address: netip.IPv6Loopback()}, liveConn{})
		check(err)
		check(v.Enter(t.Context(), lobby.DefaultOptions().For(lobby.Local)))
		for range 3 {
			check(v.Play(v.View().Stamp, v.View().Position.Legal()[0]))
		}
		check(v.Do(match.Resign))
		waited := func(options string) time.Duration {
			began := time.Now()
			call, err := Parse("replay " + v.View().GameID + options)
			check(err)
			_, err = call.Run(t.Context(), &Session{Visitor: v})
			check(err)
			return time.Since(began).Round(time.Microsecond)
		}
		check(v.CountRows(t.Context(), 50_000))
		first, plain, second := waited(" --positions"), waited(""), waited(" --positions")
		if first != 0 || plain != 0 || second != 4*time.Second/5000 {
			t.Errorf("waited %v, %v and %v", first, plain, second)
		}
	})
}
