package main

import (
	"context"
	"fmt"
	"io"
	"math/rand/v2"
	"net"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/crypto/ssh"

	"tictacssh/test/load"
	"tictacssh/test/rig"
)

// target is the soak's own server, and an honest game there for the nuisances to watch.
type target struct{ address, room string }

// nuisance is one kind of bad behaviour. Each worker has one address, and comes back after a pause.
type nuisance struct {
	name    string
	workers int
	pause   time.Duration
	// visit returns once the connection is over. It reports whether it got far enough to misbehave.
	visit  func(target, *socket, rig.Login) bool
	visits atomic.Int64 // that did
}

func nuisances() []*nuisance {
	return []*nuisance{
		{name: "silent sockets", workers: 300, pause: time.Second, visit: staySilent},
		{name: "key floods", workers: 5, pause: time.Second, visit: flood("", "\x1b[Ajk\x0c")},
		{name: "line floods", workers: 5, pause: time.Second, visit: flood("--plain", "/board\n/say flood\n")},
		{name: "stalled readers", workers: 20, pause: time.Second, visit: stall},
		{name: "resize storms", workers: 10, pause: time.Second, visit: storm},
		{name: "abrupt hang-ups", workers: 10, pause: 500 * time.Millisecond, visit: hangUp},
	}
}

// unleash runs the nuisances until stop, which waits for them.
func unleash(all []*nuisance, at target) (stop func()) {
	ctx, cancel := context.WithCancel(context.Background())
	var workers sync.WaitGroup
	for _, n := range all {
		for i := range n.workers {
			login := load.Screen.Login(fmt.Sprint(n.name, i))
			workers.Go(func() {
				for pause := rand.N(n.pause); ; pause = n.pause {
					select {
					case <-ctx.Done():
						return
					case <-time.After(pause):
						n.call(ctx, at, login)
					}
				}
			})
		}
	}
	return func() { cancel(); workers.Wait() }
}

func (n *nuisance) call(ctx context.Context, at target, login rig.Login) {
	dialer := net.Dialer{Timeout: rig.Patience, LocalAddr: &net.TCPAddr{IP: net.ParseIP(login.From)}}
	conn, err := dialer.DialContext(ctx, "tcp", at.address)
	if err != nil {
		return
	}
	s := &socket{TCPConn: conn.(*net.TCPConn), closed: make(chan struct{})}
	defer s.Close()
	defer context.AfterFunc(ctx, func() { _ = s.Close() })()
	if n.visit(at, s, login) {
		n.visits.Add(1)
	}
}

// socket is a connection that can stop reading, and that ends with a reset.
type socket struct {
	*net.TCPConn
	stalled atomic.Bool
	closed  chan struct{}
	closing sync.Once
}

func (s *socket) Read(p []byte) (int, error) {
	if s.stalled.Load() {
		<-s.closed
	}
	return s.TCPConn.Read(p)
}

func (s *socket) Close() error {
	s.closing.Do(func() { close(s.closed) })
	_ = s.SetLinger(0) // fails if it is closed already
	return s.TCPConn.Close()
}

// watch enters the honest game as a spectator, and throws away all output after the first.
func (s *socket) watch(at target, login rig.Login, flag string) (session *ssh.Session, in io.Writer, ok bool) {
	conn, err := login.Over(s)
	if err != nil {
		return nil, nil, false
	}
	if session, err = conn.NewSession(); err != nil {
		return nil, nil, false
	}
	in, _ = session.StdinPipe() // these fail only on a session that has started
	out, _ := session.StdoutPipe()
	if login.Start(session, "watch "+at.room+" --name Pest "+flag) != nil {
		return nil, nil, false
	}
	_, err = out.Read(make([]byte, 1)) // a refusal goes to stderr
	go func() { _, _ = io.Copy(io.Discard, out) }()
	return session, in, err == nil
}

func staySilent(_ target, s *socket, _ rig.Login) bool {
	n, _ := io.Copy(io.Discard, s)
	return n > 0
}

func flood(flag, input string) func(target, *socket, rig.Login) bool {
	chunk := strings.Repeat(input, 1000)
	return func(at target, s *socket, login rig.Login) bool {
		_, in, ok := s.watch(at, login, flag)
		for going := ok; going; {
			_, err := io.WriteString(in, chunk)
			going = err == nil
		}
		return ok
	}
}

// stall stops reading its socket, and keeps asking for whole screens until the server gives up on it.
func stall(at target, s *socket, login rig.Login) bool {
	login.Width, login.Height = 300, 100
	_, in, ok := s.watch(at, login, "")
	s.stalled.Store(true)
	for going := ok; going; time.Sleep(25 * time.Millisecond) {
		_, err := io.WriteString(in, "\x0c")
		going = err == nil
	}
	return ok
}

// storm sends 500 sizes a second for ten seconds, from nothing to absurd.
func storm(at target, s *socket, login rig.Login) bool {
	session, _, ok := s.watch(at, login, "")
	for i := 0; ok && i < 5000 && session.WindowChange(rand.N(1<<rand.N(17)), rand.N(1<<rand.N(17))) == nil; i++ {
		if i%10 == 0 {
			time.Sleep(20 * time.Millisecond)
		}
	}
	return ok
}

// hangUp resets the connection at any moment: within the handshake, before the first frame or after it.
func hangUp(at target, s *socket, login rig.Login) bool {
	time.AfterFunc(rand.N(time.Millisecond<<rand.N(9)), func() { _ = s.Close() })
	s.watch(at, login, "")
	<-s.closed
	return true
}
