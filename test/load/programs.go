package load

import (
	"bufio"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"
	"sync"
	"time"

	"golang.org/x/crypto/ssh"
)

// Programs is JSON clients that keep a server busy until they are stopped.
type Programs struct {
	Waits Samples // for what they are kept waiting; read it after Stop

	playing sync.WaitGroup
	mu      sync.Mutex
	conns   []*ssh.Client
	stopped bool
	err     error
}

// program is the session of one of them.
type program struct {
	io.Writer
	lines *bufio.Scanner
}

// object is what a program reads of any line.
type object struct {
	Type, Status, Code, Message, ID string
	Actions, Moves, Legal           []string
	Playing                         int
}

func (p program) next() (o object, err error) {
	if !p.lines.Scan() {
		return o, errors.Join(io.EOF, p.lines.Err())
	}
	if err = json.Unmarshal(p.lines.Bytes(), &o); o.Type == "error" {
		err = errors.New(o.Message)
	}
	return o, err
}

func (o object) toMove() bool { return slices.Contains(o.Actions, "move") && o.Type == "state" }

func (p *Programs) connect(address, name, command string) (program, error) {
	conn, err := JSON.Login(name).Dial(address)
	if err != nil {
		return program{}, err
	}
	p.mu.Lock()
	p.conns = append(p.conns, conn)
	p.mu.Unlock()
	session, err := conn.NewSession()
	if err != nil {
		return program{}, err
	}
	in, _ := session.StdinPipe() // these fail only on a session that has started
	out, _ := session.StdoutPipe()
	return program{in, bufio.NewScanner(out)}, session.Start(command + " --json --name " + name)
}

func (p *Programs) run(play func() error) {
	p.playing.Go(func() {
		err := play()
		p.mu.Lock()
		defer p.mu.Unlock()
		if !p.stopped {
			p.err = fmt.Errorf("a program stopped playing: %w", err)
		}
	})
}

func (p *Programs) waited(since time.Time) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if !since.IsZero() {
		p.Waits = append(p.Waits, time.Since(since))
	}
}

// Stop hangs up, and returns an error if a program had stopped by itself.
func (p *Programs) Stop() error {
	p.mu.Lock()
	p.stopped = true
	p.mu.Unlock()
	for _, conn := range p.conns {
		_ = conn.Close()
	}
	p.playing.Wait()
	return p.err
}
