// Command baseline runs one of the two servers that the benchmark compares tictacssh with. Neither has any limit, so both stay on loopback.
package main

import (
	"log/slog"
	"net"
	"os"

	"charm.land/ssh"
	"charm.land/wish/v2"
	"github.com/alecthomas/kong"

	"tictacssh/keys"
)

type command struct {
	Kind string `arg:"" enum:"stock,relay" help:"stock or relay."`
	Data string `required:"" type:"existingdir" help:"Folder of the host key and the database."`
}

func main() {
	parsed := kong.Parse(&command{})
	parsed.FatalIfErrorf(parsed.Run())
}

func (c *command) Run() error {
	hostKey, err := keys.HostKey(c.Data)
	if err != nil {
		return err
	}
	middleware := relay()
	if c.Kind == "stock" {
		if middleware, err = stock(c.Data); err != nil {
			return err
		}
	}
	server, err := wish.NewServer(
		func(s *ssh.Server) error { s.AddHostKey(hostKey); return nil },
		wish.WithPublicKeyAuth(func(ssh.Context, ssh.PublicKey) bool { return true }),
		wish.WithMiddleware(middleware),
	)
	if err != nil {
		return err
	}
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return err
	}
	slog.New(slog.NewTextHandler(os.Stderr, nil)).Info("listening", "address", listener.Addr())
	return server.Serve(listener)
}
