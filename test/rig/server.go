package rig

import (
	"context"
	"net"
	"sync"
	"testing"

	"tictacssh/keys"
	"tictacssh/lobby"
	"tictacssh/lobby/store"
	"tictacssh/server"
)

// Server is a server within the test's own process, where the race detector and the leak check see it.
type Server struct {
	*server.Server
	Address string
	Page    string // its URL, after WithPage
	Data    string
	Lobby   *lobby.Lobby
	Stop    func() // as SIGTERM does; it waits
}

// Serve starts a server on a new data folder, with the shipped settings as adjusted. It stops with the test.
func Serve(t testing.TB, adjust ...func(*server.Config)) *Server {
	t.Helper()
	return ServeFrom(t, t.TempDir(), adjust...)
}

// ServeFrom is Serve on a given data folder.
func ServeFrom(t testing.TB, data string, adjust ...func(*server.Config)) *Server {
	t.Helper()
	check := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	config := server.Config{MaxSessions: 1000, MaxPerIP: 64, Timeouts: server.DefaultTimeouts()}
	for _, change := range adjust {
		change(&config)
	}
	s := &Server{Data: data}
	if config.Web.Listener != nil {
		s.Page = "http://" + config.Web.Listener.Addr().String() + "/"
	}
	db, err := store.Open(data)
	check(err)
	config.HostKey, err = keys.HostKey(data)
	check(err)
	s.Lobby, err = lobby.New(db, lobby.Limits{Rooms: server.MaxRooms(config.MaxSessions), PerAddress: config.MaxPerIP > 0})
	check(err)
	s.Server, err = server.New(config, s.Lobby)
	check(err)
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	check(err)
	s.Address = listener.Addr().String()

	ctx, cancel := context.WithCancel(context.Background())
	var serving sync.WaitGroup
	serving.Go(func() { s.Serve(ctx, listener) })
	s.Stop = sync.OnceFunc(func() {
		cancel()
		serving.Wait()
		if err := db.Close(); err != nil {
			t.Error(err)
		}
	})
	t.Cleanup(s.Stop)
	return s
}
