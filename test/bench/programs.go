package main

import (
	"fmt"
	"io"
	"sync"

	"golang.org/x/crypto/ssh"

	"tictacssh/test/load"
)

// programs are JSON clients that play until they are stopped.
type programs struct {
	playing sync.WaitGroup
	mu      sync.Mutex
	conns   []*ssh.Client
	stopped bool
	err     error
}

func (p *programs) connect(address, name, command string) (io.Writer, io.Reader, error) {
	conn, err := load.JSON.Login(name).Dial(address)
	if err != nil {
		return nil, nil, err
	}
	p.mu.Lock()
	p.conns = append(p.conns, conn)
	p.mu.Unlock()
	session, err := conn.NewSession()
	if err != nil {
		return nil, nil, err
	}
	in, _ := session.StdinPipe() // these fail only on a session that has started
	out, _ := session.StdoutPipe()
	return in, out, session.Start(command + " --json --name " + name)
}

func (p *programs) run(play func() error) {
	p.playing.Go(func() {
		err := play()
		p.mu.Lock()
		defer p.mu.Unlock()
		if !p.stopped {
			p.err = fmt.Errorf("a program stopped playing: %w", err)
		}
	})
}

// stop hangs up, and returns an error if a program had stopped by itself.
func (p *programs) stop() error {
	p.mu.Lock()
	p.stopped = true
	p.mu.Unlock()
	for _, conn := range p.conns {
		_ = conn.Close()
	}
	p.playing.Wait()
	return p.err
}
