package server

import (
	"runtime"

	"charm.land/ssh"
	gossh "golang.org/x/crypto/ssh"
)

// DelayAccepting holds each channel's goroutine, as a busy machine may, from the moment that the
// client is told of the channel until the connection has received some bytes.
func (s *Server) DelayAccepting(bytes int64) {
	s.ssh.ChannelHandlers["session"] = func(srv *ssh.Server, client *gossh.ServerConn, open gossh.NewChannel, ctx ssh.Context) {
		s.guardSession(srv, client, delayedChannel{open, connectionOf(ctx), bytes}, ctx)
	}
}

type delayedChannel struct {
	gossh.NewChannel
	connection *connection
	bytes      int64
}

func (d delayedChannel) Accept() (gossh.Channel, <-chan *gossh.Request, error) {
	stream, requests, err := d.NewChannel.Accept()
	for d.connection.received.Load() < d.bytes {
		runtime.Gosched()
	}
	return stream, requests, err
}

// OnFreed has a function called once the memory of a session's connection has been collected.
func (s *Server) OnFreed(freed func()) {
	s.ssh.ChannelHandlers["session"] = func(srv *ssh.Server, client *gossh.ServerConn, open gossh.NewChannel, ctx ssh.Context) {
		runtime.AddCleanup(connectionOf(ctx), func(freed func()) { freed() }, freed)
		s.guardSession(srv, client, open, ctx)
	}
}
