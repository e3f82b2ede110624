package rig

import (
	"errors"
	"io"
	"regexp"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/charmbracelet/x/ansi"
	"github.com/charmbracelet/x/vt"
	"golang.org/x/crypto/ssh"
)

// Keyed returns the login of a player with a key and no PTY.
func Keyed(label string) Login { return Login{Key: Key(label)} }

// Screen returns the login with an 80x24 terminal.
func (l Login) Screen() Login {
	l.Term, l.Width, l.Height = "xterm-256color", 80, 24
	return l
}

// As returns the login under another login name.
func (l Login) As(user string) Login {
	l.User = user
	return l
}

// Session is a running command, and all that it has printed. With a PTY the output also goes through a terminal emulator.
type Session struct {
	t      testing.TB
	Client *ssh.Client
	SSH    *ssh.Session
	Stdin  io.WriteCloser
	done   chan struct{}
	err    error

	mu             sync.Mutex
	stdout, stderr strings.Builder
	read           int // of stdout, by Expect
	screen         *vt.Emulator
	changed        chan struct{}
}

// Open connects and starts a command. The connection closes with the test.
func Open(t testing.TB, address string, login Login, command string) *Session {
	t.Helper()
	client, err := login.Dial(address)
	if err != nil {
		t.Fatalf("cannot connect: %v", err)
	}
	return OpenOn(t, client, login, command)
}

// OpenOn is Open on a connection that exists, as ControlMaster does it.
func OpenOn(t testing.TB, client *ssh.Client, login Login, command string) *Session {
	t.Helper()
	t.Cleanup(func() { _ = client.Close() })
	session, err := client.NewSession()
	if err != nil {
		t.Fatalf("cannot open a session: %v", err)
	}
	s := &Session{t: t, Client: client, SSH: session, done: make(chan struct{}), changed: make(chan struct{})}
	if login.Term != "" {
		s.screen = vt.NewEmulator(min(max(login.Width, 1), 400), min(max(login.Height, 1), 150))
		s.screen.RegisterCsiHandler('n', func(ansi.Params) bool { return true }) // it would block on its answer to a query
	}
	session.Stdout, session.Stderr = stream{s, &s.stdout}, stream{s, &s.stderr}
	if s.Stdin, err = session.StdinPipe(); err == nil {
		err = login.Start(session, command)
	}
	if err != nil {
		t.Fatalf("cannot start %q: %v", command, err)
	}
	go func() {
		s.err = session.Wait()
		close(s.done)
	}()
	return s
}

// Run runs a command on some input to its end.
func Run(t testing.TB, address string, login Login, command, input string) (stdout, stderr string, status int) {
	t.Helper()
	s := Open(t, address, login, command)
	defer s.Drop()
	// A command that is refused closes before it has read anything.
	_, _ = io.WriteString(s.Stdin, input)
	_ = s.Stdin.Close()
	status = s.Wait()
	return s.Stdout(), s.Stderr(), status
}

type stream struct {
	*Session
	text *strings.Builder
}

func (s stream) Write(p []byte) (int, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.screen != nil && s.text == &s.stdout {
		_, _ = s.screen.Write(p) // it takes anything
	}
	close(s.changed)
	s.changed = make(chan struct{})
	return s.text.Write(p)
}

// Type sends keys or lines.
func (s *Session) Type(input string) {
	s.t.Helper()
	if _, err := io.WriteString(s.Stdin, input); err != nil {
		s.t.Fatalf("cannot type %.40q: %v\n%s", input, err, s.Stderr())
	}
}

// Resize changes the window.
func (s *Session) Resize(width, height int) {
	s.t.Helper()
	s.Inspect(func(screen *vt.Emulator) { screen.Resize(width, height) })
	if err := s.SSH.WindowChange(height, width); err != nil {
		s.t.Fatalf("cannot resize: %v", err)
	}
}

// Drop closes the connection without a word.
func (s *Session) Drop() { _ = s.Client.Close() }

// Wait returns the exit status, or -1 if the session ended without one.
func (s *Session) Wait() int {
	s.t.Helper()
	select {
	case <-s.done:
	case <-time.After(Patience):
		s.t.Fatalf("the session did not end:\n%s", s.Stdout())
	}
	if exit, ok := errors.AsType[*ssh.ExitError](s.err); ok {
		return exit.ExitStatus()
	} else if s.err != nil {
		return -1
	}
	return 0
}

// Stdout returns every byte so far.
func (s *Session) Stdout() string {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.stdout.String()
}

// Stderr returns every byte so far.
func (s *Session) Stderr() string {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.stderr.String()
}

// Inspect looks at the emulator.
func (s *Session) Inspect(look func(*vt.Emulator)) {
	s.mu.Lock()
	defer s.mu.Unlock()
	look(s.screen)
}

// Shown returns the text on the screen.
func (s *Session) Shown() (text string) {
	s.Inspect(func(screen *vt.Emulator) { text = screen.String() })
	return text
}

// See waits until the screen matches a pattern, and returns the match with its groups.
func (s *Session) See(pattern string) (match []string) {
	s.t.Helper()
	wanted := regexp.MustCompile(pattern)
	s.until("the screen to show "+pattern, func() (string, bool) {
		text := s.screen.String()
		match = wanted.FindStringSubmatch(text)
		return text, match != nil
	})
	return match
}

// SeeNo waits until the screen does not match a pattern.
func (s *Session) SeeNo(pattern string) {
	s.t.Helper()
	unwanted := regexp.MustCompile(pattern)
	s.until("the screen to lose "+pattern, func() (string, bool) {
		text := s.screen.String()
		return text, !unwanted.MatchString(text)
	})
}

// Expect waits until the output after the last match matches a pattern, and returns the match with its groups.
func (s *Session) Expect(pattern string) (match []string) {
	s.t.Helper()
	wanted := regexp.MustCompile(pattern)
	s.until("the output "+pattern, func() (string, bool) {
		text := s.stdout.String()[s.read:]
		if match = wanted.FindStringSubmatch(text); match != nil {
			s.read += wanted.FindStringIndex(text)[1]
		}
		return text, match != nil
	})
	return match
}

// until checks a condition, under the lock, whenever there is more output.
func (s *Session) until(what string, check func() (seen string, ok bool)) {
	s.t.Helper()
	deadline := time.After(Patience)
	for last := false; ; {
		s.mu.Lock()
		seen, ok := check()
		changed := s.changed
		s.mu.Unlock()
		if ok {
			return
		}
		if last {
			s.t.Fatalf("waited in vain for %s:\n%s\nstderr: %s", what, seen, s.Stderr())
		}
		select {
		case <-changed:
		case <-s.done:
			last = true
		case <-deadline:
			last = true
		}
	}
}

// Eventually waits for a condition that gives no signal.
func Eventually(t testing.TB, what string, holds func() bool) {
	t.Helper()
	for deadline := time.Now().Add(Patience); !holds(); time.Sleep(5 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("waited in vain until %s", what)
		}
	}
}
